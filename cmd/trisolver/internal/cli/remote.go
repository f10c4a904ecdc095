package cli

import (
	"errors"
	"strings"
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
	flags.StringVar(&r.address, "addr", "", "let the running service at `HOST:PORT` do the work")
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
	if r.timeout <= 0 {
		return i18n.F("--timeout must be more than 0s")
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
		return i18n.F("--addr must be HOST:PORT, such as 127.0.0.1:50053")
	}
	defer c.Close()
	err = use(remoteBackend{c})
	failure, fromService := errors.AsType[*client.Error](err)
	badInput := errors.Is(err, client.ErrInvalidInput) || errors.Is(err, client.ErrTooLarge)
	if fromService && failure.Localized != "" {
		err = i18n.Raw(failure.Localized)
	}
	switch {
	case !fromService:
	case errors.Is(failure, client.ErrUnauthenticated):
		err = i18n.F("%v. Give the service's token with --token-file.", err)
	case strings.Contains(failure.Error(), "server preface"): // Something answered, but not as gRPC does.
		err = i18n.F("%v. Check that --addr has the service's port and not the gateway's, and whether it needs --tls.", err)
	}
	if fromService && !badInput {
		return command.Exit(command.Failure, err)
	}
	return err
}
