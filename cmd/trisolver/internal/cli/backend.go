package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text/excerpt"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/bomberman"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
)

// backend does a command's work: in this process, or through a service.
type backend interface {
	solve(ctx context.Context, p problem.Description, puzzle problem.Puzzle, options problem.Options) (proto.Message, error)
	trace(ctx context.Context, p problem.Description, input, method string) (*tracev1.TraceResponse, error)
	watch(ctx context.Context, request *pb.WatchRequest, show func(*client.Frame) error) error
	judge(ctx context.Context, engine judge.Engine, request submission) (*judgev1.Report, error)
}

// submission is a request in the terms of both backends. Its Problem is nil if only the service has that.
type submission struct {
	judge.Request
	problemID string
	// reference is nil unless the user gave one.
	reference *language.Source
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

func (localBackend) judge(ctx context.Context, engine judge.Engine, request submission) (*judgev1.Report, error) {
	if request.reference != nil {
		done, err := folder.UseReference(request.Problem, request.reference)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	report, err := engine.Judge(ctx, request.Request)
	if errors.Is(err, language.ErrOnlyInSandbox) {
		err = i18n.F("%v\nTo run programs with your own rights instead, add --no-sandbox.", err)
	}
	return report, err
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

// judge leaves the engine to the service.
func (r remoteBackend) judge(ctx context.Context, _ judge.Engine, request submission) (*judgev1.Report, error) {
	message := &judgev1.JudgeRequest{
		ProblemId: request.problemID,
		Language:  request.Source.Language.Name,
		Source:    request.Source.Text,
		FileName:  terminal.Printable(request.Source.Name),
		Seed:      &request.Seed,
		Thorough:  request.Thorough,
		Grade:     request.Grade,
	}
	if given := request.reference; given != nil {
		message.Reference = &judgev1.Reference{Language: given.Language.Name, Source: given.Text}
	}
	for _, test := range request.Tests {
		input, err := test.Input(ctx)
		if err != nil {
			return nil, err
		}
		message.Tests = append(message.Tests, input)
		message.TestNames = append(message.TestNames, excerpt.Start(terminal.Printable(test.Name), 60))
	}
	report, err := r.submit(ctx, message, request.Request)
	// A grading waits for a busy service, for as long as it takes.
	for (request.Grade || request.VerdictOnly) && errors.Is(err, client.ErrOverloaded) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second):
			report, err = r.submit(ctx, message, request.Request)
		}
	}
	if report != nil {
		judge.NoteEncoding(report, request.Source, request.Locale)
	}
	return report, err
}

func (r remoteBackend) submit(
	ctx context.Context, message *judgev1.JudgeRequest, request judge.Request,
) (report *judgev1.Report, err error) {
	hasStarted := false
	for response, err := range r.client.Judge.Judge(ctx, message) {
		refusal, isRefusal := errors.AsType[*client.Error](err)
		switch {
		case isRefusal && refusal.Field == "problemId":
			return nil, &harness.Fault{Reason: i18n.Raw(cmp.Or(refusal.Localized, refusal.Error())), IsPublic: true}
		case isRefusal && refusal.Field == "source" && hasStarted: // A source that is itself bad is refused at once.
			return nil, &harness.CheckerError{Reason: i18n.Raw(cmp.Or(refusal.Localized, refusal.Error()))}
		case err != nil:
			return nil, err
		}
		hasStarted = true
		request.OnUpdate(response)
		// The first report has the verdict. Leaving the stream then ends the service's search for a cause.
		if early := response.GetProgress().GetReport(); early != nil && request.VerdictOnly {
			return early, nil
		}
		report = response.GetReport()
	}
	return report, nil
}
