package daemon

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/grpc/codes"

	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/limits"
)

// Config holds the flags that every server has.
type Config struct {
	Listen, HealthListen, MetricsListen string
	StallTimeout                        time.Duration

	tls                                     access.ServerTLS
	logLevel, logFormat                     string
	maxInflightMiB, maxStreams, streamCells int64
	probe                                   bool
}

func (c *Config) flags(flags *pflag.FlagSet, listen string) {
	flags.StringVar(&c.Listen, "listen", listen, "`address` to serve on")
	flags.StringVar(&c.HealthListen, "health-listen", "", "also serve health alone, in plaintext, on this `address`")
	flags.StringVar(&c.MetricsListen, "metrics-listen", "", "serve Prometheus /metrics on this `address`")
	flags.BoolVar(&c.probe, "probe", false, "ask the server that these flags describe whether it is healthy, and exit")
	flags.StringVar(&c.logLevel, "log-level", "info", "`level` of logs: debug (every call), info, warn or error")
	flags.StringVar(&c.logFormat, "log-format", "text", "`format` of logs: text or json")
	flags.Int64Var(&c.maxInflightMiB, "max-inflight-mib", 64, "most `MiB` of large requests handled at once")
	flags.Int64Var(&c.maxStreams, "max-streams", 20_000, "most open streams")
	flags.Int64Var(&c.streamCells, "max-stream-cells", 4*limits.Side*limits.Side, "most cells in the grids of all open streams")
	flags.DurationVar(&c.StallTimeout, "stall-timeout", 30*time.Second, "drop a caller that takes longer to send a request or to read a message")
	c.tls.Flags(flags)
}

func (c *Config) check() error {
	switch {
	case c.maxInflightMiB < limits.RequestBytes>>20 || c.maxInflightMiB > 1<<20:
		return fmt.Errorf("--max-inflight-mib must be from %d, the size of one request, to %d", limits.RequestBytes>>20, 1<<20)
	case c.maxStreams < 1 || c.streamCells < 1:
		return errors.New("--max-streams and --max-stream-cells must be at least 1")
	case c.StallTimeout <= 0:
		return errors.New("--stall-timeout must be more than 0s")
	}
	return nil
}

func (c *Config) logger(w io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(c.logLevel)) != nil {
		return nil, fmt.Errorf("--log-level is %q, but must be debug, info, warn or error", c.logLevel)
	}
	switch options := (&slog.HandlerOptions{Level: level}); c.logFormat {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	}
	return nil, fmt.Errorf("--log-format is %q, but must be text or json", c.logFormat)
}

// fromEnvironment gives each flag that was not set the value of its TRISOLVER_… variable.
func fromEnvironment(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "TRISOLVER_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && flag.Name != "help" && flag.Name != "version" {
			if err := flags.Set(flag.Name, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
		}
	})
	return errors.Join(errs...)
}

// LogLevel returns the level at which a call that ended with code is logged.
func LogLevel(code codes.Code) slog.Level {
	switch code {
	case codes.OK, codes.Canceled:
		return slog.LevelDebug
	case codes.Internal, codes.Unknown:
		return slog.LevelError
	default:
		return slog.LevelWarn
	}
}
