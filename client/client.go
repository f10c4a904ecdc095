// Package client calls the three trisolver services over gRPC.
//
//	c, err := client.New()
//	...
//	defer c.Close()
//	output, err := c.Dungeon.SolveText(ctx, "1 3\n1 5 7\n")
//
// With no options it reaches the default ports on this machine. It connects to
// a service on first use, spreads calls over every address of a name, and
// retries when a service is away or busy; every call is safe to repeat. Failures
// are of type [*Error]. A Client is safe for concurrent use.
package client

import (
	"crypto/tls"
	"errors"
	"time"

	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/endpoint"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	chessboardv1 "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
)

// Client reaches the three services.
type Client struct {
	Bomberman  *Bomberman
	Chessboard *Chessboard
	Dungeon    *Dungeon
}

const (
	// DefaultTimeout ends a call to a frozen service. The slowest request that a
	// service accepts takes a second or two.
	DefaultTimeout = 10 * time.Second
	// DefaultRetryWindow outlasts a restart or a burst, yet reports an outage promptly.
	DefaultRetryWindow = 2 * time.Second
	// DefaultResumeWindow is longer, since a watcher would rather wait than start again.
	DefaultResumeWindow = 30 * time.Second
)

type options struct {
	bomberman, chessboard, dungeon     string
	tls                                *tls.Config
	token                              string
	timeout, retryWindow, resumeWindow time.Duration
	dial                               []grpc.DialOption
}

// Option changes how a Client works.
type Option func(*options)

// WithBomberman sets where the Bomberman service is: HOST:PORT, or a gRPC
// target with a scheme. The default is 127.0.0.1:50051.
func WithBomberman(address string) Option { return func(o *options) { o.bomberman = address } }

// WithChessboard sets where the chessboard service is. The default is 127.0.0.1:50052.
func WithChessboard(address string) Option { return func(o *options) { o.chessboard = address } }

// WithDungeon sets where the dungeon service is. The default is 127.0.0.1:50053.
func WithDungeon(address string) Option { return func(o *options) { o.dungeon = address } }

// WithTLS connects over TLS, and over mutual TLS if config has a certificate.
// Nil, the default, is plaintext.
func WithTLS(config *tls.Config) Option { return func(o *options) { o.tls = config } }

// WithToken sends a bearer token with every call. Beyond loopback, use TLS too.
func WithToken(token string) Option { return func(o *options) { o.token = token } }

// WithTimeout bounds a call whose context has no deadline, and how late a frame
// may be before its stream counts as broken.
func WithTimeout(timeout time.Duration) Option { return func(o *options) { o.timeout = timeout } }

// WithRetryWindow sets for how long a call is tried again while its service is
// unavailable or overloaded. Zero means one try.
func WithRetryWindow(window time.Duration) Option { return func(o *options) { o.retryWindow = window } }

// WithResumeWindow sets for how long Watch tries to resume after each break.
// Zero makes a break end the stream.
func WithResumeWindow(window time.Duration) Option {
	return func(o *options) { o.resumeWindow = window }
}

// WithDialOptions adds gRPC options, such as tracing, after the client's own.
func WithDialOptions(dial ...grpc.DialOption) Option {
	return func(o *options) { o.dial = append(o.dial, dial...) }
}

// New returns a client. It fails only on a bad option, and connects to nothing yet.
func New(opts ...Option) (*Client, error) {
	o := &options{
		bomberman: endpoint.Bomberman, chessboard: endpoint.Chessboard, dungeon: endpoint.Dungeon,
		timeout: DefaultTimeout, retryWindow: DefaultRetryWindow, resumeWindow: DefaultResumeWindow,
	}
	for _, opt := range opts {
		opt(o)
	}
	if o.timeout <= 0 {
		return nil, errors.New("the timeout must be more than 0s")
	}
	if o.token != "" && !access.ValidToken(o.token) {
		return nil, errors.New("the token must be one word of visible ASCII characters")
	}
	bomberman, err1 := newConn("bomberman", o.bomberman, o)
	chessboard, err2 := newConn("chessboard", o.chessboard, o)
	dungeon, err3 := newConn("dungeon", o.dungeon, o)
	c := &Client{
		Bomberman:  &Bomberman{Service{bomberman, &bombermanv1.BombermanService_ServiceDesc}, bombermanv1.NewBombermanServiceClient(bomberman)},
		Chessboard: &Chessboard{Service{chessboard, &chessboardv1.ChessboardService_ServiceDesc}, chessboardv1.NewChessboardServiceClient(chessboard)},
		Dungeon:    &Dungeon{Service{dungeon, &dungeonv1.DungeonService_ServiceDesc}, dungeonv1.NewDungeonServiceClient(dungeon)},
	}
	if err := errors.Join(err1, err2, err3); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// Services returns what the three services have in common.
func (c *Client) Services() []Service {
	return []Service{c.Bomberman.Service, c.Chessboard.Service, c.Dungeon.Service}
}

// Close ends every call and stream, and closes the connections.
func (c *Client) Close() error {
	var errs []error
	for _, service := range c.Services() {
		if service.conn != nil {
			errs = append(errs, service.conn.Close())
		}
	}
	return errors.Join(errs...)
}
