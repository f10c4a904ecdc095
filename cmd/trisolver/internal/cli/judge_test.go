package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestCheckShowsTheDifferenceAndTheMistake(t *testing.T) {
	t.Parallel()
	input := file(t, "2 2 5\nO.\n.O\n")
	want := `Wrong answer. The output first differs at line 1, column 2.

Expected   Actual
  OO         O.  <- here
  OO         .O

Possible mistake: second-5-is-start
  Seconds 5, 9, 13 and so on can have more bombs than the start, since every
  cell that the second blast misses keeps one. At second 5, the cell in row 1,
  column 2 should hold a bomb.

Possible mistake: own-cell-spared
  A bomb clears its own cell as well as its four neighbours. At second 5, the
  cell in row 1, column 2 should hold a bomb.
`
	if got := run(t, "O.\n.O\n", "check", "bomberman", input, "-"); got != (result{status: 1, stdout: want}) {
		t.Errorf("got %+v", got)
	}
	const utf16 = "\xff\xfeO\x00O\x00\r\x00\n\x00O\x00O\x00"
	if got := run(t, "", "check", "16919", input, file(t, utf16), file(t, "OO\nOO")); got != (result{stdout: "Accepted.\n"}) {
		t.Errorf("got %+v", got)
	}
	got := run(t, "\x1b[2J\xff", "check", "bomberman", input, "-")
	if testbed.Contains(t, got.stdout, `\x1b[2J`); got.status != 1 || strings.Contains(got.stdout, "\x1b") {
		t.Errorf("got %+v", got)
	}
	testbed.Contains(t, run(t, "oo\noo", "check", "bomberman", input, "-", "--json").stdout, "VERDICT_WRONG_ANSWER", `"oo"`)

	// A large output is shown around its fault.
	row := strings.Repeat("O", 200) + "\n"
	wide := run(t, strings.Repeat(row, 99)+row[:150]+"x"+row[151:]+strings.Repeat(row, 100), "check", "bomberman", file(t, "200 200 1\n"+strings.Repeat(row, 200)), "-")
	if testbed.Contains(t, wide.stdout, "line 100, column 151", "from line 90", "OxO", "<- here"); len(wide.stdout) > 3000 {
		t.Errorf("it printed %d bytes", len(wide.stdout))
	}
}

func TestGenReportsItsSeedAndWritesSuites(t *testing.T) {
	t.Parallel()
	first := run(t, "", "gen", "16919")
	seed := strings.TrimSpace(strings.TrimPrefix(first.stderr, "seed "))
	if again := run(t, "", "gen", "16919", "--seed", seed); first.stdout == "" || again != (result{stdout: first.stdout}) {
		t.Errorf("seed %q gave %+v", seed, again)
	}

	folder := filepath.Join(t.TempDir(), "test")
	run(t, "", "gen", "chessboard", "--profile", "edge", "--seed", "8", "--count", "3", "--out", folder)
	if files, _ := os.ReadDir(folder); len(files) != 6 {
		t.Fatalf("wrote %v", files)
	}
	name := filepath.Join(folder, "1018-edge-10")
	written, _ := os.ReadFile(name + ".in")
	if run(t, "", "check", "1018", name+".in", name+".out").status != 0 || run(t, "", "gen", "1018", "--profile=edge", "--seed=10").stdout != string(written) {
		t.Errorf("%s is not the case of its seed, with its answer", name)
	}

	if err := os.WriteFile(name+".in", []byte("edited"), 0o600); err != nil {
		t.Fatal(err)
	}
	again := run(t, "", "gen", "chessboard", "--profile", "edge", "--seed", "8", "--count", "3", "--out", folder)
	if kept, _ := os.ReadFile(name + ".in.old-1"); string(kept) != "edited" || strings.Count(again.stderr, ".old-") != 1 {
		t.Errorf("%q was kept, and it says %s", kept, again.stderr)
	}
}
