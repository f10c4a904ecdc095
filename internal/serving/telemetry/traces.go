package telemetry

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"os"
	"strings"

	oteltrace "go.opentelemetry.io/otel/trace"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc/filters"
	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/internal/command"
)

// Traces exports the spans of one process. Its methods accept a nil receiver.
type Traces struct {
	provider   *trace.TracerProvider
	propagator propagation.TextMapPropagator
}

// NewTraces returns nil unless the standard OTEL_* variables ask for traces. As
// their specification says, a value that cannot be used is logged and ignored.
func NewTraces(ctx context.Context, process string, log *slog.Logger) *Traces {
	if !tracesWanted(log) {
		return nil
	}
	// OpenTelemetry would otherwise write to standard error by itself.
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("tracing failed", "cause", err) }))
	otel.SetLogger(logr.FromSlogHandler(log.Handler()))

	exporter, err := newExporter(ctx, log)
	if err != nil {
		log.Warn("tracing is off, because its exporter cannot start", "cause", err)
		return nil
	}
	about, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", process), attribute.String("service.version", command.Version())),
		resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		log.Warn("ignoring part of OTEL_RESOURCE_ATTRIBUTES", "cause", err)
	}
	return &Traces{
		provider:   trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(about)),
		propagator: propagation.NewCompositeTextMapPropagator(propagation.TraceContext{}, propagation.Baggage{}),
	}
}

// exporterSetting prefers the variable for traces to the one for all signals.
func exporterSetting(name string) string {
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
}

func tracesWanted(log *slog.Logger) bool {
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return false
	}
	wanted := exporterSetting("ENDPOINT") != ""
	for kind := range strings.SplitSeq(os.Getenv("OTEL_TRACES_EXPORTER"), ",") {
		switch strings.ToLower(strings.TrimSpace(kind)) {
		case "":
		case "none":
			return false
		case "otlp":
			wanted = true
		default:
			log.Warn("ignoring a value of OTEL_TRACES_EXPORTER that is neither otlp nor none", "value", kind)
		}
	}
	return wanted
}

func newExporter(ctx context.Context, log *slog.Logger) (trace.SpanExporter, error) {
	protocol := strings.ToLower(exporterSetting("PROTOCOL"))
	if protocol == "grpc" {
		return otlptracegrpc.New(ctx)
	}
	if protocol != "" && protocol != "http/protobuf" {
		log.Warn("using http/protobuf, since OTEL_EXPORTER_OTLP_PROTOCOL is neither that nor grpc", "value", protocol)
	}
	return otlptracehttp.New(ctx)
}

func (t *Traces) grpcOptions() []otelgrpc.Option {
	return []otelgrpc.Option{
		otelgrpc.WithTracerProvider(t.provider), otelgrpc.WithPropagators(t.propagator),
		otelgrpc.WithFilter(filters.Not(filters.HealthCheck())),
	}
}

// ServerOptions traces the calls that a gRPC server takes.
func (t *Traces) ServerOptions() []grpc.ServerOption {
	if t == nil {
		return nil
	}
	return []grpc.ServerOption{grpc.StatsHandler(otelgrpc.NewServerHandler(t.grpcOptions()...))}
}

// DialOptions traces the calls that a gRPC client makes.
func (t *Traces) DialOptions() []grpc.DialOption {
	if t == nil {
		return nil
	}
	return []grpc.DialOption{grpc.WithStatsHandler(otelgrpc.NewClientHandler(t.grpcOptions()...))}
}

// Handler traces the API requests that next takes.
func (t *Traces) Handler(next http.Handler) http.Handler {
	if t == nil {
		return next
	}
	return otelhttp.NewHandler(next, "", otelhttp.WithTracerProvider(t.provider), otelhttp.WithPropagators(t.propagator),
		otelhttp.WithFilter(func(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/v1/") }),
		otelhttp.WithSpanNameFormatter(func(_ string, r *http.Request) string { return r.Method + " " + r.URL.Path }))
}

// Flush sends the spans still held, and stops.
func (t *Traces) Flush(ctx context.Context) error {
	if t == nil {
		return nil
	}
	return t.provider.Shutdown(ctx)
}

// WithTraceIDs returns a handler that adds to the log lines of a traced call the ids that lead to its trace.
func WithTraceIDs(next slog.Handler) slog.Handler { return traceIDHandler{next} }

type traceIDHandler struct{ slog.Handler }

func (h traceIDHandler) Handle(ctx context.Context, record slog.Record) error {
	if span := oteltrace.SpanContextFromContext(ctx); span.IsValid() {
		record.AddAttrs(slog.String("trace_id", span.TraceID().String()), slog.String("span_id", span.SpanID().String()))
	}
	return h.Handler.Handle(ctx, record)
}
