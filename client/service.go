package client

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

// Service is what the three services have in common.
type Service struct {
	conn *conn
}

// Name returns "bomberman", "chessboard" or "dungeon".
func (s Service) Name() string { return s.conn.problem.Name }

// Conn returns the connection, for use with the generated stubs. Unary calls
// through it have the client's deadline, retries and errors.
func (s Service) Conn() grpc.ClientConnInterface { return s.conn }

// Serving reports whether the service says that it takes calls. It asks once.
func (s Service) Serving(ctx context.Context) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, s.conn.options.timeout)
	defer cancel()
	reply, err := grpc_health_v1.NewHealthClient(s.conn.ClientConn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	if err != nil {
		return false, s.conn.describe(err)
	}
	return reply.GetStatus() == grpc_health_v1.HealthCheckResponse_SERVING, nil
}

// decode turns a file's content into the UTF-8 that protobuf requires.
func (s Service) decode(input string) (string, error) {
	decoded := text.Decode([]byte(input))
	if err := text.CheckUTF8(decoded); err != nil {
		return "", s.conn.describe(fault.InField("input", err))
	}
	return decoded, nil
}

// checkRows refuses rows that protobuf cannot carry, which gRPC would call an internal error.
func (s Service) checkRows(field string, rows []string) error {
	for i, row := range rows {
		if !utf8.ValidString(row) {
			return s.conn.describe(fault.Invalid("the row is not UTF-8").In(fmt.Sprintf("%s[%d]", field, i)))
		}
	}
	return nil
}

// Check judges a claimed output for an input, and names the known mistakes that
// give it. A wrong output is a verdict, not an error. Both may be a file's
// content as it is, in UTF-8 or UTF-16.
func (s Service) Check(ctx context.Context, input, output string) (*judgev1.CheckResponse, error) {
	input, err := s.decode(input)
	if err != nil {
		return nil, err
	}
	// Protobuf cannot carry bytes that are not text, and they are just a wrong answer.
	output = strings.ToValidUTF8(text.Decode([]byte(output)), "\ufffd")
	request := &judgev1.CheckRequest{Input: input, Output: output, Locale: s.conn.options.locale}
	return invoke[judgev1.CheckResponse](ctx, s, "Check", request)
}

// GenerateOption changes what Generate asks for.
type GenerateOption func(*judgev1.GenerateRequest)

// Seed makes the input the same every time. Without it the service picks one, and returns it.
func Seed(seed int64) GenerateOption {
	return func(r *judgev1.GenerateRequest) { r.Seed = &seed }
}

// Profile asks for a tiny, an edge or a largest input in place of a random one.
func Profile(profile judgev1.Profile) GenerateOption {
	return func(r *judgev1.GenerateRequest) { r.Profile = profile }
}

// Variant picks the problem number whose format and limits to keep to.
func Variant(number int32) GenerateOption {
	return func(r *judgev1.GenerateRequest) { r.Variant = number }
}

// Generate returns a valid contest input, with its answer.
func (s Service) Generate(ctx context.Context, opts ...GenerateOption) (*judgev1.GenerateResponse, error) {
	request := new(judgev1.GenerateRequest)
	for _, opt := range opts {
		opt(request)
	}
	return invoke[judgev1.GenerateResponse](ctx, s, "Generate", request)
}

// Describe returns the problem's statements, limits, samples, methods and known mistakes.
func (s Service) Describe(ctx context.Context) (*judgev1.DescribeResponse, error) {
	return invoke[judgev1.DescribeResponse](ctx, s, "Describe", &judgev1.DescribeRequest{Locale: s.conn.options.locale})
}

// invoke calls a method that all three services have, with the same messages.
func invoke[Reply any](ctx context.Context, s Service, method string, request any) (*Reply, error) {
	reply := new(Reply)
	if err := s.conn.Invoke(ctx, "/"+s.conn.problem.Service+"/"+method, request, reply); err != nil {
		return nil, err
	}
	return reply, nil
}

// Trace shows a method at work on a small input: it returns a short Python
// program, and the steps that the method takes. method is spelt as for the
// --method flag, such as "binary-search", and empty is the default.
func (s Service) Trace(ctx context.Context, input, method string) (*tracev1.TraceResponse, error) {
	input, err := s.decode(input)
	if err != nil {
		return nil, err
	}
	request := &tracev1.TraceRequest{Input: input, Method: strings.ToValidUTF8(method, "\ufffd"), Locale: s.conn.options.locale}
	return invoke[tracev1.TraceResponse](ctx, s, "Trace", request)
}
