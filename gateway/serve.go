package gateway

import (
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/internal/serving/daemon"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
)

// ServeCommand returns `trisolver serve`, which runs the gateway and the given
// services in one process. The gateway still reaches them over gRPC. locale says in which language it greets.
func ServeCommand(services []rpcserver.Service, locale func(*cobra.Command) i18n.Locale) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the services and the REST gateway in one process",
		Example: `  trisolver serve
  trisolver serve --listen 127.0.0.1:9000 --log-level debug`,
	}
	config := newConfig(cmd.Flags(), "serve")
	run := func(p *daemon.Process) error {
		for _, service := range services {
			address := config.addresses[service.Name]
			listener, err := p.ListenOrMove(service.Name, service.Name, *address)
			if err != nil {
				return err
			}
			if err := rpcserver.Add(p, service, listener, nil); err != nil {
				return err
			}
			// The gateway needs the port that was really opened.
			*address = daemon.Reachable(listener.Addr().String())
		}
		loadTLS := config.upstream.Load
		if p.TLS != nil && config.upstream == (access.ClientTLS{}) {
			loadTLS = func() (*tls.Config, error) { return access.Self(p.TLS.Current()), nil }
		}
		if err := add(p, config, p.ListenOrMove, loadTLS); err != nil {
			return err
		}
		return p.Serve(func() { announce(p, locale(cmd)) })
	}
	return daemon.Command(cmd, daemon.Spec{Listen: catalog.GatewayAddress, Probe: probe, Run: run})
}

// announce tells a person where everything is, and what to try first.
func announce(p *daemon.Process, locale i18n.Locale) {
	var home, rest, others, moved string
	for _, listener := range p.Listeners {
		address := listener.Addr().String()
		switch listener.Name {
		case "gateway":
			home = "http://" + daemon.Reachable(address)
			rest = fmt.Sprintf("  %-10s  REST  %s\n", listener.Name, address)
		case "health", "metrics":
			others += fmt.Sprintf("  %-10s  HTTP  %s\n", listener.Name, address)
		default:
			others += fmt.Sprintf("  %-10s  gRPC  %s\n", listener.Name, address)
		}
		if listener.Wanted != "" {
			moved += i18n.F("%s is taken or reserved, so %s is on a free port.", listener.Wanted, listener.Name).In(locale) + "\n"
		}
	}
	if p.TLS != nil {
		home = strings.Replace(home, "http", "https", 1)
	}
	header := ""
	if p.Gate != nil {
		header = ` -H "Authorization: Bearer $TRISOLVER_TOKEN"`
	}
	curl := fmt.Sprintf(`curl%s %s/v1/bomberman/solve -d '{"grid": ["...", ".O.", "..."], "second": 3}'`, header, home)
	greeting := i18n.F("trisolver is listening:\n%s\nOpen %s for the playground, or %[2]s/docs/ for the API. "+
		"Or try:\n  %s\n\nCtrl-C stops it.", rest+others+moved, home, curl)
	fmt.Fprintln(p.Stderr, greeting.In(locale))
}
