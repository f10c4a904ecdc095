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

// mostSubmissions keeps a program that somehow ends replicas from ending them all.
const mostSubmissions = 4

// Judge submits a program, and yields its place in the queue, its progress, and last its
// report. If a replica is lost, it submits again with the same seed, so the place and the
// progress may start over. An error is yielded once, with a nil response, and ends the loop.
// Leaving the loop ends the program.
func (j *Judge) Judge(ctx context.Context, request *judgev1.JudgeRequest) iter.Seq2[*judgev1.JudgeResponse, error] {
	return func(yield func(*judgev1.JudgeResponse, error) bool) {
		if err := j.judge(ctx, proto.CloneOf(request), func(r *judgev1.JudgeResponse) bool { return yield(r, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (j *Judge) judge(ctx context.Context, request *judgev1.JudgeRequest, yield func(*judgev1.JudgeResponse) bool) error {
	texts := slices.Concat(request.GetTests(), request.GetTestNames(),
		[]string{request.GetSource(), request.GetFileName(), request.GetFirstInput()})
	if slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) }) {
		return j.conn.describe(fault.Invalid("the text is not UTF-8").In("source"))
	}
	request.Locale = cmp.Or(request.GetLocale(), j.conn.options.locale)
	if request.Seed == nil {
		request.Seed = new(catalog.SeedForJudging(request.GetGrade()))
	}

	tries := retryFor(j.conn.options.retryWindow)
	for submissions := 0; ; {
		started := false
		open := func(ctx context.Context) (grpc.ServerStreamingClient[judgev1.JudgeResponse], error) {
			return j.stub.Judge(ctx, request)
		}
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
