package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/backup"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
)

// source is an input file and what to call it in an error.
type source struct {
	io.ReadCloser
	name i18n.Text
}

// open opens the file that args name first. None, or "-", is standard input.
func open(cmd *cobra.Command, args []string) (source, error) {
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if errors.Is(err, fs.ErrNotExist) {
			err = i18n.F("there is no file %q", args[0])
		}
		return source{file, i18n.Raw(args[0])}, err
	}
	if terminal.IsTerminal(cmd.InOrStdin()) {
		say(cmd, i18n.F("Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter)."))
	}
	return source{io.NopCloser(cmd.InOrStdin()), i18n.F("standard input")}, nil
}

// withName puts the file's name before an error in it.
func (s source) withName(err error) error {
	if err == nil {
		return nil
	}
	return i18n.F("%v: %v", s.name, err)
}

// writeFile writes a file, and says where it has kept what that held before.
func writeFile(cmd *cobra.Command, path string, content []byte) error {
	kept, err := backup.WriteFile(path, content)
	if kept != "" {
		say(cmd, i18n.F("What was in %s is kept as %s.", terminal.Printable(path), terminal.Printable(kept)))
	}
	return err
}
