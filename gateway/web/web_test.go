package web_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestPagesAreServedUnderAStrictPolicy(t *testing.T) {
	t.Parallel()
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
}

func TestAPageIsCompressedAheadUnderATagOfItsOwn(t *testing.T) {
	t.Parallel()
	url := testbed.Serve(t).URL + "/assets/main.js"
	plain := testbed.Do(t, http.MethodGet, url, "", "Accept-Encoding", "gzip;q=0")
	packed := testbed.Do(t, http.MethodGet, url, "", "Accept-Encoding", "br, gzip")
	if got := packed.Header.Get("Content-Encoding"); got != "gzip" {
		t.Errorf("the encoding is %q", got)
	}
	// The tag is a hash of what is sent, which a file compressed on its way out could not have.
	if got, want := packed.Header.Get("ETag"), fmt.Sprintf(`"%.12x"`, sha256.Sum256([]byte(packed.Body))); got != want {
		t.Errorf("the tag is %s, want %s", got, want)
	}
	if got := plain.Header.Get("Vary"); got != "Accept-Encoding" {
		t.Errorf("it varies by %q", got)
	}
	if unpackedByGo := testbed.Do(t, http.MethodGet, url, ""); unpackedByGo.Body != plain.Body {
		t.Error("the two forms differ")
	}
	part := testbed.Do(t, http.MethodGet, url, "", "Accept-Encoding", "gzip", "Range", "bytes=0-5")
	if part.Body != plain.Body[:6] {
		t.Errorf("the first bytes are %q", part.Body)
	}
}

func TestAnUnchangedFileIsNotSentAgain(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	seen := map[string]bool{}
	for _, path := range []string{"/", "/assets/main.js", "/docs/", "/docs/swagger-ui-bundle.js", "/openapi.json"} {
		tag := testbed.Do(t, http.MethodGet, s.URL+path, "").Header.Get("ETag")
		same := testbed.Do(t, http.MethodGet, s.URL+path, "", "If-None-Match", tag)
		stale := testbed.Do(t, http.MethodGet, s.URL+path, "", "If-None-Match", `"older"`)
		if seen[tag] || same.Status != http.StatusNotModified || stale.Status != http.StatusOK {
			t.Errorf("%s has the tag %s, and gives %d and %d", path, tag, same.Status, stale.Status)
		}
		seen[tag] = true
	}
}
