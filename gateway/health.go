package gateway

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/rpcstatus"
)

// readyTimeout keeps /readyz quick when a service is frozen.
const readyTimeout = time.Second

func (g *gateway) healthRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/healthz", g.readOnly(func(w http.ResponseWriter, _ *http.Request) {
		answer := map[string]any{}
		if g.hasJudge {
			answer["judge"] = true // So a page need not provoke a 404 to find out.
		}
		g.report(w, answer, nil)
	}))
	mux.Handle("/readyz", g.readOnly(g.ready))
	return mux
}

// ready asks all the services at once how they are.
func (g *gateway) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	services := g.client.Services()
	states := make([]string, len(services))
	var asking sync.WaitGroup
	for i, service := range services {
		asking.Go(func() {
			switch serving, err := service.Serving(ctx); {
			case err != nil:
				states[i] = "UNAVAILABLE"
			case serving:
				states[i] = "SERVING"
			default:
				states[i] = "NOT_SERVING"
			}
		})
	}
	asking.Wait()
	byName := map[string]string{}
	var troubles []*fault.Error
	for i, service := range services {
		byName[service.Name()] = states[i]
		if states[i] != "SERVING" {
			troubles = append(troubles, fault.ServiceUnavailable(service.Name()))
		}
	}
	g.report(w, map[string]any{"services": byName}, troubles)
}

// report adds the status to a health answer. A 503 also has the fields of every other error.
func (g *gateway) report(w http.ResponseWriter, answer map[string]any, troubles []*fault.Error) {
	if g.stopping.Load() {
		troubles = append(troubles, fault.New(fault.Unavailable, "the gateway is stopping").Of("gateway"))
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	answer["status"] = "SERVING"
	if len(troubles) > 0 {
		var messages []string
		var details []json.RawMessage
		for _, trouble := range troubles {
			messages = append(messages, trouble.Error())
			// The only detail is an ErrorInfo, which can always be written.
			info, _ := apijson.Append(nil, rpcstatus.From(trouble).Proto().GetDetails()[0])
			details = append(details, info)
		}
		answer["status"] = "NOT_SERVING"
		answer["code"] = codes.Unavailable
		answer["message"] = strings.Join(messages, "; ")
		answer["details"] = details
		w.WriteHeader(httpStatus(w.Header(), rpcstatus.From(troubles[0])))
	}
	_ = json.NewEncoder(w).Encode(answer)
}
