package api_test

import (
	"bufio"
	"net/http"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/tests/testbed"
)

// Not parallel: it looks at every goroutine of the process.
func TestACancelledStreamLeavesNoGoroutine(t *testing.T) {
	testbed.SkipIfShort(t)
	s := testbed.Serve(t)
	c := s.Client(t)
	leave := func(interval time.Duration) {
		for _, err := range c.Bomberman.Watch(t.Context(), []string{"O"}, client.Every(interval)) {
			if err != nil {
				t.Fatal(err)
			}
			break
		}
		response := testbed.Open(t, http.MethodGet, s.URL+"/v1/bomberman/watch?grid=O&interval="+interval.String(), "")
		if _, err := bufio.NewReader(response.Body).ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
	}
	// Connect first, so that the goroutines of the connections are not counted.
	if _, err := c.Bomberman.Serving(t.Context()); err != nil || testbed.Do(t, http.MethodGet, s.URL+"/readyz", "").Status != http.StatusOK {
		t.Fatal("not ready", err)
	}
	before := goleak.IgnoreCurrent()
	for range 40 { // more streams than the server has standing workers
		leave(time.Minute)
		leave(0)
	}
	testbed.Eventually(t, "the goroutines end", func() bool { return goleak.Find(before) == nil })
}
