// Package telemetry gives a process its Prometheus metrics and OpenTelemetry
// traces. Each is nil, and costs nothing, until it is asked for.
package telemetry

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/codes"

	"github.com/trisolver/trisolver/internal/budget"
)

// Metrics counts what the servers of one process do. Its methods accept a nil receiver.
type Metrics struct {
	registry                    *prometheus.Registry
	calls, requests             *prometheus.CounterVec
	callSeconds, requestSeconds *prometheus.HistogramVec
}

// NewMetrics returns metrics under the names that stock dashboards expect.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	buckets := prometheus.ExponentialBuckets(0.0001, 4, 10) // 100 µs to 26 s
	return &Metrics{
		registry: registry,
		calls: add.NewCounterVec(prometheus.CounterOpts{Name: "grpc_server_handled_total", Help: "Finished gRPC calls."},
			[]string{"grpc_service", "grpc_method", "grpc_code"}),
		callSeconds: add.NewHistogramVec(prometheus.HistogramOpts{Name: "grpc_server_handling_seconds", Help: "Time taken by gRPC calls.", Buckets: buckets},
			[]string{"grpc_service", "grpc_method"}),
		requests: add.NewCounterVec(prometheus.CounterOpts{Name: "http_requests_total", Help: "Finished HTTP requests."},
			[]string{"route", "code"}),
		requestSeconds: add.NewHistogramVec(prometheus.HistogramOpts{Name: "http_request_duration_seconds", Help: "Time taken by HTTP requests.", Buckets: buckets},
			[]string{"route"}),
	}
}

// Handler serves /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}

// Call records a finished gRPC call.
func (m *Metrics) Call(service, method string, code codes.Code, took time.Duration) {
	if m != nil {
		m.calls.WithLabelValues(service, method, code.String()).Inc()
		m.callSeconds.WithLabelValues(service, method).Observe(took.Seconds())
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
func (m *Metrics) Watch(server string, b *budget.Budget) {
	if m == nil {
		return
	}
	gauge := func(name, help string, read func(budget.Use) int64) {
		options := prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"server": server}}
		promauto.With(m.registry).NewGaugeFunc(options, func() float64 { return float64(read(b.InUse())) })
	}
	gauge("trisolver_inflight_bytes", "Bytes of requests being handled.", func(u budget.Use) int64 { return u.RequestBytes })
	gauge("trisolver_open_streams", "Open Watch streams.", func(u budget.Use) int64 { return u.Streams })
	gauge("trisolver_stream_cells", "Cells in the grids of open streams.", func(u budget.Use) int64 { return u.Cells })
}
