package gateway

import (
	"context"
	"fmt"
	"iter"
	"net/http"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/serving/admission"
)

// watch serves a stream as line-delimited JSON, or as Server-Sent Events.
func (g *gateway) watch(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	request, err := watchRequest(r)
	if err != nil {
		g.fail(w, r, err)
		return
	}
	lastEventID := ""
	if accepts(r, eventStream) {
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
