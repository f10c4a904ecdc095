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
	"github.com/trisolver/trisolver/services/judge/folder"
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
	r.Source, err = h.sourceOf(ctx, "", request.GetLanguage(), request.GetFileName(), request.GetSource())
	if err != nil {
		return r, err
	}
	// A folder's validator is a program, which must wait for the submission's turn.
	if !r.Problem.Info().ValidatesAtOnce {
		return r, nil
	}
	return r, readInputs(ctx, request, &r)
}

// sourceOf checks a program. prefix comes before the names of its fields.
func (h *handlers) sourceOf(
	ctx context.Context, prefix, languageName, fileName, text string,
) (*language.Source, error) {
	switch {
	case len(text) > maxSourceBytes:
		return nil, fault.OverLimit(maxSourceBytes, i18n.F("bytes"), "the source is too long").In(prefix + "source")
	case strings.TrimSpace(text) == "" || strings.ContainsRune(text, 0):
		return nil, fault.Invalid("the source is empty, or is not text").In(prefix + "source")
	}
	if err := checkName("fileName", fileName); err != nil {
		return nil, err
	}
	l := language.OfFile(fileName)
	if languageName != "" {
		l, _ = language.Named(languageName)
	}
	if err := h.checkLanguage(ctx, l); err != nil {
		return nil, fault.Invalid("%v", i18n.Of(err)).In(prefix + "language")
	}
	return language.NewSource(cmp.Or(fileName, l.File()), []byte(text), l)
}

// useReference gives a problem the reference of a request, if that has one. Call done once it has been judged.
func (h *handlers) useReference(ctx context.Context, p harness.Problem, given *pb.Reference) (done func(), err error) {
	if given == nil {
		return func() {}, nil
	}
	source, err := h.sourceOf(ctx, "reference.", given.GetLanguage(), "", given.GetSource())
	if err != nil {
		return nil, err
	}
	if done, err = folder.UseReference(p, source); err != nil {
		return nil, fault.Invalid("%v", i18n.Of(err)).In("reference")
	}
	return done, nil
}

func checkName(field, name string) error {
	if len(name) > maxNameBytes || strings.ContainsFunc(name, unicode.IsControl) {
		return fault.Invalid("a name is one line of at most %d bytes", maxNameBytes).In(field)
	}
	return nil
}

// checkLanguage refuses a language that does not work here, or that is nil.
func (h *handlers) checkLanguage(ctx context.Context, l *language.Language) error {
	if l != nil && h.ForOwner {
		_, err := h.Machine.Find(ctx, l)
		return err
	}
	var names []string
	for _, working := range h.languages().GetLanguages() {
		names = append(names, working.GetName())
	}
	if l == nil || !slices.Contains(names, l.Name) {
		return i18n.F("this judge takes only these languages: %s", strings.Join(names, ", "))
	}
	return nil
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
	return clean, inField(field, err)
}

// inField blames a field for what a problem says against its input.
func inField(field string, err error) error {
	if invalid, ok := errors.AsType[*harness.InputError](err); ok {
		return fault.Invalid("%v", *cmp.Or(invalid.ForStudents, &invalid.Reason)).In(field)
	}
	return err
}
