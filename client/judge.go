package client

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"unicode/utf8"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Judge reaches the judge's service, which a system has only if it was asked for.
type Judge struct {
	conn *conn
	stub judgev1.JudgeServiceClient
}

// Conn returns the connection, for use with the generated stubs.
func (j *Judge) Conn() grpc.ClientConnInterface { return j.conn }

// Languages returns the languages that the judge can run.
func (j *Judge) Languages(ctx context.Context) (*judgev1.LanguagesResponse, error) {
	return j.stub.Languages(ctx, new(judgev1.LanguagesRequest))
}

// ListProblems returns one page of the problems that the judge has.
func (j *Judge) ListProblems(ctx context.Context, request *judgev1.ListProblemsRequest) (*judgev1.ListProblemsResponse, error) {
	request = proto.CloneOf(request)
	request.Locale = cmp.Or(request.GetLocale(), j.conn.options.locale)
	return j.stub.ListProblems(ctx, request)
}

// GetProblem returns a problem's limits, samples and statement.
func (j *Judge) GetProblem(ctx context.Context, id string) (*judgev1.GetProblemResponse, error) {
	return j.stub.GetProblem(ctx, &judgev1.GetProblemRequest{Id: id, Locale: j.conn.options.locale})
}

// mostSubmissions keeps a program that somehow ends replicas from ending them all.
const mostSubmissions = 4

// Judge submits a program, and yields its place in the queue, its progress, and last its
// report. If a replica is lost, it submits again with the same seed, so the place and the
// progress may start over. An error is yielded once, with a nil response, and ends the loop.
// Leaving the loop ends the program.
func (j *Judge) Judge(ctx context.Context, request *judgev1.JudgeRequest) iter.Seq2[*judgev1.JudgeResponse, error] {
	request = proto.CloneOf(request)
	request.Locale = cmp.Or(request.GetLocale(), j.conn.options.locale)
	if request.Seed == nil {
		request.Seed = new(catalog.SeedForJudging(request.GetGrade()))
	}
	texts := slices.Concat(request.GetTests(), request.GetTestNames(),
		[]string{request.GetSource(), request.GetFileName(), request.GetFirstInput(), request.GetProblemId()})
	return j.updates(ctx, texts, func(ctx context.Context) (updateStream, error) { return j.stub.Judge(ctx, request) })
}

// Run is Judge for one input. Its report has the output, the right output and the errors, whatever the verdict.
func (j *Judge) Run(ctx context.Context, request *judgev1.RunRequest) iter.Seq2[*judgev1.JudgeResponse, error] {
	request = proto.CloneOf(request)
	request.Locale = cmp.Or(request.GetLocale(), j.conn.options.locale)
	texts := []string{request.GetSource(), request.GetFileName(), request.GetInput(), request.GetProblemId()}
	return j.updates(ctx, texts, func(ctx context.Context) (updateStream, error) { return j.stub.Run(ctx, request) })
}

type updateStream = grpc.ServerStreamingClient[judgev1.JudgeResponse]

// updates yields the messages of a call whose request has some texts.
func (j *Judge) updates(
	ctx context.Context, texts []string, open func(context.Context) (updateStream, error),
) iter.Seq2[*judgev1.JudgeResponse, error] {
	return func(yield func(*judgev1.JudgeResponse, error) bool) {
		if slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) }) {
			yield(nil, j.conn.describe(fault.Invalid("the text is not UTF-8").In("source")))
		} else if err := j.submit(ctx, open, func(r *judgev1.JudgeResponse) bool { return yield(r, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (j *Judge) submit(
	ctx context.Context, open func(context.Context) (updateStream, error), yield func(*judgev1.JudgeResponse) bool,
) error {
	tries := retryFor(j.conn.options.retryWindow)
	for submissions := 0; ; {
		started := false
		err := follow(ctx, j.conn, catalog.JudgeHeartbeat, open, func(response *judgev1.JudgeResponse) (last bool, err error) {
			started = true
			return response.GetReport() != nil, nil
		}, yield)
		if err == nil {
			return nil
		}
		if started {
			submissions++
			tries = j.conn.resuming(err)
		}
		if submissions == mostSubmissions {
			return j.conn.describe(err)
		}
		if err := tries.wait(ctx, j.conn.describe(err)); err != nil {
			return err
		}
	}
}
