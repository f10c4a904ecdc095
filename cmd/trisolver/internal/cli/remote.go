package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/access"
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
	r.tokens.Flags(flags, "send the first bearer token in this `file`")
}

// with runs use with the named service as its backend, or with this process if there is no --addr.
func (r *remote) with(cmd *cobra.Command, name string, use func(backend) error) error {
	if r.address == "" {
		if r.tls != (access.ClientTLS{}) || r.tokens.File != "" {
			return i18n.F("the TLS and token flags need --addr")
		}
		return use(localBackend{localeOf(cmd)})
	}
	secure, err := r.tls.Load()
	if err != nil {
		return err
	}
	options := []client.Option{client.WithAddress(name, r.address), client.WithTLS(secure), client.WithTimeout(r.timeout)}
	options = append(options, client.WithLocale(localeOf(cmd).String()))
	tokens, err := r.tokens.Load()
	if err != nil {
		return err
	}
	if len(tokens) > 0 {
		options = append(options, client.WithToken(tokens[0]))
	}
	c, err := client.New(options...)
	if err != nil {
		return i18n.F("--addr must be HOST:PORT, and --timeout more than 0s")
	}
	defer c.Close()
	err = use(remoteBackend{c})
	failure, fromService := errors.AsType[*client.Error](err)
	badInput := errors.Is(err, client.ErrInvalidInput) || errors.Is(err, client.ErrTooLarge)
	if fromService && failure.Localized != "" {
		err = i18n.Raw(failure.Localized)
	}
	if fromService && !badInput {
		return command.Exit(command.Failure, err)
	}
	return err
}
