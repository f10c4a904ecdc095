// Command student is package student as a real process, with the bugs that only a process can have:
//
//	student PROBLEM [BUG...]
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/tests/student"
)

func main() {
	bug := func(name string) bool { return slices.Contains(os.Args[1:], name) }
	switch {
	case bug("child"): // It holds the pipes open.
		child := exec.Command(os.Args[0], "linger")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if err := child.Start(); err != nil {
			log.Fatal(err)
		}
	case bug("linger"): // The end of this connection tells a test that the child has ended.
		if conn, err := net.Dial("tcp", os.Getenv("STUDENT_WATCHER")); err == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
	}
	switch {
	case bug("hang"):
		time.Sleep(10 * time.Minute)
	case bug("crash"):
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 10_000), strings.Repeat("a long line ", 9), "\x1b[2Jlast words")
		os.Exit(7)
	case bug("signal"):
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
	case bug("chatty"):
		fmt.Fprint(os.Stderr, strings.Repeat("debugging\n", 10_000))
	}
	input, _ := io.ReadAll(os.Stdin)
	number, _ := strconv.Atoi(os.Args[1])
	fmt.Print(student.Program{Number: number, Bugs: strings.Join(os.Args[2:], " ")}.Output(string(input)))
}
