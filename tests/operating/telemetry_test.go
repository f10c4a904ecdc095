package operating_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	tracev1 "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestMetricsAndLogs(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t, "--metrics-listen", testbed.AnyPort)
	testbed.CallSample(t, s.URL, "dungeon")
	testbed.Do(t, http.MethodPost, s.URL+"/v1/chessboard/text", "1 1 1\n\x1b")
	testbed.Do(t, http.MethodGet, s.URL+"/v1/bomberman/watch?grid=O&toSecond=0", "")
	testbed.Do(t, http.MethodGet, s.URL+"/v1/made%0Aup", "")
	for _, line := range []string{
		`grpc_server_handled_total{grpc_code="OK",grpc_method="SolveText",grpc_service="trisolver.dungeon.v1.DungeonService",grpc_type="unary"} 1`,
		`grpc_server_handled_total{grpc_code="OK",grpc_method="Watch",grpc_service="trisolver.bomberman.v1.BombermanService",grpc_type="server_stream"} 1`,
		`grpc_server_started_total{grpc_method="SolveText",grpc_service="trisolver.dungeon.v1.DungeonService",grpc_type="unary"} 1`,
		`grpc_server_handling_seconds_count{grpc_method="SolveText",grpc_service="trisolver.chessboard.v1.ChessboardService",grpc_type="unary"} 1`,
		`http_requests_total{code="400",route="/v1/chessboard/text"} 1`,
		`http_requests_total{code="404",route="other"} 1`,
	} {
		testbed.AwaitMetric(t, testbed.MetricsOf(t, s), line)
	}
	s.Log.Await(t, "path=\"/v1/made")
	log := s.Log.String()
	testbed.Contains(t, log, "method=/trisolver.chessboard.v1.ChessboardService/SolveText code=InvalidArgument", "line 2, column 1: unknown cell")
	if strings.Contains(log, "DungeonService") || strings.Contains(log, "\x1b") || strings.Contains(log, "\nup") {
		t.Errorf("want no successful call and no raw text in the log:\n%s", log)
	}
	testbed.Do(t, http.MethodGet, s.URL+"/metrics", "").Refusal(t, http.StatusNotFound, "NOT_FOUND")

	t.Run("every call at debug", func(t *testing.T) {
		s := testbed.Serve(t, "--log-level", "debug", "--log-format", "json")
		testbed.CallSample(t, s.URL, "dungeon")
		s.Log.Await(t, `"method":"/trisolver.dungeon.v1.DungeonService/SolveText","code":"OK"`)
	})
}

// receiver collects spans by the process that sent them, over either protocol.
type receiver struct {
	collector.UnimplementedTraceServiceServer
	mu    sync.Mutex
	spans map[string][]*tracev1.Span
}

func (r *receiver) Export(_ context.Context, request *collector.ExportTraceServiceRequest) (*collector.ExportTraceServiceResponse, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, resource := range request.GetResourceSpans() {
		for _, attribute := range resource.GetResource().GetAttributes() {
			if name := attribute.GetValue().GetStringValue(); attribute.GetKey() == "service.name" {
				for _, scope := range resource.GetScopeSpans() {
					r.spans[name] = append(r.spans[name], scope.GetSpans()...)
				}
			}
		}
	}
	return &collector.ExportTraceServiceResponse{}, nil
}

func (r *receiver) ServeHTTP(_ http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	if export := new(collector.ExportTraceServiceRequest); proto.Unmarshal(body, export) == nil {
		_, _ = r.Export(request.Context(), export)
	}
}

func (r *receiver) find(process string, kind tracev1.Span_SpanKind) *tracev1.Span {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, span := range r.spans[process] {
		if span.GetKind() == kind {
			return span
		}
	}
	return nil
}

func TestOneTraceCrossesGatewayAndService(t *testing.T) {
	for _, protocol := range []string{"http/protobuf", "grpc"} {
		r := &receiver{spans: map[string][]*tracev1.Span{}}
		overHTTP, overGRPC := httptest.NewServer(r), grpc.NewServer()
		t.Cleanup(overHTTP.Close)
		t.Cleanup(overGRPC.Stop)
		collector.RegisterTraceServiceServer(overGRPC, r)
		listener, err := net.Listen("tcp", testbed.AnyPort)
		if err != nil {
			t.Fatal(err)
		}
		go func() { _ = overGRPC.Serve(listener) }()

		t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)
		t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", map[string]string{"http/protobuf": overHTTP.URL, "grpc": "http://" + listener.Addr().String()}[protocol])
		t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
		c := testbed.Built(t).Cluster(t, []string{"--log-level", "debug"})
		const traceID = "ABCDEFGHIJKLMNOP"
		testbed.CallSample(t, c.URL, "dungeon", "Traceparent",
			"00-4142434445464748494a4b4c4d4e4f50-0102030405060708-01")
		var request, call, handler *tracev1.Span
		testbed.Eventually(t, "three spans over "+protocol, func() bool {
			request, call = r.find("gateway", tracev1.Span_SPAN_KIND_SERVER), r.find("gateway", tracev1.Span_SPAN_KIND_CLIENT)
			handler = r.find("dungeon-service", tracev1.Span_SPAN_KIND_SERVER)
			return request != nil && call != nil && handler != nil
		})
		if string(handler.TraceId) != traceID || string(handler.ParentSpanId) != string(call.SpanId) || string(call.ParentSpanId) != string(request.SpanId) {
			t.Errorf("the spans are not a chain:\n%v\n%v\n%v", request, call, handler)
		}
		for _, name := range []string{"gateway", "dungeon"} {
			c.Processes[name].Log.Await(t, "trace_id=4142434445464748494a4b4c4d4e4f50")
		}
		testbed.CheckWhole(t, "a traced stream", testbed.SecondsIn(testbed.Do(t, http.MethodGet,
			c.URL+"/v1/bomberman/watch?grid=O&toSecond=2&interval=0s", "").Body), 2)
	}
}
