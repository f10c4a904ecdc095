package gateway

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"strconv"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/admission"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// watch serves a stream as line-delimited JSON, or as Server-Sent Events.
func (g *gateway) watch(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	request, err := watchRequest(r)
	if err != nil {
		g.fail(w, r, err)
		return
	}
	lastEventID := ""
	if accepts(r, "Accept", eventStream) {
		lastEventID = r.Header.Get("Last-Event-ID")
	}
	more, err := resume(request, lastEventID)
	if err != nil {
		g.fail(w, r, err)
		return
	}
	if !more {
		w.WriteHeader(http.StatusNoContent) // This tells a browser not to reconnect.
		return
	}
	relay(g, w, r, stream[*client.Frame]{
		cost: admission.GridStream(request.GetGrid(), request.GetInterval()),
		open: func(ctx context.Context) iter.Seq2[*client.Frame, error] {
			return g.client.Bomberman.Watch(ctx, request.GetGrid(), client.Like(request))
		},
		id:  func(frame *client.Frame) string { return fmt.Sprint(frame.GetSecond()) },
		end: func(last *client.Frame) string { return fmt.Sprintf(`{"lastSecond":"%d"}`, last.GetSecond()) },
	})
}

// watchRequest decodes the body of a POST or the query of a GET.
func watchRequest(r *http.Request) (*bombermanv1.WatchRequest, error) {
	request := new(bombermanv1.WatchRequest)
	if r.Method == http.MethodPost {
		return request, r.Body.(*body).Decode(request)
	}
	return request, decodeQuery(r.URL.RawQuery, request)
}

// resume checks the seconds of a request, and moves it past the one in a
// Last-Event-ID header if there is one. It reports whether any frames are left.
func resume(request *bombermanv1.WatchRequest, lastEventID string) (bool, error) {
	last, err := catalog.LastSecond(request.GetFromSecond(), request.ToSecond)
	if err != nil {
		return false, err
	}
	if lastEventID == "" {
		return true, nil
	}
	seen, err := strconv.ParseInt(lastEventID, 10, 64)
	if err != nil || seen < 0 {
		return false, fault.Invalid("%s is not a second", fault.Quote(lastEventID)).In("Last-Event-ID")
	}
	if seen >= last {
		return false, nil
	}
	request.FromSecond, request.ToSecond = max(request.GetFromSecond(), seen+1), &last
	return true, nil
}
