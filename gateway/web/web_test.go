package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/judge"
	"github.com/trisolver/trisolver/internal/testbed"
	bomberman "github.com/trisolver/trisolver/services/bomberman/coach"
	chessboard "github.com/trisolver/trisolver/services/chessboard/coach"
	dungeon "github.com/trisolver/trisolver/services/dungeon/coach"
)

func TestPagesAreServedUnderAStrictPolicy(t *testing.T) {
	s := testbed.Serve(t)
	for path, kind := range map[string]string{
		"/": "text/html", "/assets/main.js": "text/javascript", "/assets/style.css": "text/css",
		"/docs": "text/html", "/docs/": "text/html", "/docs/swagger-ui-bundle.js": "text/javascript",
	} {
		reply := testbed.Do(t, http.MethodGet, s.URL+path, "")
		policy := reply.Header.Get("Content-Security-Policy")
		if reply.Status != http.StatusOK || !strings.HasPrefix(reply.Header.Get("Content-Type"), kind) ||
			!strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: got %d with %v", path, reply.Status, reply.Header)
		}
	}
	testbed.Do(t, http.MethodGet, s.URL+"/assets/", "").Refusal(t, http.StatusNotFound, "NOT_FOUND")
	testbed.Do(t, http.MethodPost, s.URL+"/", "").Refusal(t, http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED")

	korean := testbed.Do(t, http.MethodGet, s.URL+"/assets/strings.js", "").Body
	for _, problem := range []judge.Problem{bomberman.Problem(), chessboard.Problem(), dungeon.Problem()} {
		c, _ := problem.Generate(0, judge.Tiny, 0)
		for _, guess := range c.Guesses() {
			testbed.Contains(t, korean, "'"+guess.ID+"': ")
		}
	}
}
