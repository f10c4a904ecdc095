// Package telemetry gives a process its Prometheus metrics and OpenTelemetry
// traces. Each is nil, and costs nothing, until it is asked for.
package telemetry

import (
	"context"
	"net/http"
	"strconv"
	"time"

	grpcprom "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/internal/serving/admission"
)

// Metrics counts what the servers of one process do. Its methods accept a nil receiver.
type Metrics struct {
	registry       *prometheus.Registry
	calls          *grpcprom.ServerMetrics
	requests       *prometheus.CounterVec
	requestSeconds *prometheus.HistogramVec
}

// NewMetrics returns metrics under the names that stock dashboards expect.
func NewMetrics() *Metrics {
	buckets := prometheus.ExponentialBuckets(0.0001, 4, 10) // from 100 µs to 26 s
	m := &Metrics{
		registry: prometheus.NewRegistry(),
		calls:    grpcprom.NewServerMetrics(grpcprom.WithServerHandlingTimeHistogram(grpcprom.WithHistogramBuckets(buckets))),
		requests: prometheus.NewCounterVec(
			prometheus.CounterOpts{Name: "http_requests_total", Help: "Finished HTTP requests."},
			[]string{"route", "code"}),
		requestSeconds: prometheus.NewHistogramVec(
			prometheus.HistogramOpts{Name: "http_request_duration_seconds", Help: "Time taken by HTTP requests.", Buckets: buckets},
			[]string{"route"}),
	}
	m.registry.MustRegister(m.calls, m.requests, m.requestSeconds)
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Handler serves /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}

// UnaryInterceptor counts and times unary gRPC calls.
func (m *Metrics) UnaryInterceptor() grpc.UnaryServerInterceptor {
	if m == nil {
		return func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
			return next(ctx, request)
		}
	}
	return m.calls.UnaryServerInterceptor()
}

// StreamInterceptor counts and times gRPC streams.
func (m *Metrics) StreamInterceptor() grpc.StreamServerInterceptor {
	if m == nil {
		return func(handlers any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, next grpc.StreamHandler) error {
			return next(handlers, stream)
		}
	}
	return m.calls.StreamServerInterceptor()
}

// Declare starts the series of a server's methods at zero, so that a rate shows their first call.
func (m *Metrics) Declare(server *grpc.Server) {
	if m != nil {
		m.calls.InitializeMetrics(server)
	}
}

// Request records a finished HTTP request.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	if m != nil {
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		m.requestSeconds.WithLabelValues(route).Observe(took.Seconds())
	}
}

// Watch reports how much of a server's budget is in use.
func (m *Metrics) Watch(server string, b *admission.Budget) {
	if m == nil {
		return
	}
	gauge := func(name, help string, read func(admission.Use) int64) {
		options := prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"server": server}}
		promauto.With(m.registry).NewGaugeFunc(options, func() float64 { return float64(read(b.InUse())) })
	}
	gauge("trisolver_inflight_bytes", "Bytes of requests and of unread replies.", func(u admission.Use) int64 { return u.Bytes })
	gauge("trisolver_open_streams", "Open Watch streams.", func(u admission.Use) int64 { return u.Streams })
	gauge("trisolver_stream_cells", "Cells in the grids of open streams.", func(u admission.Use) int64 { return u.Cells })
}
