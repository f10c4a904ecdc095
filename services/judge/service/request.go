package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
)

const (
	maxSourceBytes = 256 << 10
	maxNameBytes   = 255
)

// check checks a request, and returns it as the engine takes it.
func (h *handlers) check(ctx context.Context, request *pb.JudgeRequest) (r judge.Request, err error) {
	r = judge.Request{Seed: request.GetSeed(), Thorough: request.GetThorough(), Grade: request.GetGrade()}
	r.HidesTests = !h.ForOwner
	if request.Seed == nil {
		r.Seed = catalog.SeedForJudging(r.Grade)
	}
	if r.Problem, err = h.problemOf(request.GetProblem(), request.GetProblemId()); err != nil {
		return r, err
	}
	if r.Locale, err = problem.ParseLocale(request.GetLocale()); err != nil {
		return r, err
	}
	if err := cmp.Or(checkSource(request.GetSource()), checkName("fileName", request.GetFileName())); err != nil {
		return r, err
	}
	l, err := h.languageOf(ctx, request)
	if err != nil {
		return r, err
	}
	name := cmp.Or(request.GetFileName(), l.File())
	if r.Source, err = language.NewSource(name, []byte(request.GetSource()), l); err != nil {
		return r, err
	}
	// A folder's validator is a program, which must wait for the submission's turn.
	if !r.Problem.Info().ValidatesAtOnce {
		return r, nil
	}
	return r, readInputs(ctx, request, &r)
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
	if l != nil && h.ForOwner {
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
func readInputs(ctx context.Context, request *pb.JudgeRequest, r *judge.Request) (err error) {
	names := request.GetTestNames()
	switch {
	case len(names) > 0 && len(names) != len(request.GetTests()):
		return fault.Invalid("there must be one name for each test").In("testNames")
	case request.GetFirstInput() != "" && r.Grade:
		return fault.Invalid("it cannot be used with grade").In("firstInput")
	case request.GetFirstInput() != "":
		if r.FirstInput, err = validate(ctx, r.Problem, "firstInput", request.GetFirstInput()); err != nil {
			return err
		}
	}
	for i, input := range request.GetTests() {
		name := fmt.Sprintf("tests[%d]", i)
		clean, err := validate(ctx, r.Problem, name, input)
		if len(names) > 0 {
			name = names[i]
		}
		if err := cmp.Or(err, checkName("testNames", name)); err != nil {
			return err
		}
		test := harness.Given(name, clean)
		// The caller sees its own tests. A grading marks the report, so that the caller can keep them from its students.
		test.Hidden = r.Grade && r.Problem.Info().Hides(name)
		r.Tests = append(r.Tests, test)
	}
	return nil
}

// validate returns an input of a request as a program should get it.
func validate(ctx context.Context, p harness.Problem, field, input string) (string, error) {
	clean, err := p.Validate(ctx, input)
	if invalid, ok := errors.AsType[*harness.InputError](err); ok {
		return "", fault.Invalid("%v", invalid.Reason).In(field)
	}
	return clean, err
}
