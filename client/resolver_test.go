package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc/resolver"
)

type recorder struct {
	resolver.ClientConn
	start  time.Time
	events []string
}

func (r *recorder) UpdateState(state resolver.State) error {
	event := time.Since(r.start).String()
	for _, endpoint := range state.Endpoints {
		event += " " + endpoint.Addresses[0].Addr
	}
	r.events = append(r.events, event)
	return nil
}

func (r *recorder) ReportError(err error) {
	r.events = append(r.events, fmt.Sprint(time.Since(r.start), " ", err))
}

func TestTheResolverFollowsANameThroughAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		channel := &recorder{start: time.Now()}
		polling := newPollingResolver()
		polling.lookup = func(ctx context.Context, _ string) ([]string, error) {
			switch now := time.Since(channel.start); {
			case now < time.Second:
				return nil, errors.New("no such host")
			case now < time.Minute:
				return []string{"127.0.0.2"}, nil
			case now < time.Hour: // the name server hangs
				<-ctx.Done()
				return nil, ctx.Err()
			}
			return []string{"127.0.0.4", "127.0.0.3"}, nil
		}
		running, err := polling.Build(resolver.Target{URL: url.URL{Path: "/name:7"}}, channel, resolver.BuildOptions{})
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * time.Hour)
		running.Close()
		synctest.Wait()
		if want := []string{"0s no such host", "2s 127.0.0.2:7", "1h0m0s 127.0.0.3:7 127.0.0.4:7"}; !slices.Equal(channel.events, want) {
			t.Errorf("got %q", channel.events)
		}
	})
}
