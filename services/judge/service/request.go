package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
)

const (
	maxSourceBytes = 256 << 10
	maxNameBytes   = 255
)

// options checks a request, and returns how it is to be judged.
func (h *handlers) options(ctx context.Context, request *pb.JudgeRequest) (o judge.Options, err error) {
	o = judge.Options{
		Number:     int(request.GetProblem()),
		Seed:       request.GetSeed(),
		Thorough:   request.GetThorough(),
		Grade:      request.GetGrade(),
		Machine:    h.machine,
		ShrinkTime: min(judge.DefaultShrinkTime, h.MaxTime/3),
	}
	if request.Seed == nil {
		o.Seed = catalog.SeedForJudging(o.Grade)
	}
	var numbers []int
	for _, p := range h.problems {
		numbers = append(numbers, p.Contest.Numbers...)
		if slices.Contains(p.Contest.Numbers, o.Number) {
			o.Problem = p.Contest
		}
	}
	if !slices.Contains(numbers, o.Number) {
		return o, fault.Invalid("%d is not one of the problems, which are %v", o.Number, numbers).In("problem")
	}
	if o.Locale, err = problem.ParseLocale(request.GetLocale()); err != nil {
		return o, err
	}
	if err := cmp.Or(checkSource(request.GetSource()), checkName("fileName", request.GetFileName())); err != nil {
		return o, err
	}
	if o.Language, err = h.languageOf(ctx, request); err != nil {
		return o, err
	}
	return o, readInputs(ctx, request, &o)
}

func checkSource(source string) error {
	switch {
	case len(source) > maxSourceBytes:
		return fault.OverLimit(maxSourceBytes, i18n.F("bytes"), "the source is too long").In("source")
	case strings.TrimSpace(source) == "" || strings.ContainsRune(source, 0):
		return fault.Invalid("the source is empty, or is not text").In("source")
	}
	return nil
}

func checkName(field, name string) error {
	if len(name) > maxNameBytes || strings.ContainsFunc(name, unicode.IsControl) {
		return fault.Invalid("a name is one line of at most %d bytes", maxNameBytes).In(field)
	}
	return nil
}

func (h *handlers) languageOf(ctx context.Context, request *pb.JudgeRequest) (*language.Language, error) {
	l := language.OfFile(request.GetFileName())
	if request.GetLanguage() != "" {
		l, _ = language.Named(request.GetLanguage())
	}
	// With no sandbox the caller owns the machine, and so is told what to install.
	if l != nil && !h.Sandboxed {
		if _, err := h.machine.Find(ctx, l); err != nil {
			return nil, fault.Invalid("%v", i18n.Of(err)).In("language")
		}
		return l, nil
	}
	var names []string
	for _, working := range h.languages().GetLanguages() {
		names = append(names, working.GetName())
	}
	if l == nil || !slices.Contains(names, l.Name) {
		return nil, fault.Invalid("this judge takes only these languages: %s", strings.Join(names, ", ")).In("language")
	}
	return l, nil
}

// readInputs adds the inputs that a request brings.
func readInputs(ctx context.Context, request *pb.JudgeRequest, o *judge.Options) (err error) {
	read := func(field, input string) (testcase.Case, error) {
		c, err := o.Problem.Read(text.FromString(ctx, input), o.Number)
		if err == nil {
			err = c.CheckLimits(o.Number)
		}
		if err != nil && ctx.Err() == nil {
			return nil, fault.Invalid("%v", i18n.Of(err)).In(field)
		}
		return c, err
	}
	names := request.GetTestNames()
	switch {
	case len(names) > 0 && len(names) != len(request.GetTests()):
		return fault.Invalid("there must be one name for each test").In("testNames")
	case request.GetFirstInput() != "" && o.Grade:
		return fault.Invalid("it cannot be used with grade").In("firstInput")
	case request.GetFirstInput() != "":
		if o.First, err = read("firstInput", request.GetFirstInput()); err != nil {
			return err
		}
	}
	for i, input := range request.GetTests() {
		name := fmt.Sprintf("tests[%d]", i)
		c, err := read(name, input)
		if len(names) > 0 {
			name = names[i]
		}
		if err := cmp.Or(err, checkName("testNames", name)); err != nil {
			return err
		}
		o.Tests = append(o.Tests, testcase.Given(name, c))
	}
	return nil
}
