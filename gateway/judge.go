package gateway

import (
	"context"
	"iter"
	"net/http"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/serving/admission"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// judge serves the judge's stream, in the same forms as watch.
func (g *gateway) judge(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	request := new(judgev1.JudgeRequest)
	if err := r.Body.(*body).Decode(request); err != nil {
		g.fail(w, r, err)
		return
	}
	relay(g, w, r, stream[*judgev1.JudgeResponse]{
		cost: admission.HeldRequest(proto.Size(request)),
		open: func(ctx context.Context) iter.Seq2[*judgev1.JudgeResponse, error] {
			return g.client.Judge.Judge(ctx, request)
		},
		id:  func(*judgev1.JudgeResponse) string { return "" },
		end: func(*judgev1.JudgeResponse) string { return "{}" },
	})
}
