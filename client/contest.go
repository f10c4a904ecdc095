package client

import (
	"context"

	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Check judges a claimed output for an input, and names the known mistakes that
// give it. A wrong output is a verdict, not an error. Both may be a file's
// content as it is, in UTF-8 or UTF-16.
func (s Service) Check(ctx context.Context, input, output string) (*judgev1.CheckResponse, error) {
	input, err := s.decode(input)
	if err != nil {
		return nil, err
	}
	output, _ = text.Decode([]byte(output)) // bytes that are not text are just a wrong answer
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
