package export_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
)

// findPython goes past a version manager's shim, which is slow to start.
var findPython = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
})

func python(t *testing.T, args ...string) *exec.Cmd {
	if testing.Short() {
		t.Skip("it starts Python")
	}
	path, err := findPython()
	if err != nil {
		t.Skip("there is no python3:", err)
	}
	return exec.CommandContext(t.Context(), string(path), args...)
}

// expectStatus runs a package's validator on each input.
func expectStatus(t *testing.T, e exported, inputs []export.File, want string) {
	t.Helper()
	folder := t.TempDir()
	if err := export.Write(folder, slices.Concat(inputs, e.matching("input_validators/*"))); err != nil {
		t.Fatal(err)
	}
	var paths strings.Builder
	for _, input := range inputs {
		fmt.Fprintln(&paths, filepath.Join(folder, input.Path))
	}
	cmd := python(t, "testdata/validate_each.py", filepath.Join(folder, "input_validators", "validate.py"))
	cmd.Stdin = strings.NewReader(paths.String())
	var reasons strings.Builder
	cmd.Stderr = &reasons
	output, err := cmd.Output()
	statuses := strings.Fields(string(output))
	if err != nil || len(statuses) != len(inputs) || len(inputs) == 0 {
		t.Fatalf("%d inputs got %d statuses: %v\n%s", len(inputs), len(statuses), err, &reasons)
	}
	for i, status := range statuses {
		if status != want {
			t.Errorf("exit status %s for %s, which begins %.60q", status, inputs[i].Path, inputs[i].Content)
		}
	}
}

func TestAValidatorAcceptsAllItsData(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) { expectStatus(t, e, e.matching("data/*/*.in"), "42") })
}

// grid is an input whose cells are all alike.
func grid(rows, cols int, restOfHeader, cell string) string {
	return fmt.Sprintf("%d %d%s\n", rows, cols, restOfHeader) + strings.Repeat(strings.Repeat(cell, cols)+"\n", rows)
}

// outsideTheRules has inputs that are well laid out, but each break one rule of their number.
var outsideTheRules = map[int][]string{
	16918: {
		grid(201, 1, " 1", "O"), grid(1, 201, " 1", "O"), grid(0, 1, " 1", "O"), grid(1, 0, " 1", "O"),
		grid(1, 1, " 0", "O"), grid(1, 1, " 201", "O"), grid(1, 1, " 1", "o"), grid(1, 1, " 1", "0"), grid(1, 1, " 1", "OO"),
	},
	16919: {grid(201, 1, " 1", "O"), grid(1, 201, " 1", "O"), grid(1, 1, " 0", "O"), grid(1, 1, " 1000000001", "O")},
	1018: {
		grid(7, 8, "", "B"), grid(8, 7, "", "B"), grid(51, 8, "", "B"), grid(8, 51, "", "B"), grid(8, 8, " 8", "B"), grid(8, 8, "", "b"),
	},
	25682: {
		grid(2001, 1, " 1", "W"), grid(1, 2001, " 1", "W"), grid(2, 3, " 3", "W"), grid(3, 2, " 3", "W"),
		grid(1, 1, " 0", "W"), grid(8, 8, "", "W"), grid(1, 1, " 1", "."),
	},
	16434: {
		"0 1\n", "123457 1\n" + strings.Repeat("1 1 1\n", 123457), "1 0\n1 1 1\n", "1 1000001\n1 1 1\n",
		"2 1\n0 1 1\n1 1 1\n", "2 1\n3 1 1\n1 1 1\n", "1 1\n2 1 1\n", "1 1\n1 1\n", "1 1\n1 1 1 1\n",
		"1 1\n1 0 1\n", "1 1\n1 1000001 1\n", "1 1\n1 1 0\n", "1 1\n1 1 1000001\n",
	},
}

func TestAValidatorRefusesBrokenInputs(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		good := e.matching("data/sample/*.in")[0].Content
		unfinished := strings.TrimSuffix(good, "\n")
		lastLine := good[strings.LastIndex(unfinished, "\n")+1:]
		badlyLaidOut := []string{
			"", "\xff\x00\n", unfinished, unfinished + " \n", good[:len(good)-3] + "\n",
			good + "\n", good + "x", good + lastLine, strings.TrimSuffix(good, lastLine),
			"\n" + good, " " + good, "0" + good, "+" + good, "-" + good, "\ufeff" + good, strings.Repeat("9", 5000) + good,
			strings.ReplaceAll(good, "\n", "\r\n"), strings.Replace(good, " ", "  ", 1), strings.Replace(good, " ", "\t", 1),
		}
		var inputs []export.File
		for i, input := range slices.Concat(badlyLaidOut, outsideTheRules[e.number]) {
			inputs = append(inputs, export.File{Path: fmt.Sprint(i, ".in"), Content: input})
		}
		expectStatus(t, e, inputs, "43")
	})
}

func TestTheAcceptedSolutionsAnswerTheSamples(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		for _, solution := range e.matching("submissions/accepted/*") {
			for _, input := range e.matching("data/sample/*.in") {
				cmd := python(t, "-c", solution.Content)
				cmd.Stdin = strings.NewReader(input.Content)
				output, err := cmd.Output()
				if err != nil || !slices.Equal(strings.Fields(string(output)), strings.Fields(e.answer(input))) {
					t.Errorf("%s prints %q for %s: %v", solution.Path, output, input.Path, err)
				}
			}
		}
	})
}
