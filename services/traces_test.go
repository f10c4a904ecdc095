package services_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/tests/testbed"
)

// shows reports whether a step has the answer in it, as its grid or as one of its values.
func shows(step *tracev1.Step, output string) bool {
	answer := strings.Fields(output)
	return slices.Equal(step.GetPicture().GetGrid(), answer) ||
		slices.ContainsFunc(step.GetValues(),
			func(v *tracev1.Value) bool { return v.GetValue() == answer[0] && v.GetName() != "attack" }) ||
		strings.HasSuffix(step.GetNote(), "the answer is "+answer[0]+".")
}

func checkStep(t *testing.T, step *tracev1.Step, program []string) {
	t.Helper()
	picture := step.GetPicture()
	if line := int(step.GetLine()); line < 1 || line > len(program) || program[line-1] == "" {
		t.Fatalf("there is no line for %v", step)
	}
	if !strings.HasSuffix(step.GetNote(), ".") || strings.Contains(step.GetNote(), "%!") || proto.Size(picture) == 0 {
		t.Fatalf("a sentence or a picture is missing from %v", step)
	}
	sameLength := func(a, b string) bool { return len(a) == len(b) }
	for _, layer := range [][]string{picture.GetMarks(), picture.GetDigits()} {
		if layer != nil && !slices.EqualFunc(layer, picture.GetGrid(), sameLength) {
			t.Fatalf("a layer does not fit the grid of %v", step)
		}
	}
	for _, box := range picture.GetBoxes() {
		if int(box.GetRow()+box.GetRows()) > len(picture.GetGrid()) || int(box.GetColumn()+box.GetColumns()) > len(picture.GetGrid()[0]) {
			t.Fatalf("a box is outside the grid of %v", step)
		}
	}
	for _, bar := range picture.GetChart().GetBars() {
		if bar.GetValue() < 0 || bar.GetValue() > picture.GetChart().GetTop() {
			t.Fatalf("a bar is outside the chart of %v", step)
		}
	}
}

func TestEveryTraceEndsInTheAnswer(t *testing.T) {
	t.Parallel()
	system := testbed.Serve(t)
	inEnglish, inKorean := system.Client(t), system.Client(t, client.WithLocale("ko"))
	english := regexp.MustCompile(`[a-z]{2,} [a-z]{2,}|%!`)
	for _, p := range services.All() {
		service, _ := inEnglish.Service(p.Name)
		korean, _ := inKorean.Service(p.Name)
		for _, method := range p.Methods.Spellings()[:len(p.Traces)] {
			t.Run(p.Name+"/"+method, func(t *testing.T) {
				for seed := range int64(40) {
					c := must(service.Generate(t.Context(), client.Seed(seed), client.Profile(judgev1.Profile_PROFILE_TINY)))(t)
					trace := must(service.Trace(t.Context(), c.GetInput(), method))(t)
					program := strings.Split(trace.GetProgram(), "\n")
					for _, step := range trace.GetSteps() {
						checkStep(t, step, program)
					}
					last := trace.GetSteps()[len(trace.GetSteps())-1]
					if trace.GetOutput() != c.GetOutput() || !shows(last, c.GetOutput()) ||
						!strings.Contains(program[last.GetLine()-1], "print(") {
						t.Fatalf("%q gives %q, but its trace ends in %v", c.GetInput(), c.GetOutput(), last)
					}
					for _, step := range must(korean.Trace(t.Context(), c.GetInput(), method))(t).GetSteps() {
						if english.MatchString(step.GetNote() + step.GetPicture().GetChart().GetTitle()) {
							t.Fatalf("there is English in %v", step)
						}
					}
				}
			})
		}
	}
}

func TestATraceThatNobodyCouldFollowIsRefused(t *testing.T) {
	t.Parallel()
	testbed.SkipIfShort(t)
	library := testbed.Serve(t).Client(t)
	for _, test := range []struct{ problem, method, input, want string }{
		{"bomberman", "queue", "40 40 200\n" + strings.Repeat(strings.Repeat(".", 40)+"\n", 40), "the limit is 2000 steps"},
		{"bomberman", "", "1 1601 1\n" + strings.Repeat(".", 1601), "the limit is 1600 cells"},
		{"chessboard", "", "1 1601 1\n" + strings.Repeat("W", 1601), "the limit is 1600 cells"},
		{"chessboard", "", "1 1600 1\n" + strings.Repeat("BW", 800), "the limit is 16777216 bytes"},
		{"dungeon", "", "101 1\n" + strings.Repeat("1 1 1\n", 101), "the limit is 100 rooms"},
		{"dungeon", "queue", "1 1\n1 1 1", "must be one of: greedy, binary-search"},
		{"dungeon", "", "1 1\n1 x 1", "line 2, column 3"},
	} {
		service, _ := library.Service(test.problem)
		_, err := service.Trace(t.Context(), test.input, test.method)
		if refusal := (*client.Error)(nil); !errors.As(err, &refusal) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestTraceTakesAMethodAsSolveSpellsIt(t *testing.T) {
	t.Parallel()
	dungeon := testbed.Serve(t).Client(t).Dungeon
	for name, spelling := range map[string]string{"METHOD_BINARY_SEARCH": "binary-search", "METHOD_UNSPECIFIED": "greedy"} {
		if !proto.Equal(must(dungeon.Trace(t.Context(), "1 2\n1 5 6", name))(t), must(dungeon.Trace(t.Context(), "1 2\n1 5 6", spelling))(t)) {
			t.Errorf("%s is not %s", name, spelling)
		}
	}
}

func TestOnlyABombThatNeverGoesOffIsMarkedAsCleared(t *testing.T) {
	t.Parallel()
	trace := must(testbed.Serve(t).Client(t).Bomberman.Trace(t.Context(), "1 4 3\n.OO.", "queue"))(t)
	var blasts []string
	for _, step := range trace.GetSteps() {
		if marks := strings.Join(step.GetPicture().GetMarks(), ""); strings.Contains(marks, "!") {
			blasts = append(blasts, marks)
		}
	}
	if want := []string{"#!..", ".*!#"}; !slices.Equal(blasts, want) {
		t.Errorf("the blasts are %q, want %q", blasts, want)
	}
}
