//go:build browser

package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestTheManualsEventSourceRecipeSurvivesABreakAndA503(t *testing.T) {
	manual, err := os.ReadFile("../../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```js\n(.*?)```").FindSubmatch(manual)[1]
	gateway, _ := url.Parse(testbed.Serve(t).URL)
	var streams atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/watch") {
			switch streams.Add(1) {
			case 1:
				r.URL.RawQuery = strings.Replace(r.URL.RawQuery, "toSecond=5", "toSecond=2", 1) // It ends too soon.
			case 2:
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
		}
		httputil.NewSingleHostReverseProxy(gateway).ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)

	p := open(t, proxy.URL+"/healthz", "en", "503", "404")
	p.eval(`(0, eval)(%s)`, string(recipe)+"; var seen = []; watch('grid=O&interval=0s', 0, 5, frame => seen.push(frame.second))")
	testbed.Eventually(t, "the last frame comes", func() bool { return strings.Contains(p.eval("seen"), "5") })
	if got := p.eval("seen"); got != "0,1,2,3,4,5" || streams.Load() != 3 {
		t.Errorf("got %s in %d streams", got, streams.Load())
	}
}
