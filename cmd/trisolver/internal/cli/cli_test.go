package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/cli"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/tests/testbed"
)

type result struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, stdin string, args ...string) result {
	var stdout, stderr testbed.Log
	cmd := cli.Command()
	cmd.SetArgs(args)
	cmd.SetIn(strings.NewReader(stdin))
	cmd.SetOut(&stdout)
	cmd.SetErr(&stderr)
	cmd.SetContext(t.Context())
	return result{command.Run(cmd), stdout.String(), stderr.String()}
}

func file(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const (
	grid  = "1 3 3\nO..\n"
	board = "3 4 3\nBBWB\nBWBB\nWBWB\n"
	rooms = "3 2\n1 5 6\n2 1 99\n1 4 10\n"
)

func TestOutputIsTheSameHereAndFromAService(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	for _, test := range []struct{ service, args, input, want string }{
		{"bomberman", "solve bomberman", grid, "..O\n"},
		{"bomberman", "solve 16919 - --method timers", grid, "..O\n"},
		{"bomberman", "solve 16918 --explain", "1 3 8\nO..\n", `Second 8: every empty cell gets a bomb (3 bombs)
Everything repeats every four seconds, so this is the same as second 4.

Grid   Fuses
OOO    331

A fuse is the number of seconds until a bomb goes off. A neighbour's blast may clear the bomb before that.
`},
		{"bomberman", "watch --from 2 --interval 0s", grid, `Second 2: every empty cell gets a bomb (3 bombs)
OOO

Second 3: the bombs from second 0 go off (1 bomb left)
..O

`},
		{"chessboard", "solve 25682 --method brute-force", board, "1\n"},
		{"chessboard", "solve chessboard --explain", board, `Repaint 1 cell.
The best 3×3 window starts at row 1, column 1, with a white corner.

B*B W b
B W B b
W B W b

Capitals are the window, and * marks a cell to repaint.
`},
		{"dungeon", "solve 16434", rooms, "13\n"},
		{"dungeon", "solve dungeon --method binary-search --explain", rooms, `The hero needs a maximum HP of 13.
With only 12, the hero would die in room 3.

   Room     Kind  a   h  Blows  Change  HP  Attack
  start                                 13       2
      1  monster  5   6      3     -10   3       2
      2   potion  1  99            +10  13       3
      3  monster  4  10      4     -12   1       3  <- critical
`},
	} {
		for _, where := range [][]string{nil, {"--addr", s.Addresses[test.service]}} {
			if got := run(t, test.input, append(strings.Fields(test.args), where...)...); got != (result{stdout: test.want}) {
				t.Errorf("%s %v: status %d, %s\n%s", test.args, where, got.status, got.stderr, got.stdout)
			}
		}
	}
}

func TestJSONIsWhatRESTGives(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	for _, test := range []struct{ problem, input, request string }{
		{"bomberman", "2 3 3\nO..\n...\n", `{"grid":["O..","..."],"second":3`},
		{"chessboard", "1 1 1\nW", `{"board":["W"],"size":1`},
		{"dungeon", "1 1\n1 5 3", `{"attack":1,"rooms":[{"kind":1,"attack":5,"health":3}]`},
	} {
		for _, explain := range []string{"false", "true"} {
			got := run(t, "", "solve", test.problem, file(t, test.input), "--json", "--explain="+explain)
			want := testbed.Do(t, "POST", s.URL+"/v1/"+test.problem+"/solve", test.request+`,"explain":`+explain+"}").Body
			if strings.ReplaceAll(got.stdout, " ", "") != strings.ReplaceAll(want, " ", "") { // protojson varies its spaces
				t.Errorf("got %+v, want %s", got, want)
			}
		}
	}
	var seconds string
	for line := range strings.Lines(run(t, grid, "watch", "--json", "--interval=0s", "--to=4").stdout) {
		var frame struct{ Second string }
		if err := json.Unmarshal([]byte(line), &frame); err != nil {
			t.Fatal(err)
		}
		seconds += frame.Second
	}
	if seconds != "01234" {
		t.Errorf("watch gave seconds %s", seconds)
	}
}

func TestFailuresAndTheirExitStatus(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	guarded := testbed.Serve(t, "--token-file", file(t, "secret"))
	bad, nowhere := file(t, "1 2 3\n.X\n"), testbed.Unused(t)
	for _, test := range []struct {
		args, input string
		status      int
		want        string
	}{
		{"solve bomberman " + bad, "", 2, bad + ": line 2, column 2: unknown cell 'X'"},
		{"solve 1018", board, 2, `standard input: line 1, column 5: expected "N M"`},
		{"solve bomberman missing.txt", "", 2, "missing.txt"},
		{"solve bomberman .", "", 2, "read ."},
		{"solve sudoku", "", 2, `unknown problem "sudoku"`},
		{"solve", "", 2, "Usage: trisolver solve PROBLEM"},
		{"slove", "", 2, "Did you mean this?"},
		{"solve dungeon --fast", "", 2, "unknown flag"},
		{"solve dungeon --method queue", rooms, 2, "greedy, binary-search"},
		{"solve dungeon --addr nowhere", rooms, 2, "HOST:PORT"},
		{"solve dungeon --tls", rooms, 2, "need --addr"},
		{"solve bomberman --method queue --addr " + s.Addresses["bomberman"], "1 1 201\n.", 2, "the limit is 200"},
		{"solve dungeon --addr " + nowhere, rooms, 3, "the dungeon service is unavailable"},
		{"solve dungeon --addr " + s.Addresses["bomberman"], rooms, 3, "is that the address of the dungeon service?"},
		{"solve dungeon --addr " + s.Addresses["gateway"], rooms, 3, "not the gateway's"},
		{"solve dungeon --addr " + guarded.Addresses["dungeon"], rooms, 3, "--token-file"},
		{"solve dungeon --timeout 0s --addr " + nowhere, rooms, 2, "--timeout must be"},
		{"gen dungeon --count 2", "", 2, "--count needs --out"},
		{"gen dungeon --profile huge", "", 2, "random, tiny, edge, largest"},
		{"check bomberman " + bad + " -", "", 2, bad + ": line 2, column 2"},
		{"check dungeon - -", rooms, 2, "only one of the files"},
		{"check dungeon - " + file(t, "13") + " " + file(t, "14"), rooms, 2, `line 1, column 2: the expected output is itself wrong: it has "14" for "13"`},
		{"judge dungeon python3 main.py", "", 2, "then --, then the command"},
		{"judge dungeon missing.cpp", "", 2, `there is no file "missing.cpp"`},
		{"judge dungeon " + bad, "", 2, "names no language"},
		{"judge dungeon " + bad + " --language cobol", "", 2, "must be one of: c, c++, python"},
		{"judge dungeon -- main.cpp", "", 2, "trisolver judge dungeon main.cpp"},
		{"judge dungeon --time-limit soon -- true", "", 2, "a number of seconds"},
		{"judge dungeon --time-limit 0 -- true", "", 2, "must be more than 0s"},
		{"judge dungeon --memory-limit 0 -- true", "", 2, "--memory-limit"},
		{"judge dungeon --jobs 0 -- true", "", 2, "--jobs"},
		{"judge dungeon -- ./no-such-program", "", 2, "cannot run the program"},
		{"watch", "1 1 1000000000\n.", 2, "--from and --to"},
		{"watch --interval 2m", grid, 2, "the limit is 60 seconds"},
		{"serve --bomberman " + s.Addresses["bomberman"], "", 3, "the port is already in use; stop what is using it, or choose another with --bomberman"},
		{"serve --bomberman 50051", "", 2, "must be HOST:PORT"},
		{"serve --log-level loud", "", 2, "--log-level"},
		{"serve --tls-cert only.pem", "", 2, "both a certificate file and its key"},
		{"serve --token-file " + file(t, "\n"), "", 2, "must hold one word"},
	} {
		if isRetried := test.status == 3; isRetried && testing.Short() {
			continue
		}
		got := run(t, test.input, strings.Fields(test.args)...)
		testbed.Contains(t, got.stderr, test.want)
		if got.status != test.status {
			t.Errorf("%s: the exit status is %d, want %d", test.args, got.status, test.status)
		}
		if got.stdout != "" {
			t.Errorf("%s: it prints %q", test.args, got.stdout)
		}
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	t.Parallel()
	for _, command := range cli.Command().Commands() {
		testbed.Contains(t, run(t, "", command.Name(), "--help").stdout, "Examples:", "trisolver "+command.Name())
	}
	testbed.Contains(t, run(t, "", "--version").stdout, "trisolver version ")
	testbed.Contains(t, run(t, "", "__complete", "solve", "").stdout, "dungeon\n", "25682\tchessboard")
	testbed.Contains(t, run(t, "", "__complete", "solve", "1018", "--method", "").stdout, "sliding-sums\nbrute-force\n")
}
