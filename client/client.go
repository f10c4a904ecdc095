// Package client calls the trisolver services over gRPC.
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
	"fmt"
	"slices"
	"time"

	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	chessboardv1 "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Client reaches the three problems' services, and the judge's if there is one.
type Client struct {
	Bomberman  *Bomberman
	Chessboard *Chessboard
	Dungeon    *Dungeon
	Judge      *Judge

	all []Service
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
	addresses                          map[string]string // by the name of each service
	tls                                *tls.Config
	token, locale                      string
	timeout, retryWindow, resumeWindow time.Duration
	dial                               []grpc.DialOption
}

// Option changes how a Client works.
type Option func(*options)

// WithAddress sets where the service with a name such as "dungeon" is. The address
// is HOST:PORT, or a gRPC target such as dns:host:port or unix:path.
func WithAddress(service, address string) Option {
	return func(o *options) { o.addresses[service] = address }
}

// WithBomberman is WithAddress for the Bomberman service. The default is 127.0.0.1:50051.
func WithBomberman(address string) Option { return WithAddress(catalog.Bomberman.Name, address) }

// WithChessboard is WithAddress for the chessboard service. The default is 127.0.0.1:50052.
func WithChessboard(address string) Option { return WithAddress(catalog.Chessboard.Name, address) }

// WithDungeon is WithAddress for the dungeon service. The default is 127.0.0.1:50053.
func WithDungeon(address string) Option { return WithAddress(catalog.Dungeon.Name, address) }

// WithJudge is WithAddress for the judge's service. The default is 127.0.0.1:50054.
func WithJudge(address string) Option { return WithAddress(catalog.Judge.Name, address) }

// WithTLS connects over TLS, and over mutual TLS if config has a certificate.
// Nil, the default, is plaintext.
func WithTLS(config *tls.Config) Option { return func(o *options) { o.tls = config } }

// WithToken sends a bearer token with every call. Beyond loopback, use TLS too.
func WithToken(token string) Option { return func(o *options) { o.token = token } }

// WithLocale sets the language of what is written for people: "en", which is the
// default, or "ko". It applies to Check, Trace, Describe, Judge and [Error.Localized].
func WithLocale(locale string) Option { return func(o *options) { o.locale = locale } }

// WithTimeout bounds a call whose context has no deadline, and how late a frame
// may be before its stream counts as broken.
func WithTimeout(timeout time.Duration) Option { return func(o *options) { o.timeout = timeout } }

// WithRetryWindow sets for how long a call is tried again while its service is
// unavailable or overloaded, from its first failure. Zero means one try.
func WithRetryWindow(window time.Duration) Option { return func(o *options) { o.retryWindow = window } }

// WithResumeWindow sets for how long Watch or Judge tries to resume after each break.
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
	o, err := newOptions(opts)
	if err != nil {
		return nil, err
	}
	c := new(Client)
	byName := map[string]Service{}
	for _, p := range catalog.All() {
		conn, err := newConn(p, o)
		if err != nil {
			_ = c.Close()
			return nil, err
		}
		byName[p.Name] = Service{conn}
		c.all = append(c.all, Service{conn})
	}

	judge, err := newConn(catalog.Judge, o)
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	c.Judge = &Judge{judge, judgev1.NewJudgeServiceClient(judge)}
	bomberman := byName[catalog.Bomberman.Name]
	c.Bomberman = &Bomberman{bomberman, bombermanv1.NewBombermanServiceClient(bomberman.conn)}
	chessboard := byName[catalog.Chessboard.Name]
	c.Chessboard = &Chessboard{chessboard, chessboardv1.NewChessboardServiceClient(chessboard.conn)}
	dungeon := byName[catalog.Dungeon.Name]
	c.Dungeon = &Dungeon{dungeon, dungeonv1.NewDungeonServiceClient(dungeon.conn)}
	return c, nil
}

func newOptions(opts []Option) (*options, error) {
	o := &options{
		addresses:    map[string]string{},
		timeout:      DefaultTimeout,
		retryWindow:  DefaultRetryWindow,
		resumeWindow: DefaultResumeWindow,
	}
	entries := append(catalog.All(), catalog.Judge)
	for _, p := range entries {
		o.addresses[p.Name] = p.Address
	}
	for _, opt := range opts {
		opt(o)
	}
	for name := range o.addresses {
		if !slices.ContainsFunc(entries, func(p catalog.Entry) bool { return p.Name == name }) {
			return nil, fmt.Errorf("there is no service called %q", name)
		}
	}
	if _, ok := i18n.Parse(o.locale); !ok {
		return nil, errors.New(`the locale must be "en" or "ko"`)
	}
	if o.timeout <= 0 {
		return nil, errors.New("the timeout must be more than 0s")
	}
	if o.token != "" && !text.IsASCIIWord(o.token) {
		return nil, errors.New("the token must be one word of visible ASCII characters")
	}
	return o, nil
}

// Services returns every problem's service, with the calls that they have in common.
func (c *Client) Services() []Service { return slices.Clone(c.all) }

// Service returns the service with a name such as "dungeon", if there is one.
func (c *Client) Service(name string) (Service, bool) {
	for _, service := range c.all {
		if service.Name() == name {
			return service, true
		}
	}
	return Service{}, false
}

// Close ends every call and stream, and closes the connections.
func (c *Client) Close() error {
	var errs []error
	for _, service := range c.all {
		errs = append(errs, service.conn.Close())
	}
	if c.Judge != nil {
		errs = append(errs, c.Judge.conn.Close())
	}
	return errors.Join(errs...)
}
