//go:build examples

package api_test

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestOtherLanguages(t *testing.T) {
	const want = `second 0: O.. ...
second 1: O.. ...
second 2: OOO OOO
second 3: ..O .OO
repaints: 1
least maximum HP: 123455876544000001
INVALID_INPUT at line 2
`
	c := testbed.Built(t).Cluster(t, nil)
	commands := [][]string{
		{cmp.Or(os.Getenv("PYTHON"), "python3"), "../../client/examples/python/main.py",
			c.Addresses["bomberman"], c.Addresses["chessboard"], c.Addresses["dungeon"]},
		{"node", "../../client/examples/node/main.mjs", c.URL},
	}
	for _, command := range commands {
		// The stream breaks after its first frame, and stays away until the gateway has given up on it.
		example := testbed.Launch(t, exec.Command(command[0], command[1:]...))
		example.Out.Await(t, "second 0")
		c.Processes["bomberman"].Kill()
		if command[0] == "node" {
			c.Log.Await(t, "request failed")
		}
		c.Restart(t, "bomberman")
		if example.Exit(t) != 0 || example.Out.String() != want {
			t.Errorf("%s:\n%s%s", command[1], example.Out, example.Log)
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

func TestOtherLanguagesCanGenerateAClientFromOpenAPI3(t *testing.T) {
	const want = "Dragon and Dungeon: 19\nrepaints: 1\nINVALID_INPUT at line 2\n3 frames as application/x-ndjson\n"
	cmd := exec.Command("go", "-C", "../../tools/apiclient", "run", ".", testbed.Serve(t).URL)
	if client := testbed.Launch(t, cmd); client.Exit(t) != 0 || client.Out.String() != want {
		t.Errorf("got %s%s", client.Out, client.Log)
	}
}

func TestOtherLanguagesSkipComments(t *testing.T) {
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, ": still here\n\nid: 0\ndata: {\"second\":\"0\",\"grid\":[\"O\"]}\n\n: still here\n\n")
		fmt.Fprint(w, "event: failure\ndata: {\"message\":\"the end of the script\",\"details\":[]}\n\n")
	}))
	defer gateway.Close()
	got, _ := exec.Command("node", "../../client/examples/node/main.mjs", gateway.URL).CombinedOutput()
	if string(got) != "second 0: O\nthe end of the script\n" {
		t.Errorf("got %s", got)
	}
}

// On Windows, stderr is a macro for a function call. docs/api.md gives this way round it.
func TestOtherLanguagesCanRenameStderrForCpp(t *testing.T) {
	const original, renamed = "string stderr = 9;", `string stderr_text = 9 [json_name = "stderr"];`
	source, err1 := os.ReadFile("../../proto/trisolver/judge/v1/judge.proto")
	manual, err2 := os.ReadFile("../../docs/api.md")
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	testbed.Contains(t, string(manual), renamed)
	windows := testbed.WriteFile(t,
		"#include <cstdio>\n#undef stderr\nFILE *__acrt_iob_func(int);\n#define stderr (__acrt_iob_func(2))\n")
	for field, compiles := range map[string]bool{original: false, renamed: true} {
		folder := t.TempDir()
		err := os.WriteFile(filepath.Join(folder, "judge.proto"), []byte(strings.Replace(string(source), original, field, 1)), 0o600)
		if err != nil {
			t.Fatal(err)
		}
		protoc := exec.Command("protoc", "-I", folder, "-I", "../../proto", "--cpp_out", folder,
			"judge.proto", "trisolver/trace/v1/trace.proto")
		if output, err := protoc.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		output, err := exec.Command("g++", "-fsyntax-only", "-I", folder, "-include", windows, filepath.Join(folder, "judge.pb.cc")).CombinedOutput()
		if (err == nil) != compiles {
			t.Errorf("with %s: %v\n%.500s", field, err, output)
		}
	}
}
