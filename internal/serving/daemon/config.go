package daemon

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/internal/serving/admission"
)

// Config holds the flags that every server has.
type Config struct {
	Listen, HealthListen, MetricsListen string
	StallTimeout                        time.Duration
	Limits                              admission.Limits

	tls                 access.ServerTLS
	tokens              access.TokenSource
	logLevel, logFormat string
	maxInflightMiB      int64
	probe               bool
}

// DefaultConfig returns what a server has if it is given no flags.
func DefaultConfig() Config {
	return Config{
		StallTimeout: 30 * time.Second,
		Limits:       admission.Limits{RequestBytes: 64 << 20, Streams: 20_000, Cells: 4 * catalog.MaxSide * catalog.MaxSide},
		logLevel:     "info",
		logFormat:    "text",
	}
}

func (c *Config) flags(flags *pflag.FlagSet, listen string) {
	flags.StringVar(&c.Listen, "listen", listen, "`address` to serve on")
	flags.StringVar(&c.HealthListen, "health-listen", "", "also serve health alone, in plaintext, on this `address`")
	flags.StringVar(&c.MetricsListen, "metrics-listen", "", "serve Prometheus /metrics on this `address`")
	flags.BoolVar(&c.probe, "probe", false, "ask the server that these flags describe whether it is healthy, and exit")
	flags.StringVar(&c.logLevel, "log-level", c.logLevel, "`level` of logs: debug (every call), info, warn or error")
	flags.StringVar(&c.logFormat, "log-format", c.logFormat, "`format` of logs: text or json")
	flags.Int64Var(&c.maxInflightMiB, "max-inflight-mib", c.Limits.RequestBytes>>20,
		"most `MiB` of costly requests held at once")
	flags.Int64Var(&c.Limits.Streams, "max-streams", c.Limits.Streams, "most open streams")
	flags.Int64Var(&c.Limits.Cells, "max-stream-cells", c.Limits.Cells, "most cells in the grids of all open streams")
	flags.DurationVar(&c.StallTimeout, "stall-timeout", c.StallTimeout,
		"drop a caller that is this slow to send a request or read a message")
	c.tls.Flags(flags)
	c.tokens.Flags(flags, "require one of the bearer tokens in this `file`, which has one on each line")
}

// finish checks the flags once they are parsed, and derives what follows from them.
func (c *Config) finish(flags *pflag.FlagSet) error {
	const leastMiB, mostMiB = catalog.MaxRequestBytes >> 20, 1 << 20
	switch {
	case c.maxInflightMiB < leastMiB || c.maxInflightMiB > mostMiB:
		return fmt.Errorf("--max-inflight-mib must be from %d, the size of one request, to %d", leastMiB, mostMiB)
	case c.Limits.Streams < 1 || c.Limits.Cells < 1:
		return errors.New("--max-streams and --max-stream-cells must be at least 1")
	case c.StallTimeout <= 0:
		return errors.New("--stall-timeout must be more than 0s")
	case flags.Changed("token-file") && c.tokens.File == "":
		// This is what an unset shell variable gives, and it must not leave a server open.
		return errors.New("--token-file is empty: name a file, or leave the flag out to serve without a token")
	}
	c.Limits.RequestBytes = c.maxInflightMiB << 20
	return nil
}

// HeaderTimeout is how long a caller has for a handshake or for its headers.
func (c *Config) HeaderTimeout() time.Duration {
	return min(10*time.Second, c.StallTimeout)
}

// fromEnvironment gives each flag that was not set the value of its TRISOLVER_… variable.
func fromEnvironment(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "TRISOLVER_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := os.Getenv(name)
		switch {
		case flag.Changed || flag.Name == "help" || flag.Name == "version":
		case value != "":
			if err := flags.Set(flag.Name, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
		case strings.Contains(flag.Name, "tls") || flag.Name == "token-file":
			errs = append(errs, refuseEmpty(name))
		}
	})
	if !flags.Changed("token-file") {
		errs = append(errs, refuseEmpty(access.TokenVariable))
	}
	return errors.Join(errs...)
}

// refuseEmpty fails if a variable is set to nothing, so that a secret that failed to arrive leaves no server open.
func refuseEmpty(name string) error {
	if value, set := os.LookupEnv(name); set && value == "" {
		return fmt.Errorf("%s is empty: give it a value, or unset it to serve without it", name)
	}
	return nil
}
