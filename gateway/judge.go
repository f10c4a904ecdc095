package gateway

import (
	"context"
	"iter"
	"net/http"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/serving/admission"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// judge and run serve the judge's two streams, in the same forms as watch.
func (g *gateway) judge(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	relayJudging(g, w, r, new(judgev1.JudgeRequest), g.client.Judge.Judge)
}

func (g *gateway) run(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	relayJudging(g, w, r, new(judgev1.RunRequest), g.client.Judge.Run)
}

type judgeUpdates = iter.Seq2[*judgev1.JudgeResponse, error]

func relayJudging[R proto.Message](
	g *gateway, w http.ResponseWriter, r *http.Request, request R, call func(context.Context, R) judgeUpdates,
) {
	if err := r.Body.(*body).Decode(request); err != nil {
		g.fail(w, r, err)
		return
	}
	relay(g, w, r, stream[*judgev1.JudgeResponse]{
		cost: admission.HeldRequest(proto.Size(request)),
		open: func(ctx context.Context) judgeUpdates { return call(ctx, request) },
		id:   func(*judgev1.JudgeResponse) string { return "" },
		end:  func(*judgev1.JudgeResponse) string { return "{}" },
	})
}
