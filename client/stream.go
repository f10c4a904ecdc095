package client

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var (
	errSilent = status.Error(codes.Unavailable, "a message is overdue")
	errCut    = status.Error(codes.Unavailable, "the stream ended early")
)

// follow reads one stream, whose messages are at most interval apart. check sees each
// before it is yielded, and says whether it is the last. follow returns nil when no more are wanted.
func follow[M any](
	ctx context.Context, c *conn, interval time.Duration,
	open func(context.Context) (grpc.ServerStreamingClient[M], error), check func(*M) (last bool, err error), yield func(*M) bool,
) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	overdue := time.AfterFunc(c.options.timeout, func() { cancel(errSilent) })
	defer overdue.Stop()

	stream, err := open(ctx)
	for err == nil {
		var message *M
		message, err = stream.Recv()
		if err != nil {
			break
		}
		overdue.Stop() // The time that the caller spends on a message does not count.
		last, err := check(message)
		if err != nil {
			return err
		}
		if last {
			// Reading the status first lets the call end as finished, not as cancelled.
			overdue.Reset(time.Second)
			_, _ = stream.Recv()
		}
		if !yield(message) || last {
			return nil
		}
		overdue.Reset(interval + c.options.timeout)
	}
	switch {
	case errors.Is(context.Cause(ctx), errSilent):
		return errSilent
	case errors.Is(err, io.EOF):
		return errCut
	}
	return err
}

// resuming returns the tries for a stream that had started, and then broke with err.
func (c *conn) resuming(err error) retries {
	tries := retryFor(c.options.resumeWindow)
	// A silent replica is still in the rotation, so the next try may lose this long on it.
	if errors.Is(err, errSilent) && tries.window > 0 {
		tries.window += min(lossTimeout, c.options.timeout)
	}
	return tries
}
