package rpcserver

import (
	"context"
	"strings"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/grpctransport"
)

// call is the state of one RPC. The first interceptor puts it in the context.
type call struct {
	reservation *admission.Reservation
	// own is false for the standard services, which are health and reflection.
	own       bool
	sendQueue *grpctransport.SendQueue
	// aborted is why the server ended the call early, if it did.
	aborted atomic.Pointer[fault.Error]
}

type callKey struct{}

func (s *server) begin(ctx context.Context, fullMethod string) (context.Context, *call) {
	c := &call{sendQueue: grpctransport.NewSendQueue()}
	switch {
	case isHealth(fullMethod):
		c.reservation = s.healthBudget.Reserve()
	case strings.HasPrefix(fullMethod, "/grpc.reflection."):
		c.reservation = s.reflectionBudget.Reserve()
	default:
		c.reservation = s.budget.Reserve()
		c.own = true
	}
	return context.WithValue(ctx, callKey{}, c), c
}

func callOf(ctx context.Context) *call { return ctx.Value(callKey{}).(*call) }

func isHealth(fullMethod string) bool {
	return strings.HasPrefix(fullMethod, "/grpc.health.v1.Health/")
}

// checkToken lets a call in if it has the token. Health needs none.
func (s *server) checkToken(ctx context.Context) (context.Context, error) {
	method, _ := grpc.Method(ctx)
	if s.process.Gate == nil || isHealth(method) {
		return ctx, nil
	}
	return ctx, s.process.Gate.Check(metadata.ValueFromIncomingContext(ctx, "authorization"))
}
