// Package command is what the binaries share as commands: exit statuses and the version.
package command

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/i18n"
)

// The exit statuses besides 0.
const (
	Verdict     = 1   // against an output or a program
	BadInput    = 2   // or bad usage; also any error that is not marked
	Failure     = 3   // a service failed, refused access or could not be reached
	Interrupted = 130 // as shells report Ctrl-C
)

type marked struct {
	status int
	cause  error
}

func (m *marked) Error() string   { return fmt.Sprint(m.cause) }
func (m *marked) Text() i18n.Text { return i18n.Of(m.cause) }
func (m *marked) Unwrap() error   { return m.cause }

// Exit marks err with an exit status. A nil err exits with no message.
func Exit(status int, err error) error {
	return &marked{status, err}
}

// Run executes cmd, prints its error if any, and returns the exit status.
func Run(cmd *cobra.Command) int {
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	})
	err := cmd.Execute()
	if err == nil {
		return 0
	}
	m := &marked{BadInput, err}
	errors.As(err, &m) // An error with no mark keeps the status above.
	if m.cause != nil {
		cmd.PrintErrf("%s: %v\n", cmd.Name(), err)
	}
	return m.status
}

// stamped is set by the linker in a release build.
var stamped string

// Version returns the release's version, or else the one that Go recorded.
func Version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
