package problem

import (
	"context"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

// Handlers answers the calls that are the same in every service, whose own handlers embed it.
type Handlers struct{ Problem *Description }

// SolveText returns the output for the input field of a request.
func SolveText(ctx context.Context, solve TextSolver, input string) (string, error) {
	var output strings.Builder
	err := solve(ctx, text.FromString(ctx, input), &output, 0)
	return output.String(), fault.InField("input", err)
}

// Check judges a claimed output.
func (h Handlers) Check(ctx context.Context, request *judgev1.CheckRequest) (*judgev1.CheckResponse, error) {
	locale, err := ParseLocale(request.GetLocale())
	if err != nil {
		return nil, err
	}
	c, err := h.Problem.Contest.Read(text.FromString(ctx, request.GetInput()), 0)
	if err != nil {
		return nil, fault.InField("input", err)
	}
	result, err := h.Problem.Contest.Check(ctx, c, request.GetOutput())
	if err != nil {
		return nil, err
	}
	return CheckResponse(result, locale), nil
}

// CheckResponse returns the message for a result.
func CheckResponse(result testcase.Result, locale i18n.Locale) *judgev1.CheckResponse {
	response := &judgev1.CheckResponse{Verdict: judgev1.Verdict_VERDICT_ACCEPTED, Expected: result.Expected}
	if response.Difference = apireport.Difference(result.Difference); response.Difference != nil {
		response.Verdict = judgev1.Verdict_VERDICT_WRONG_ANSWER
	}
	response.Mistakes, response.Observations = apireport.Findings(result.Findings, locale)
	return response
}

// Generate makes a valid input.
func (h Handlers) Generate(ctx context.Context, request *judgev1.GenerateRequest) (*judgev1.GenerateResponse, error) {
	seed := request.GetSeed()
	if request.Seed == nil {
		seed = testcase.NewSeed()
	}
	c, err := h.Problem.Contest.Generate(seed, testcase.Profile(request.GetProfile()), int(request.GetVariant()))
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &judgev1.GenerateResponse{Input: c.Input(), Output: c.Output(), Seed: seed}, nil
}

// Trace shows a method at work.
func (h Handlers) Trace(ctx context.Context, request *tracev1.TraceRequest) (*tracev1.TraceResponse, error) {
	methods, traces := h.Problem.Methods, h.Problem.Traces
	locale, err := ParseLocale(request.GetLocale())
	if err != nil {
		return nil, err
	}
	number, ok := methods.Number(request.GetMethod())
	if !ok {
		known := strings.Join(methods.Spellings(), ", ")
		return nil, fault.Invalid("the method is %s, but must be one of: %s", fault.Quote(request.GetMethod()), known).In("method")
	}
	index := int(max(number, DefaultMethod)) - 1
	if index >= len(traces) {
		return nil, fault.Invalid("this method has no trace").In("method")
	}
	program, err := h.Problem.File("programs/" + traces[index].Program)
	if err != nil {
		return nil, err
	}
	response, err := traces[index].Trace(ctx, program, text.FromString(ctx, request.GetInput()), locale)
	return response, fault.InField("input", err)
}

// WithSharedCosts adds to a problem's own estimate of a request what is the same for all problems.
func WithSharedCosts(own func(proto.Message) admission.Cost) func(proto.Message) admission.Cost {
	return func(request proto.Message) admission.Cost {
		cost := own(request)
		switch request := request.(type) {
		case *tracev1.TraceRequest:
			// Even a short input may have hundreds of steps, each with its picture.
			cost.Work += min(time.Millisecond+admission.Times(len(request.GetInput()), 100*time.Microsecond), 200*time.Millisecond)
		case *judgev1.CheckRequest:
			// A wrong output is read several times over, and up to 64 KiB of it is searched for the answer.
			size := len(request.GetOutput())
			cost.Work += admission.Times(size, 30*time.Nanosecond) + admission.Times(min(size, 64<<10), 200*time.Nanosecond)
		}
		return cost
	}
}

// ParseLocale reads the locale field of a request.
func ParseLocale(name string) (i18n.Locale, error) {
	locale, ok := i18n.Parse(name)
	if !ok {
		return locale, fault.Invalid("the locale is %s, but must be en or ko", fault.Quote(name)).In("locale")
	}
	return locale, nil
}
