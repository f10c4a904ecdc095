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
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// Config says how much a judge takes on.
type Config struct {
	// Workers is how many submissions are judged at once, and MaxQueue how many more may wait.
	Workers, MaxQueue int
	// MaxTime bounds one submission, from the end of its wait. A grading gets more, for its cases.
	MaxTime time.Duration
	// Machine builds and runs every program.
	Machine *language.Machine
	// Collection has more problems, if it is set. It must come from OpenCollection.
	Collection *folder.Collection
	// ForOwner says that the only caller owns the machine.
	// So it can be told what to change there, and may see hidden tests.
	ForOwner bool
}

// DefaultConfig has room for a large class, and time for the slowest right program.
func DefaultConfig() Config {
	machine := &language.Machine{Sandboxed: true}
	return Config{Workers: runtime.GOMAXPROCS(0), MaxQueue: 200, MaxTime: 3 * time.Minute, Machine: machine}
}

// OpenCollection opens a folder or a zip of problems for a service with this configuration.
func (c Config) OpenCollection(name string) (*folder.Collection, error) {
	shared := folder.NewShared(c.Machine)
	shared.HidesTests = !c.ForOwner
	return folder.OpenCollection(name, shared)
}

type handlers struct {
	pb.UnimplementedJudgeServiceServer
	Config
	builtIn          []builtin.Problem
	others           []harness.Problem
	builtInSummaries map[i18n.Locale][]*pb.ProblemSummary
	queue            *queue
	log              *slog.Logger
	// survey tries this machine's toolchains, and languages gives the result of the first survey.
	survey, languages func() *pb.LanguagesResponse
}

// New returns the service. Unless that is for its owner, it first tries every language, and fails if none works.
func New(ctx context.Context, config Config, problems []problem.Description, log *slog.Logger) (rpcserver.Service, error) {
	h := &handlers{
		Config:  config,
		builtIn: builtin.All(problems),
		others:  builtin.Others(problems),
		queue:   &queue{workers: config.Workers, mostWaiting: config.MaxQueue},
		log:     log,
	}
	var err error
	if h.builtInSummaries, err = summariesOf(h.builtIn); err != nil {
		return rpcserver.Service{}, err
	}
	go h.Collection.Summaries() // The first search then need not wait for the titles.
	h.survey = func() *pb.LanguagesResponse { return h.tryLanguages(ctx, log) }
	h.languages = sync.OnceValue(h.survey)
	if !config.ForOwner {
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

// tryLanguages tries them all at once.
func (h *handlers) tryLanguages(ctx context.Context, log *slog.Logger) *pb.LanguagesResponse {
	names := language.Names()
	working, missing := make([]*pb.Language, len(names)), make([]*pb.MissingLanguage, len(names))
	var trying sync.WaitGroup
	for i, name := range names {
		trying.Go(func() {
			l, _ := language.Named(name)
			toolchain, err := h.Machine.Find(ctx, l)
			switch {
			case err != nil:
			case h.ForOwner:
				go toolchain.FillCaches(ctx) // The student has yet to paste a program.
			default:
				toolchain.FillCaches(ctx)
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
	return &pb.LanguagesResponse{
		Languages: withoutNil(working),
		Missing:   withoutNil(missing),
		Sandboxed: h.Machine.Sandboxed,
	}
}

func withoutNil[T any](list []*T) []*T {
	return slices.DeleteFunc(list, func(item *T) bool { return item == nil })
}

// Languages lists what works on this machine.
// It looks again for the machine's owner, who may have installed a compiler meanwhile.
func (h *handlers) Languages(context.Context, *pb.LanguagesRequest) (*pb.LanguagesResponse, error) {
	if h.ForOwner {
		return h.survey(), nil
	}
	return h.languages(), nil
}

type updateStream = grpc.ServerStreamingServer[pb.JudgeResponse]

// work is what is done with a submission when its turn comes.
type work func(context.Context, judge.Engine, judge.Request) (*pb.Report, error)

// Judge judges one submission.
func (h *handlers) Judge(request *pb.JudgeRequest, stream updateStream) error {
	do := func(ctx context.Context, engine judge.Engine, r judge.Request) (*pb.Report, error) {
		return engine.Judge(ctx, r)
	}
	return h.serve(stream, proto.Size(request), request, do)
}

// Run runs one submission on one input.
func (h *handlers) Run(request *pb.RunRequest, stream updateStream) error {
	submission := &pb.JudgeRequest{
		Problem:   request.GetProblem(),
		ProblemId: request.GetProblemId(),
		Language:  request.GetLanguage(),
		Source:    request.GetSource(),
		FileName:  request.GetFileName(),
		Locale:    request.GetLocale(),
		Reference: request.GetReference(),
		Seed:      new(int64(0)),
	}
	run := func(ctx context.Context, engine judge.Engine, r judge.Request) (*pb.Report, error) {
		input, err := r.Problem.Validate(ctx, request.GetInput())
		if errors.Is(err, harness.ErrNoAnswer) {
			r.Problem = judge.Unchecked{Problem: r.Problem}
		} else if err != nil {
			return nil, inField("input", err)
		}
		return engine.Run(ctx, r, input, request.GetSteps())
	}
	return h.serve(stream, proto.Size(request), submission, run)
}

// serve queues a submission of a size, and streams what comes of it.
func (h *handlers) serve(stream updateStream, size int, request *pb.JudgeRequest, do work) error {
	// The place comes first, so that the work of reading a request is bounded by the queue too.
	place, err := h.queue.join(callerOf(stream.Context()), size)
	if err != nil {
		return err
	}
	defer place.leave()
	checked, err := h.check(stream.Context(), request)
	if err != nil {
		return err
	}
	done, err := h.useReference(stream.Context(), checked.Problem, request.GetReference())
	if err != nil {
		return err
	}
	defer done()

	updates := startUpdates(stream, place)
	defer updates.stop()
	checked.OnUpdate = updates.show
	report, err := h.judge(stream.Context(), place, request, checked, do)
	place.leave() // A caller that is slow to read must not hold up the next.
	updates.stop()
	if err != nil {
		return err
	}
	return stream.Send(&pb.JudgeResponse{Event: &pb.JudgeResponse_Report{Report: report}})
}

func (h *handlers) judge(
	ctx context.Context, place *place, request *pb.JudgeRequest, r judge.Request, do work,
) (*pb.Report, error) {
	sharing, err := place.wait(ctx)
	if err != nil {
		return nil, err
	}
	engine := judge.Engine{
		Machine: h.Machine,
		Others:  h.others,
		// A submission that has the machine to itself uses it as the command would.
		Jobs:       min(max(h.Workers/sharing, 1), judge.MostJobs),
		ShrinkTime: min(judge.DefaultShrinkTime, h.MaxTime/3),
		OthersWait: h.queue.othersWait,
	}
	r.OnUpdate(&pb.JudgeResponse{Event: &pb.JudgeResponse_Progress{Progress: new(pb.Progress)}})

	if !r.Problem.Info().ValidatesAtOnce {
		reading, cancel := context.WithTimeout(ctx, h.MaxTime)
		defer cancel()
		if err := readInputs(reading, request, &r); err != nil {
			return nil, cmp.Or(reading.Err(), h.explain(err))
		}
	}

	maxTime := h.maxTimeFor(ctx, r)
	limited, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	report, err := do(limited, engine, r)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		return report, nil
	case limited.Err() != nil:
		return nil, fault.New(fault.DeadlineExceeded, "judging took more than %v in all, and was stopped", maxTime)
	}
	return nil, h.explain(err)
}

// explain says whose fault an error is. It is never the program's.
func (h *handlers) explain(err error) error {
	if h.ForOwner && errors.Is(err, language.ErrOnlyInSandbox) {
		err = i18n.F("%v\nTo run programs with your own rights instead, start trisolver open with --no-sandbox.", err)
	}
	if given, ok := errors.AsType[*harness.ReferenceError](err); ok {
		return fault.Invalid("%v", given.Reason).In("reference")
	}
	if !h.ForOwner {
		if harness.IsProblemsFault(err) {
			h.log.Warn("a problem is at fault", "cause", err)
		}
		err = harness.ForStudents(err)
	}
	if harness.IsProblemsFault(err) {
		return fault.Invalid("%v", i18n.Of(err)).In("problemId")
	}
	if _, ok := errors.AsType[*harness.CheckerError](err); ok {
		return fault.Invalid("%v", i18n.Of(err)).In("source")
	}
	if errors.Is(err, harness.ErrPanic) {
		return err // The server logs an error of no known kind, and tells the caller nothing of it.
	}
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	return fault.New(fault.Internal, "%v", i18n.Of(err))
}

// maxTimeFor gives a grading as much time for each case as any other submission has.
func (h *handlers) maxTimeFor(ctx context.Context, r judge.Request) time.Duration {
	const usualCases = 70
	if !r.Grade {
		return h.MaxTime
	}
	cases := r.Tests
	if cases == nil {
		cases, _ = r.Problem.Cases(ctx, r.Seed, harness.Grading) // If that fails, the engine will say so.
	}
	return h.MaxTime / usualCases * time.Duration(max(len(cases), usualCases))
}
