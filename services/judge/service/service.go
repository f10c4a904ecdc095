// Package service puts the judge behind its gRPC API. It is given the problems, and imports none.
package service

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// Config says how much a judge takes on.
type Config struct {
	// Workers is how many submissions are judged at once, and MaxQueue how many more may wait.
	Workers, MaxQueue int
	// MaxTime bounds one submission, from the end of its wait.
	MaxTime time.Duration
	// Sandboxed confines every build and run.
	Sandboxed bool
}

// DefaultConfig has room for a large class, and time for the slowest right program to be graded.
func DefaultConfig() Config {
	return Config{Workers: runtime.GOMAXPROCS(0), MaxQueue: 200, MaxTime: 3 * time.Minute, Sandboxed: true}
}

type handlers struct {
	pb.UnimplementedJudgeServiceServer
	Config
	problems []problem.Description
	machine  *language.Machine
	queue    *queue
	// languages waits for the survey of this machine's toolchains.
	languages func() *pb.LanguagesResponse
}

// New returns the service. With a sandbox it first tries every language in that, and fails if it cannot work.
func New(ctx context.Context, config Config, problems []problem.Description, log *slog.Logger) (rpcserver.Service, error) {
	h := &handlers{
		Config:   config,
		problems: problems,
		machine:  &language.Machine{Sandboxed: config.Sandboxed},
		queue:    newQueue(config.Workers, config.MaxQueue),
	}
	h.languages = sync.OnceValue(func() *pb.LanguagesResponse { return h.survey(ctx, log) })
	if config.Sandboxed {
		if err := sandbox.Check(); err != nil {
			return rpcserver.Service{}, err
		}
		log.Info("trying each language in the sandbox before listening; the first start may take minutes")
		if len(h.languages().GetLanguages()) == 0 {
			return rpcserver.Service{}, cmp.Or(ctx.Err(), errors.New("no language works in the sandbox; the log says why"))
		}
	} else {
		go h.languages() // The page can open meanwhile.
	}
	cost := func(request proto.Message) admission.Cost { return admission.HeldRequest(proto.Size(request)) }
	return rpcserver.Service{Entry: catalog.Judge, Desc: &pb.JudgeService_ServiceDesc, Handlers: h, Cost: cost}, nil
}

// survey tries all the languages at once.
func (h *handlers) survey(ctx context.Context, log *slog.Logger) *pb.LanguagesResponse {
	names := language.Names()
	working, missing := make([]*pb.Language, len(names)), make([]*pb.MissingLanguage, len(names))
	var trying sync.WaitGroup
	for i, name := range names {
		trying.Go(func() {
			l, _ := language.Named(name)
			toolchain, err := h.machine.Find(ctx, l)
			if err == nil && h.Sandboxed {
				err = toolchain.Verify(ctx, 256<<20)
			}
			if err != nil {
				log.Info("a language is left out", "language", name, "cause", err)
				missing[i] = &pb.MissingLanguage{Name: name, Install: l.HowToGet()}
				return
			}
			working[i] = &pb.Language{Name: name, Version: toolchain.Version(ctx)}
		})
	}
	trying.Wait()
	return &pb.LanguagesResponse{Languages: withoutNil(working), Missing: withoutNil(missing), Sandboxed: h.Sandboxed}
}

func withoutNil[T any](list []*T) []*T {
	return slices.DeleteFunc(list, func(item *T) bool { return item == nil })
}

// Languages lists what works on this machine.
func (h *handlers) Languages(context.Context, *pb.LanguagesRequest) (*pb.LanguagesResponse, error) {
	return h.languages(), nil
}

// Judge judges one submission when its turn comes.
func (h *handlers) Judge(request *pb.JudgeRequest, stream grpc.ServerStreamingServer[pb.JudgeResponse]) error {
	// The place comes first, so that the work of reading a request is bounded by the queue too.
	place, err := h.queue.join(proto.Size(request))
	if err != nil {
		return err
	}
	defer place.leave()
	options, err := h.options(stream.Context(), request)
	if err != nil {
		return err
	}

	updates := startUpdates(stream, place)
	defer updates.stop()
	report, err := h.judge(stream.Context(), place, options, request, updates)
	place.leave() // A caller that is slow to read must not hold up the next.
	updates.stop()
	if err != nil {
		return err
	}
	return stream.Send(&pb.JudgeResponse{Event: &pb.JudgeResponse_Report{Report: report}})
}

func (h *handlers) judge(
	ctx context.Context, place *place, o judge.Options, request *pb.JudgeRequest, updates *updates,
) (*pb.Report, error) {
	sharing, err := place.wait(ctx)
	if err != nil {
		return nil, err
	}
	// A submission that has the machine to itself uses it as the command would.
	o.Jobs = min(max(h.Workers/sharing, 1), judge.MostJobs)
	o.Progress = updates.show
	updates.show(judge.Progress{})

	limited, cancel := context.WithTimeout(ctx, h.MaxTime)
	defer cancel()
	report, err := judge.Source(limited, o, cmp.Or(request.GetFileName(), o.Language.File()), []byte(request.GetSource()))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fault.New(fault.DeadlineExceeded, "judging took more than %v in all, and was stopped", h.MaxTime)
	case err != nil:
		// A fault of the machine is never a verdict.
		return nil, fault.New(fault.Internal, "%v", i18n.Of(err))
	}
	return report, nil
}
