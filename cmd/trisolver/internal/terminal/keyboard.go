package cli

import (
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// key is what a key press means to a player.
type key int

const (
	keyNext key = iota + 1
	keyBack
	keyFirst
	keyLast
	keySpace
	keyQuit
	keyInterrupt
)

// keyCodes are what terminals send: the arrows, Page Down and Up, Home and End, and some plain keys.
var keyCodes = map[string]key{
	"\x1b[C": keyNext, "\x1bOC": keyNext, "\x1b[B": keyNext, "\x1bOB": keyNext, "\x1b[6~": keyNext, "\r": keyNext, "n": keyNext,
	"\x1b[D": keyBack, "\x1bOD": keyBack, "\x1b[A": keyBack, "\x1bOA": keyBack, "\x1b[5~": keyBack, "p": keyBack,
	"\x1b[H": keyFirst, "\x1bOH": keyFirst, "\x1b[1~": keyFirst,
	"\x1b[F": keyLast, "\x1bOF": keyLast, "\x1b[4~": keyLast,
	" ": keySpace, "\x03": keyInterrupt,
	"q": keyQuit, "Q": keyQuit, "\x04": keyQuit,
	"ㅂ": keyQuit, // This is the q key while Korean input is on.
}

// keyboard reads keys as they are pressed.
type keyboard struct {
	pressed chan key
	close   func()
}

// openKeyboard returns nil unless the output is a terminal whose keys can be read.
// Those do not come from standard input, which may be a pipe with the problem in it.
func openKeyboard(cmd *cobra.Command) *keyboard {
	if !understandsEscapes(cmd.OutOrStdout()) {
		return nil
	}
	terminal := keysOf(cmd.OutOrStdout().(*os.File))
	if terminal == nil {
		return nil
	}
	before, err := term.MakeRaw(int(terminal.Fd()))
	if err != nil {
		return nil
	}
	// Ending on a signal without putting the terminal back would leave it unusable.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	k := &keyboard{pressed: make(chan key, 64), close: func() {
		signal.Stop(signals)
		_ = term.Restore(int(terminal.Fd()), before)
	}}
	go func() {
		<-signals
		k.pressed <- keyInterrupt
	}()
	go k.read(terminal)
	return k
}

// read runs until the terminal closes or the process ends.
func (k *keyboard) read(terminal *os.File) {
	buffer := make([]byte, 256)
	for {
		n, err := terminal.Read(buffer)
		if err != nil {
			k.pressed <- keyQuit
			return
		}
		for rest := string(buffer[:n]); rest != ""; {
			length := 1
			for code, meaning := range keyCodes {
				if strings.HasPrefix(rest, code) {
					length = len(code)
					k.pressed <- meaning
				}
			}
			rest = rest[length:]
		}
	}
}
