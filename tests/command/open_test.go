//go:build linux

package command_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services/judge/sandbox"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestOpenAnswersOnlyItsOwner(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	// This stands in for the browser, and keeps its command line.
	if err := os.WriteFile(folder+"/xdg-open", []byte("#!/bin/sh\necho \"$*\" >\"$0.seen\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(testbed.Built(t).Path("trisolver"), "open", "--locale", "ko", "--no-sandbox")
	cmd.Env = []string{"PATH=" + folder, "XDG_CONFIG_HOME=" + folder, "TRISOLVER_CORS_ORIGINS=*", "TRISOLVER_TOKEN=guessable", "TRISOLVER_METRICS_LISTEN=127.0.0.1:0"}
	opened := testbed.Launch(t, cmd)
	address, token := opened.OpenedAt(t)
	url, _, _ := strings.Cut(address, "/#")
	bearer := "Bearer " + token

	page := testbed.Do(t, "GET", url, "")
	testbed.Contains(t, page.Header.Get("Content-Security-Policy")+page.Header.Get("X-Frame-Options"), "frame-ancestors 'none'", "DENY")
	for _, call := range []string{"POST /v1/judge", "GET /v1/judge/languages", "POST /v1/dungeon/generate", "GET /readyz"} {
		method, path, _ := strings.Cut(call, " ")
		for _, wrong := range []string{"", "Bearer guessable"} {
			testbed.Do(t, method, url+path, "", "Authorization", wrong).Refusal(t, http.StatusUnauthorized, "UNAUTHENTICATED")
		}
		for _, header := range [][]string{{"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}, {"Host", "rebound.example"}} {
			reply := testbed.Do(t, method, url+path, "", append(header, "Authorization", bearer)...)
			if reply.Refusal(t, http.StatusForbidden, "FORBIDDEN"); reply.Header.Get("Access-Control-Allow-Origin") != "" {
				t.Errorf("%s allows another origin", call)
			}
		}
	}
	languages := testbed.Do(t, "GET", url+"/v1/judge/languages", "", "Authorization", bearer, "Origin", url)
	testbed.Contains(t, languages.Body, `"sandboxed":false`, "sudo apt install python3")
	missing := testbed.Do(t, "POST", url+"/v1/judge", `{"problem": 1018, "language": "c", "source": "x"}`, "Authorization", bearer)
	testbed.Contains(t, missing.Refusal(t, http.StatusBadRequest, "INVALID_INPUT"), "To get it: ")
	if count := listeningSockets(t, opened.Process.Pid); count != 1 || len(page.Header.Values("Set-Cookie")) > 0 {
		t.Errorf("it listens on %d ports, and sets the cookies %q", count, page.Header.Values("Set-Cookie"))
	}

	var path []byte
	opened.Eventually(t, "the browser starts", func() bool {
		path, _ = os.ReadFile(folder + "/xdg-open.seen")
		return len(path) > 0
	})
	file := strings.TrimSpace(string(path))
	redirect, errRead := os.ReadFile(file)
	info, errStat := os.Stat(file)
	if errRead != nil || errStat != nil || info.Mode().Perm() != 0o600 || !strings.Contains(string(redirect), "locale=ko&amp;token="+token) {
		t.Errorf("the browser was given %s, with %s", file, redirect)
	}
	opened.Signal(t, os.Interrupt)
	status := opened.Exit(t)
	if _, err := os.Stat(file); err == nil || status != 0 || strings.Contains(opened.Log.String()+file, token) {
		t.Errorf("the token was logged or left behind; exit status %d\n%s", status, opened.Log)
	}
}

// listeningSockets counts the TCP sockets on which a process listens.
func listeningSockets(t *testing.T, pid int) (count int) {
	descriptors, _ := filepath.Glob(fmt.Sprint("/proc/", pid, "/fd/*"))
	table, err := os.ReadFile("/proc/net/tcp")
	if err != nil {
		t.Fatal(err)
	}
	table6, _ := os.ReadFile("/proc/net/tcp6")
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor)
		for line := range strings.Lines(string(table) + string(table6)) {
			const state, inode, listening = 3, 9, "0A"
			if fields := strings.Fields(line); fields[state] == listening && target == "socket:["+fields[inode]+"]" {
				count++
			}
		}
	}
	return count
}

func TestOpenRefusesAnyOtherAddressAndAnyCORS(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--listen=0.0.0.0:0", "--listen=:0", "--listen=[::]:0", "--listen=example.invalid:0", "--cors-origins=*"} {
		if status, output := testbed.RunBinary(t, nil, "", "trisolver", "open", "--no-browser", flag); status != 2 ||
			output != "" {
			t.Errorf("%s: exit status %d, %s", flag, status, output)
		}
	}
}

func TestServeGreetsInKorean(t *testing.T) {
	t.Parallel()
	serve := testbed.Launch(t, exec.Command(testbed.Built(t).Path("trisolver"),
		append([]string{"serve", "--locale=ko"}, testbed.AnyPorts()...)...))
	serve.Log.Await(t, "브라우저에서 http://")
}

func TestOpenKeepsItsPortAndLeavesItOnlyForOneStart(t *testing.T) {
	t.Parallel()
	settings := t.TempDir()
	start := func() (*testbed.Process, string) {
		cmd := exec.Command(testbed.Built(t).Path("trisolver"), "open", "--no-browser")
		cmd.Env = []string{"XDG_CONFIG_HOME=" + settings}
		opened := testbed.Launch(t, cmd)
		address, token := opened.OpenedAt(t)
		url, _, _ := strings.Cut(address, "/#")
		languages := testbed.Do(t, "GET", url+"/v1/judge/languages", "", "Authorization", "Bearer "+token)
		testbed.Contains(t, languages.Body, fmt.Sprintf(`"sandboxed":%t`, sandbox.Check() == nil))
		return opened, url
	}
	first, usual := start()
	if strings.Contains(first.Out.String(), "is taken") {
		t.Skip("another program has the port that was picked")
	}
	second, other := start()
	testbed.Contains(t, second.Out.String(), usual+", is in use")
	first.Kill()
	if _, again := start(); again != usual || other == usual {
		t.Errorf("it was at %s, then at %s, and then at %s", usual, other, again)
	}
}

func TestOpenRemembersItsLastCollectionAndStartsWithoutOneThatIsGone(t *testing.T) {
	t.Parallel()
	settings, zip := t.TempDir(), testbed.Zip(t, map[string]string{"set/maze/1.in": "1"})
	for _, start := range []struct {
		args, says string
		hasMaze    bool
	}{
		{zip, "", true},
		{"open", zip, true},
		{"open --problems=", "", false},
		{"open", "", false},
		{"open --problems " + zip, "", true},
		{"open", "from last time are left out", false},
	} {
		if strings.Contains(start.says, "left out") {
			_ = os.Remove(zip)
		}
		args := strings.Fields(start.args + " --no-browser --no-sandbox")
		cmd := exec.Command(testbed.Built(t).Path("trisolver"), args...)
		cmd.Env = []string{"XDG_CONFIG_HOME=" + settings}
		opened := testbed.Launch(t, cmd)
		if problems := problemsOf(t, opened); strings.Contains(problems, "maze") != start.hasMaze {
			t.Errorf("%s has %s", start.args, problems)
		}
		opened.Kill()
		testbed.Contains(t, opened.Log.String(), start.says)
	}
}

// problemsOf returns the list of problems that `trisolver open` has.
func problemsOf(t *testing.T, opened *testbed.Process) string {
	address, token := opened.OpenedAt(t)
	url, _, _ := strings.Cut(address, "/#")
	// Each start has the same port, and Wine may keep open a connection to one that was killed.
	http.DefaultClient.CloseIdleConnections()
	return testbed.Do(t, "GET", url+"/v1/judge/problems", "", "Authorization", "Bearer "+token).Body
}

func TestOpenLeavesNoTokenBehindAfterAnError(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", testbed.AnyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	temporary := t.TempDir()
	status, _ := testbed.RunBinary(t, []string{"TMPDIR=" + temporary, "PATH="}, "", "trisolver", "open", "--listen",
		taken.Addr().String())
	if left, _ := os.ReadDir(temporary); status != 3 || len(left) > 0 {
		t.Errorf("exit status %d, leaving %v", status, left)
	}
}
