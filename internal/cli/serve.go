package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/daemon"
	"github.com/trisolver/trisolver/internal/endpoint"
	"github.com/trisolver/trisolver/internal/rpcserver"
)

func serveCommand() *cobra.Command {
	var (
		config gateway.Config
		tokens access.TokenSource
		token  string
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the three services and the REST gateway in one process",
		Example: `  trisolver serve
  trisolver serve --listen 127.0.0.1:9000 --log-level debug`,
	}
	config.Flags(cmd.Flags(), "serve")
	tokens.Flags(cmd.Flags(), "require")
	start := func(p *daemon.Process) (err error) {
		if token, err = tokens.Load(); err != nil {
			return err
		}
		for _, problem := range problems() {
			name := problem.Name
			address := cmd.Flags().Lookup(name).Value
			listener, err := p.Listen(name, name, address.String())
			if err != nil {
				return err
			}
			p.Add(rpcserver.New(p, problem.service, listener, token))
			// The gateway reads the same flag, and needs the port that 0 turned into.
			if err := address.Set(daemon.Reachable(listener.Addr().String())); err != nil {
				return err
			}
		}
		if p.TLS != nil {
			config.FallbackTLS = access.Self(p.TLS)
		}
		return gateway.Start(p, config)
	}
	return daemon.Command(cmd, daemon.Spec{
		Listen: endpoint.Gateway, Start: start, Probe: gateway.Probe,
		Announce: func(p *daemon.Process) { announce(cmd.ErrOrStderr(), p, token != "") },
	})
}

func announce(w io.Writer, p *daemon.Process, needsToken bool) {
	var home, lines string
	for _, listener := range p.Listeners {
		address := listener.Addr().String()
		switch listener.Name {
		case "gateway":
			if home = "http://" + daemon.Reachable(address); p.TLS != nil {
				home = "https://" + daemon.Reachable(address)
			}
			lines = fmt.Sprintf("  %-10s  REST  %s\n", listener.Name, address) + lines
		case "health", "metrics":
			lines += fmt.Sprintf("  %-10s  HTTP  %s\n", listener.Name, address)
		default:
			lines += fmt.Sprintf("  %-10s  gRPC  %s\n", listener.Name, address)
		}
	}
	header := ""
	if needsToken {
		header = ` -H "Authorization: Bearer $TRISOLVER_TOKEN"`
	}
	fmt.Fprintf(w, `trisolver is listening:
%s
Open %s for the playground, or %[2]s/docs/ for the API. Or try:
  curl%s %[2]s/v1/bomberman/solve -d '{"grid": ["...", ".O.", "..."], "second": 3}'

Ctrl-C stops it.
`, lines, home, header)
}
