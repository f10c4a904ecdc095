package folder

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file has the quick checks that a folder must pass before anyone is judged on it.
// verify.go has the thorough ones.

// Prepare builds the programs that every judging needs,
// and checks the folder unless it has passed with the same content.
// A fault is not remembered, since it may have been the machine's.
func (p *Problem) Prepare(ctx context.Context) error {
	_, err := p.contentKey(ctx)
	return err
}

// contentKey is the same for as long as all that decides a verdict is. It prepares the folder first.
func (p *Problem) contentKey(ctx context.Context) (string, error) {
	return p.prepared.Get(func() (string, error) {
		if err := p.checkParts(); err != nil {
			return "", err
		}
		// A second reference is needed only once a program fails.
		helpers := p.helpersWith(p.references[:min(len(p.references), 1)])
		if err := cmp.Or(buildAll(ctx, helpers)...); err != nil {
			return "", err
		}
		key, err := p.hashContent(ctx, helpers)
		if err != nil {
			return "", err
		}
		return key, p.checkUnlessMarked(ctx, key)
	})
}

// checkUnlessMarked leaves an empty file in the cache to say that a content has passed.
func (p *Problem) checkUnlessMarked(ctx context.Context, key string) error {
	mark, hasCache := filepath.Join(p.shared.CheckedDir, key), p.shared.CheckedDir != ""
	if _, err := os.Stat(mark); hasCache && err == nil {
		return nil
	}
	if err := p.checkAnswerFiles(ctx); err != nil {
		return err
	}
	// Making the cases shows that each generator prints a valid input.
	cases, err := p.ownCases(ctx, 1, harness.Quick)
	if err != nil {
		return err
	}
	if err := p.checkGivenPrints(ctx, cases); err != nil {
		return err
	}
	if err := p.checkChecker(ctx, cases); err != nil {
		return err
	}
	if hasCache && os.MkdirAll(p.shared.CheckedDir, 0o700) == nil {
		_ = os.WriteFile(mark, nil, 0o600) // If this fails, the folder is only checked again.
	}
	return nil
}

// helpersWith returns some of the references, and all the programs that make, validate and check.
func (p *Problem) helpersWith(references []*helper) []*helper {
	helpers := slices.Concat([]*helper{p.validator, p.checker}, references, p.allGenerators())
	return slices.DeleteFunc(helpers, func(h *helper) bool { return h == nil })
}

// allGenerators has those of fixed inputs too.
func (p *Problem) allGenerators() []*helper {
	generators := slices.Clone(p.generators)
	for _, t := range p.tests {
		if t.program != nil {
			generators = append(generators, t.program)
		}
	}
	return generators
}

func (p *Problem) hashContent(ctx context.Context, helpers []*helper) (string, error) {
	// checksVersion must be raised when a check is added, so that folders are checked again.
	const checksVersion = 1
	hash := sha256.New()
	fmt.Fprintln(hash, checksVersion, p.limits, p.comparison, p.hasNoInput)
	for _, h := range helpers {
		program, err := h.build(ctx)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, h.name, program.ID())
	}
	for _, t := range p.tests {
		fmt.Fprintln(hash, t.comparison)
		for _, name := range []string{t.name, t.answer} {
			// The checks themselves report a file that cannot be read.
			content, _ := p.readBytes(name)
			fmt.Fprintln(hash, name, sha256.Sum256(content))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16]), nil
}

// checkAnswerFiles holds each answer file to the first reference, and to any other file for the same input.
func (p *Problem) checkAnswerFiles(ctx context.Context) error {
	for _, t := range p.tests {
		if t.answer == "" {
			continue
		}
		if err := p.checkAnswerFile(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

func (p *Problem) checkAnswerFile(ctx context.Context, t test) error {
	input, errInput := p.inputOf(ctx, t)
	answer, errAnswer := p.read(t.answer)
	twins, errTwins := p.testsWith(ctx, input)
	if err := cmp.Or(errInput, errAnswer, errTwins); err != nil {
		return err
	}
	file := claim{t.answer, withLastLineEnd(answer)}
	if len(twins) > 0 && twins[0].name != t.name {
		first, err := p.read(twins[0].answer)
		if err := cmp.Or(err, p.checkAgreement(ctx, input, claim{twins[0].answer, first}, file)); err != nil {
			return err
		}
	}
	if len(p.references) == 0 {
		return nil
	}
	result, err := p.references[0].solve(ctx, input)
	if err != nil {
		return err
	}
	return p.checkAgreement(ctx, input, file, claim{p.references[0].name, result.Output})
}

// ownCases leaves out the inputs that the judge makes.
func (p *Problem) ownCases(ctx context.Context, seed int64, suite harness.Suite) ([]harness.Case, error) {
	cases, err := p.makeCases(ctx, seed, suite)
	own, _ := harness.SplitMade(cases)
	return own, err
}

// eachInput visits the input of every case that has one, until that fails.
func eachInput(ctx context.Context, cases []harness.Case, visit func(input string) error) error {
	for _, c := range cases {
		input, err := c.Input(ctx)
		if err == nil {
			err = visit(input)
		}
		if err != nil && !errors.Is(err, harness.ErrNoInput) {
			return err
		}
	}
	return nil
}

// rubbish has texts that are neither an answer nor an input of nearly any problem.
var rubbish = []string{"", "rubbish -77 ?!\n0.5 x\n\n# 987654321987654321987654321\n"}

// tryRubbish returns what the checker says of an output on the first few cases, unless that is their answer.
func (p *Problem) tryRubbish(
	ctx context.Context, cases []harness.Case, output string,
) (results []runner.Result, err error) {
	const mostCases = 5
	err = eachInput(ctx, cases[:min(len(cases), mostCases)], func(input string) error {
		answer, err := p.Answer(ctx, input)
		if err == nil {
			err = p.checkerTakes(ctx, input, answer)
		}
		if err != nil || answer == output {
			return err
		}
		result, err := p.runChecker(ctx, input, answer, output)
		results = append(results, result)
		return err
	})
	return results, err
}

// checkChecker makes sure that the checker takes answers, and refuses rubbish.
// For some inputs, almost any output is right.
func (p *Problem) checkChecker(ctx context.Context, cases []harness.Case) error {
	if p.checker == nil {
		return nil
	}
	for _, output := range rubbish {
		results, err := p.tryRubbish(ctx, cases, output)
		if err != nil {
			return err
		}
		isNotTaken := func(result runner.Result) bool { return result.Verdict != runner.Accepted }
		if len(results) > 0 && !slices.ContainsFunc(results, isNotTaken) {
			return p.fault(p.checker.name,
				i18n.F("it accepts even the output %s. For a wrong output it must exit with status 1", quote(output)))
		}
	}
	return nil
}
