package cli

import (
	"fmt"
	"html"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/settings"
	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/daemon"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/service"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

func openCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "open",
		Short: "Open the page on which you paste a program and see why it fails",
		Long: `Open a page in your browser, where you paste a program and see why it fails.
Only you can use the page. Your code is saved in the browser, and will be there
the next time that you start.

Programs are built with your own compilers. On Linux they run in a sandbox.
On Windows and macOS they can read and change your files.

--problems adds more problems, such as the zip of testcase.ac. trisolver remembers
them for the next start. To make it forget them, give --problems= with no value.`,
		Example: `  trisolver open
  trisolver open --problems testcase-ac-main.zip`,
		Args:    cobra.NoArgs,
		Version: command.Version(),
	}
	// No server's variable is read, so that what is set for a server never changes this one.
	server := daemon.DefaultConfig()
	cmd.Flags().StringVar(&server.Listen, "listen", "", "serve on this `address` (default the one from last time)")
	noBrowser := cmd.Flags().Bool("no-browser", false, "only print the address")
	noSandbox := cmd.Flags().Bool("no-sandbox", false, noSandboxHelp)
	var problems string
	addProblemsFlag(cmd, &problems)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config := service.DefaultConfig()
		config.Machine.Sandboxed, config.ForOwner = usesSandbox(*noSandbox), true
		config.MaxTime *= 3 // Nobody else is waiting, and a student's machine may be slow.
		var err error
		if config.Collection, err = chooseCollection(cmd, config, problems, *noSandbox); err != nil {
			return err
		}
		if !cmd.Flags().Changed("listen") {
			// Systems give higher ports to outgoing connections, so those are more often taken.
			port, err := settings.Number("open-port", 20_000+rand.Int64N(10_000))
			if err != nil {
				return i18n.F("the port cannot be remembered (%v), so choose one with --listen", err)
			}
			server.Listen = fmt.Sprint("127.0.0.1:", port)
		}
		p, err := daemon.Start(cmd, server)
		if err != nil {
			return err
		}
		defer p.Close()
		judge, err := service.New(p.Running, config, services.All(), slog.New(slog.DiscardHandler))
		if err != nil {
			return err
		}
		address, err := gateway.AddPrivate(p, append(services.Servers(), judge))
		if err != nil {
			return err
		}
		address = strings.Replace(address, "#", "#locale="+localeOf(cmd).String()+"&", 1)
		if !*noBrowser {
			if tokenFolder := browse(address); tokenFolder != nil {
				defer tokenFolder.Remove()
			}
		}
		return p.Serve(func() { announceOpen(cmd, address, p.Listeners[0].Wanted) })
	}
	return cmd
}

// announceOpen says where the page is. usual is the address that was wanted, if that was taken.
func announceOpen(cmd *cobra.Command, address, usual string) {
	out := text.Page{Writer: cmd.OutOrStdout(), Locale: localeOf(cmd)}
	if usual != "" {
		out.Println("", i18n.F("The usual address, http://%s, is in use, perhaps by another trisolver. "+
			"The code that you typed before is saved for that address only. "+
			"To get it back, use that trisolver, or close it and start again.\n", usual))
	}
	out.Println("", i18n.F("trisolver is running. If your browser does not open it, go to this address, "+
		"and show it to nobody:\n\n  %s\n\nKeep this window open while you use it. Ctrl-C stops it.", address))
}

// browse opens an address in the browser, if it can, and returns a folder to remove afterwards. Other users
// of a machine can read a command line, so the browser is given a private file that leads to the address.
func browse(address string) *tempdir.Dir {
	tempdir.Sweep(os.TempDir())
	folder, err := tempdir.New("")
	if err != nil {
		return nil
	}
	path := filepath.Join(folder.Path, "trisolver.html")
	const redirect = `<!doctype html><meta http-equiv="refresh" content="0; url=%s"><a href="%[1]s">trisolver</a>`
	page := fmt.Sprintf(redirect, html.EscapeString(address))
	if os.WriteFile(path, []byte(page), 0o600) == nil {
		go showFile(path) // Some openers wait until the browser is closed.
	}
	return folder
}
