package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/internal/serving/daemon"
)

// Command returns the whole command of the gateway's own binary.
func Command() *cobra.Command {
	cmd := &cobra.Command{Use: "gateway", Short: "Serve the trisolver services over REST"}
	config := newConfig(cmd.Flags(), "reach")
	run := func(p *daemon.Process) error {
		if err := add(p, config, p.Listen, config.upstream.Load); err != nil {
			return err
		}
		return p.Serve(p.LogListeners)
	}
	return daemon.Command(cmd, daemon.Spec{Listen: catalog.GatewayAddress, Probe: probe, Run: run})
}

// config holds the gateway's own flags.
type config struct {
	addresses map[string]*string // by the name of each service
	judge     string             // empty if there is none
	upstream  access.ClientTLS
	timeout   time.Duration
	origins   []string
	// These two are for AddPrivate.
	private bool
	dial    []grpc.DialOption
}

// newConfig adds the flags. verb says what is done at each service's address.
func newConfig(flags *pflag.FlagSet, verb string) *config {
	c := &config{addresses: map[string]*string{}}
	for _, p := range catalog.All() {
		c.addresses[p.Name] = flags.String(p.Name, p.Address, "`address` at which to "+verb+" the "+p.Name+" service")
	}
	flags.StringVar(&c.judge, "judge", "", "`address` at which to reach a judge-service; without it, the judge's routes are 404")
	flags.DurationVar(&c.timeout, "timeout", client.DefaultTimeout, "how long the gateway waits for a service's answer")
	flags.StringSliceVar(&c.origins, "cors-origins", nil, "let pages from these `origins` call the REST API, or * for any")
	c.upstream.Flags(flags, "upstream-")
	return c
}

// checkOrigins refuses an entry that no browser would ever send.
func (c *config) checkOrigins() error {
	for _, origin := range c.origins {
		u, err := url.Parse(origin)
		valid := err == nil && u.Host != "" && origin == u.Scheme+"://"+u.Host
		if !valid && origin != "*" {
			return fmt.Errorf("--cors-origins has %q, but an origin is like https://example.com, with no path", origin)
		}
	}
	return nil
}

// probe asks a running gateway whether it is up.
func probe(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
	if err != nil {
		return err
	}
	direct := &http.Transport{DisableKeepAlives: true} // Unlike the default one, it uses no proxy.
	response, err := direct.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New("it answers " + response.Status)
	}
	return nil
}
