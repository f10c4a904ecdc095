// Package shortcut runs `trisolver solve PROBLEM [FILE]`, with no flags, before
// the rest of the program has started up.
//
// Initialising gRPC, protobuf and the telemetry packages takes longer than
// solving a contest input does, and this command needs none of them. Go
// initialises a package once its own imports are ready, taking candidates in
// order of import path, so one that imports only the solvers runs ahead of
// those. The order affects speed alone: package cli gives the same result by the
// same code, and gets every command line that is not this simple.
package shortcut

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/trisolver/trisolver/internal/cli/plain"
	"github.com/trisolver/trisolver/internal/text"
)

func init() {
	args := os.Args
	if len(args) < 3 || len(args) > 4 || args[1] != "solve" || strings.HasPrefix(args[len(args)-1], "-") {
		return
	}
	problem, number, ok := plain.Find(args[2])
	if !ok {
		return
	}
	in, name := os.Stdin, "standard input"
	if len(args) == 4 {
		var err error
		if in, err = os.Open(args[3]); err != nil {
			return
		}
		name = args[3]
	} else if info, err := in.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
		return // perhaps a keyboard, which gets a prompt
	}
	err := problem.SolveText(context.Background(), text.NewReader(in), os.Stdout, number)
	if failed, ok := errors.AsType[*os.PathError](err); ok && failed.Op == "write" {
		fmt.Fprintf(os.Stderr, "trisolver: %v\n", err)
		os.Exit(3)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "trisolver: %s: %v\n", name, err)
		os.Exit(2)
	}
	os.Exit(0)
}
