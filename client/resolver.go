package client

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/resolver"
)

const pollingScheme = "trisolver"

// targetOf returns the gRPC target for an address.
func targetOf(address string) (string, error) {
	if scheme, _, ok := strings.Cut(address, ":/"); ok && resolver.Get(scheme) != nil {
		return address, nil
	}
	host, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || strings.ContainsAny(host, "/?# ") {
		return "", fmt.Errorf("the address %q is not HOST:PORT", address)
	}
	return pollingScheme + ":///" + net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

// pollingResolver follows the addresses of a name. grpc-go's own resolver looks
// again only after a connection breaks, at most every 30 s, and backs off to two
// minutes while a name is missing. So it never finds a new replica, and is slow
// to find a container that comes back on another address.
type pollingResolver struct {
	lookup func(ctx context.Context, host string) ([]string, error)
	// every is the time between lookups, and also the most that one may take.
	every time.Duration
}

func newPollingResolver() pollingResolver {
	return pollingResolver{net.DefaultResolver.LookupHost, 2 * time.Second}
}

func (pollingResolver) Scheme() string { return pollingScheme }

func (p pollingResolver) Build(target resolver.Target, channel resolver.ClientConn, _ resolver.BuildOptions) (resolver.Resolver, error) {
	host, port, err := net.SplitHostPort(target.Endpoint())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	go p.poll(ctx, host, port, channel)
	return stopPolling(cancel), nil
}

func (p pollingResolver) poll(ctx context.Context, host, port string, channel resolver.ClientConn) {
	ticker := time.NewTicker(p.every)
	defer ticker.Stop()
	for known := []string(nil); ; {
		brief, cancel := context.WithTimeout(ctx, p.every)
		found, err := p.lookup(brief, host)
		cancel()
		slices.Sort(found)
		switch {
		case err != nil && known == nil: // otherwise the old addresses are the best guess
			channel.ReportError(err)
		case err == nil && !slices.Equal(found, known):
			known = found
			var state resolver.State
			for _, ip := range found {
				state.Endpoints = append(state.Endpoints, resolver.Endpoint{Addresses: []resolver.Address{{Addr: net.JoinHostPort(ip, port)}}})
			}
			_ = channel.UpdateState(state) // it refuses only an empty list
		}
		if net.ParseIP(host) != nil {
			return
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

type stopPolling context.CancelFunc

func (stopPolling) ResolveNow(resolver.ResolveNowOptions) {}
func (s stopPolling) Close()                              { s() }
