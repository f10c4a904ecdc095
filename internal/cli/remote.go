package cli

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/exit"
)

// remote holds the flags that send a command's work to a service.
type remote struct {
	address string
	timeout time.Duration
	tls     access.ClientTLS
	tokens  access.TokenSource
}

func (r *remote) flags(flags *pflag.FlagSet) {
	flags.StringVar(&r.address, "addr", "", "ask the gRPC service at `HOST:PORT`; without it no server is needed")
	flags.DurationVar(&r.timeout, "timeout", client.DefaultTimeout, "how long to wait for the service's answer")
	r.tls.Flags(flags, "")
	r.tokens.Flags(flags, "send")
}

// with runs use with a client, or with nil if there is no --addr.
func (r *remote) with(use func(*client.Client) error) error {
	if r.address == "" {
		if r.tls != (access.ClientTLS{}) || r.tokens.File != "" {
			return errors.New("the TLS and token flags need --addr")
		}
		return use(nil)
	}
	secure, err := r.tls.Load()
	if err != nil {
		return err
	}
	token, err := r.tokens.Load()
	if err != nil {
		return err
	}
	c, err := client.New(
		client.WithBomberman(r.address), client.WithChessboard(r.address), client.WithDungeon(r.address),
		client.WithTLS(secure), client.WithToken(token), client.WithTimeout(r.timeout))
	if err != nil {
		return errors.New("--addr must be HOST:PORT, and --timeout more than 0s")
	}
	defer c.Close()
	err = use(c)
	if _, called := errors.AsType[*client.Error](err); called && !errors.Is(err, client.ErrInvalidInput) && !errors.Is(err, client.ErrTooLarge) {
		return exit.With(exit.Failure, err)
	}
	return err
}
