package cli

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/settings"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/service"
)

// This file says which collection `open` offers, and whether a collection's programs may run with no sandbox.

// The names of the settings.
const (
	lastCollection     = "open-problems"
	allowedCollections = "allowed-problems"
)

// chooseCollection returns the collection that is named, or else the last one. It is nil if there is none.
// Trouble with the last one stops nothing, since a double click must always lead to the page.
func chooseCollection(
	cmd *cobra.Command, config service.Config, name string, noSandbox bool,
) (*folder.Collection, error) {
	if name != "" || cmd.Flags().Changed("problems") {
		return openAndRemember(cmd, config, name, noSandbox)
	}
	last := settings.Lines(lastCollection)
	if len(last) == 0 {
		return nil, nil
	}
	c, err := openAndRemember(cmd, config, last[0], noSandbox)
	if err != nil {
		say(cmd, i18n.F("The problems from last time are left out: %v\n", err))
	}
	return c, nil
}

// openAndRemember forgets the last collection if the name is empty, or if that one may not run.
func openAndRemember(
	cmd *cobra.Command, config service.Config, name string, noSandbox bool,
) (*folder.Collection, error) {
	if name == "" {
		remember(cmd, lastCollection)
		return nil, nil
	}
	name, _ = filepath.Abs(name) // Without a working folder, no relative path can be read either.
	c, err := config.OpenCollection(name)
	if err != nil {
		return nil, err
	}
	if refusal := needSandbox(noSandbox || isAllowed(name)); refusal != nil {
		if !hasConsole() {
			return nil, refusal
		}
		if !askToAllow(cmd, name) {
			if slices.Contains(settings.Lines(lastCollection), name) {
				remember(cmd, lastCollection)
			}
			return nil, nil
		}
		remember(cmd, allowedCollections, append(settings.Lines(allowedCollections), identityOf(name))...)
	}
	remember(cmd, lastCollection, name)
	say(cmd, i18n.F("The page also has the problems in %s\n", name))
	return c, nil
}

func remember(cmd *cobra.Command, name string, lines ...string) {
	if err := settings.SetLines(name, lines...); err != nil {
		say(cmd, i18n.F("This choice cannot be remembered for next time: %v", err))
	}
}

// identityOf tells a zip from a later download that has the same name. A folder is known by its path alone.
func identityOf(name string) string {
	name, _ = filepath.Abs(name)
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return fmt.Sprintf("%q %d %d", name, info.Size(), info.ModTime().Unix())
	}
	return fmt.Sprintf("%q", name)
}

// isAllowed reports whether the user has said that a collection's programs may run with no sandbox.
func isAllowed(name string) bool {
	return slices.Contains(settings.Lines(allowedCollections), identityOf(name))
}

// hasConsole reports whether a person can both read a question and answer it.
func hasConsole() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

func askToAllow(cmd *cobra.Command, name string) bool {
	answer := ask(cmd, i18n.F("%s\n\nThese problems come with programs that make the tests and the answers.\n"+
		"This machine has no sandbox, so those programs could read and change your files.\n"+
		"Do you trust them enough to run them? (y/n) ", name))
	// A Korean keyboard types ㅛ for y.
	if slices.Contains([]string{"y", "yes", "ㅛ", "예", "네"}, strings.ToLower(answer)) {
		return true
	}
	say(cmd, i18n.F("trisolver starts without those problems. To change your answer, open them again.\n"))
	return false
}

// ask returns a line from the console. It is empty if that has been closed.
func ask(cmd *cobra.Command, question i18n.Text) string {
	cmd.PrintErr(question.In(localeOf(cmd)))
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	return strings.TrimSpace(answer)
}
