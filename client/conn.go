package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
)

// lossTimeout is how long a ping or any data may go unanswered before its connection is given up.
const lossTimeout = 5 * time.Second

// conn is a channel to one service, whose unary calls get a deadline, retries
// and errors of type *Error.
type conn struct {
	*grpc.ClientConn
	problem catalog.Entry
	options *options
}

func newConn(p catalog.Entry, o *options) (*conn, error) {
	target, err := targetOf(o.addresses[p.Name])
	if err != nil {
		return nil, fmt.Errorf("the %s service: %w", p.Name, err)
	}
	transport := insecure.NewCredentials()
	if o.tls != nil {
		transport = credentials.NewTLS(o.tls)
	}
	dial := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithResolvers(newPollingResolver()),
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"round_robin": {}}]}`),
		// With a dns:/// target, the TXT lookup could hold up the first call for seconds.
		grpc.WithDisableServiceConfig(),
		// The default of 4 MiB is less than many replies.
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(catalog.MaxReplyBytes)),
		// By default the pause between attempts grows to two minutes, so a service
		// that came back would go unnoticed; and one attempt may hang for 20 s.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 2 * time.Second,
		}),
		// Pings take a frozen replica out of the rotation. 10 s is the least that grpc-go allows.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: lossTimeout}),
		// A fixed window bounds what a stream buffers while nobody reads it. A
		// message that is being read gets a window of its own size.
		grpc.WithStaticStreamWindowSize(64 << 10),
		grpc.WithStaticConnWindowSize(16 << 20),
		// This saves system calls on large requests. Idle connections share the buffer.
		grpc.WithWriteBufferSize(256 << 10),
	}
	headers := everyCall{}
	if o.token != "" {
		headers["authorization"] = "Bearer " + o.token
	}
	if o.locale != "" {
		headers["accept-language"] = o.locale
	}
	if len(headers) > 0 {
		dial = append(dial, grpc.WithPerRPCCredentials(headers))
	}
	channel, err := grpc.NewClient(target, append(dial, o.dial...)...)
	if err != nil {
		return nil, fmt.Errorf("the %s service: %w", p.Name, err)
	}
	return &conn{channel, p, o}, nil
}

func (c *conn) Invoke(ctx context.Context, method string, request, reply any, opts ...grpc.CallOption) error {
	if _, ok := ctx.Deadline(); !ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.options.timeout)
		defer cancel()
	}
	tries := retryFor(c.options.retryWindow)
	for {
		err := c.ClientConn.Invoke(ctx, method, request, reply, opts...)
		if err == nil {
			return nil
		}
		if err := tries.wait(ctx, c.describe(err)); err != nil {
			return err
		}
	}
}

// retries paces the tries of one call.
type retries struct {
	// The window opens at the first failure, since a lost connection takes seconds to notice.
	window time.Duration
	until  time.Time
	pause  time.Duration
}

func retryFor(window time.Duration) retries {
	return retries{window: window, pause: 10 * time.Millisecond}
}

// wait returns nil when it is time to try again, or else the error to give up with.
func (r *retries) wait(ctx context.Context, failure *Error) error {
	if !errors.Is(failure, ErrUnavailable) && !errors.Is(failure, ErrOverloaded) {
		return failure
	}
	if r.until.IsZero() {
		r.until = time.Now().Add(r.window)
	}
	// Jitter keeps callers that failed together from returning together.
	pause := failure.RetryAfter + r.pause/2 + rand.N(r.pause)
	r.pause = min(2*r.pause, 400*time.Millisecond)
	next := time.Now().Add(pause)
	if next.After(r.until) {
		return failure
	}
	if deadline, ok := ctx.Deadline(); ok && next.After(deadline) {
		return failure
	}
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return newError(failure.Service, ctx.Err(), i18n.English)
	}
}

// everyCall is metadata that goes with every call.
type everyCall map[string]string

func (e everyCall) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return e, nil
}

// RequireTransportSecurity is false for the sake of loopback and service meshes.
func (everyCall) RequireTransportSecurity() bool { return false }
