package cli

import (
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/bomberman"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
)

// backend does a command's work: in this process, or through a service.
type backend interface {
	solve(ctx context.Context, p problem.Description, puzzle problem.Puzzle, options problem.Options) (proto.Message, error)
	trace(ctx context.Context, p problem.Description, input, method string) (*tracev1.TraceResponse, error)
	watch(ctx context.Context, request *pb.WatchRequest, show func(*client.Frame) error) error
	judge(ctx context.Context, o judge.Options, name string, content []byte) (*judgev1.Report, error)
}

type localBackend struct{ locale i18n.Locale }

func (localBackend) solve(ctx context.Context, _ problem.Description, puzzle problem.Puzzle, o problem.Options) (proto.Message, error) {
	return puzzle.Solve(ctx, o)
}

func (l localBackend) trace(ctx context.Context, p problem.Description, input, method string) (*tracev1.TraceResponse, error) {
	return problem.Handlers{Problem: &p}.Trace(ctx, &tracev1.TraceRequest{Input: input, Method: method, Locale: l.locale.String()})
}

func (localBackend) watch(ctx context.Context, request *pb.WatchRequest, show func(*client.Frame) error) error {
	return bomberman.Play(ctx, request, show)
}

func (localBackend) judge(ctx context.Context, o judge.Options, name string, content []byte) (*judgev1.Report, error) {
	return judge.Source(ctx, o, name, content)
}

type remoteBackend struct{ client *client.Client }

func (r remoteBackend) solve(ctx context.Context, p problem.Description, puzzle problem.Puzzle, o problem.Options) (proto.Message, error) {
	service, _ := r.client.Service(p.Name)
	request, response := puzzle.Call(o)
	return response, service.Conn().Invoke(ctx, "/"+p.Desc.ServiceName+"/Solve", request, response)
}

func (r remoteBackend) trace(ctx context.Context, p problem.Description, input, method string) (*tracev1.TraceResponse, error) {
	service, _ := r.client.Service(p.Name)
	return service.Trace(ctx, input, method)
}

func (r remoteBackend) watch(ctx context.Context, request *pb.WatchRequest, show func(*client.Frame) error) error {
	for frame, err := range r.client.Bomberman.Watch(ctx, request.GetGrid(), client.Like(request)) {
		if err == nil {
			err = show(frame)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r remoteBackend) judge(ctx context.Context, o judge.Options, name string, content []byte) (*judgev1.Report, error) {
	source, err := language.NewSource(name, content, o.Language)
	if err != nil {
		return nil, err
	}
	request := &judgev1.JudgeRequest{
		Problem:  int32(o.Number),
		Language: source.Language.Name,
		Source:   source.Text,
		FileName: printable(source.Name),
		Seed:     &o.Seed,
		Thorough: o.Thorough,
		Grade:    o.Grade,
	}
	for _, test := range o.Tests {
		request.Tests = append(request.Tests, test.Make().Input())
		request.TestNames = append(request.TestNames, crop(printable(test.Name), 60))
	}
	var report *judgev1.Report
	for response, err := range r.client.Judge.Judge(ctx, request) {
		if err != nil {
			return nil, err
		}
		place, p := response.GetQueued().GetPosition(), response.GetProgress()
		o.Progress(judge.Progress{Place: int(place), Runs: int(p.GetRuns()), Total: int(p.GetTotal()), Verdict: p.GetVerdict()})
		report = response.GetReport()
	}
	return report, nil
}
