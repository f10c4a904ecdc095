//go:build examples

package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"testing"

	"github.com/trisolver/trisolver/internal/testbed"
)

func TestOtherLanguages(t *testing.T) {
	const want = `second 0: O.. ...
second 1: O.. ...
second 2: OOO OOO
second 3: ..O .OO
repaints: 1
least maximum HP: 123455876544000001
`
	c := binaries(t).Cluster(t, nil)
	commands := [][]string{
		{cmp.Or(os.Getenv("PYTHON"), "python3"), "../../client/examples/python/main.py", c.Addresses["bomberman"], c.Addresses["chessboard"], c.Addresses["dungeon"]},
		{"node", "../../client/examples/node/main.mjs", c.URL},
	}
	for _, command := range commands {
		if got, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("%s: %v\n%s", command[1], err, got)
		}
	}
	c.Processes["chessboard"].Kill()
	for _, command := range commands {
		got, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		if testbed.Contains(t, string(got), "chessboard"); err == nil {
			t.Errorf("%s did not fail with a service down", command[1])
		}
	}
}
