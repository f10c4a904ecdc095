package testbed

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

// Reply is a whole HTTP response.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Open sends a request and returns the response unread. headers are names and values in turn.
func Open(t testing.TB, method, url, body string, headers ...string) *http.Response {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d sends
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

// Do sends a request and reads the whole response.
func Do(t testing.TB, method, url, body string, headers ...string) Reply {
	t.Helper()
	response := Open(t, method, url, body, headers...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return Reply{response.StatusCode, response.Header, string(text)}
}

// Refusal fails the test unless the reply is an error of the API's shape with
// this status and reason, and returns its message.
func (r Reply) Refusal(t testing.TB, status int, reason string) string {
	t.Helper()
	var refusal struct {
		Code    int
		Message string
		Details []struct{ Reason string }
	}
	err := json.Unmarshal([]byte(r.Body), &refusal)
	if err != nil || r.Status != status || refusal.Code == 0 || len(refusal.Details) == 0 || refusal.Details[0].Reason != reason {
		t.Fatalf("want %d %s, got %d %.500s", status, reason, r.Status, r.Body)
	}
	if kind := r.Header.Get("Content-Type"); kind != "application/json" {
		t.Errorf("the error's content type is %q", kind)
	}
	return refusal.Message
}

// Unavailable checks that the reply is a 503 that names a service and says when to try again. It returns the message.
func (r Reply) Unavailable(t testing.TB, service string) string {
	t.Helper()
	Contains(t, r.Body, `"service":"`+service+`"`)
	if wait := r.Header.Get("Retry-After"); wait != "1" {
		t.Errorf("Retry-After is %q, want 1", wait)
	}
	return r.Refusal(t, http.StatusServiceUnavailable, "UNAVAILABLE")
}
