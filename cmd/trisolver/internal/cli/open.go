package cli

import (
	"fmt"
	"html"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/daemon"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/service"
)

func openCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "open",
		Short: "Open the page on which you paste a program and see why it fails",
		Long: `Start everything for you alone, and open it in your browser. Programs are built
with your own compilers, and run with your rights: this is no sandbox.`,
		Example: "  trisolver open",
	}
	noBrowser := cmd.Flags().Bool("no-browser", false, "only print the address")
	var address, folder string
	start := func(p *daemon.Process) error {
		config := service.DefaultConfig()
		config.Sandboxed = false
		config.MaxTime *= 3 // Nobody else is waiting, and a student's machine may be slow.
		judge, err := service.New(p.Running, config, services.All(), slog.New(slog.DiscardHandler))
		if err != nil {
			return err
		}
		address, err = gateway.StartPrivate(p, append(services.Servers(), judge))
		if err != nil {
			return err
		}
		address = strings.Replace(address, "#", "#locale="+localeOf(cmd).String()+"&", 1)
		if !*noBrowser {
			folder = browse(address) // The port is open already, so the browser's request waits for the server.
		}
		return nil
	}
	announce := func(*daemon.Process) {
		greeting := i18n.F("trisolver is running. If your browser does not open it, go to this address, and show it to nobody:\n\n  %s\n\n"+
			"Keep this window open while you use it. Ctrl-C stops it.", address)
		fmt.Fprintln(cmd.OutOrStdout(), greeting.In(localeOf(cmd)))
	}
	cmd.PostRun = func(*cobra.Command, []string) { _ = os.RemoveAll(folder) }
	return daemon.Command(cmd, daemon.Spec{Listen: "127.0.0.1:0", OnlyListen: true, Start: start, Announce: announce})
}

// browse opens an address in the browser, if it can, and returns a folder to remove afterwards. Other users
// of a machine can read a command line, so the browser is given a private file that leads to the address.
func browse(address string) (folder string) {
	folder, err := os.MkdirTemp("", "trisolver-open-")
	if err != nil {
		return ""
	}
	path := filepath.Join(folder, "trisolver.html")
	const redirect = `<!doctype html><meta http-equiv="refresh" content="0; url=%s"><a href="%[1]s">trisolver</a>`
	page := fmt.Sprintf(redirect, html.EscapeString(address))
	if os.WriteFile(path, []byte(page), 0o600) == nil {
		go showFile(path) // Some openers wait until the browser is closed.
	}
	return folder
}
