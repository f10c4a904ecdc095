package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// This file finds the problems that the service was given. A caller can neither add one nor name a path.

// offered is a problem that can be shown to a student.
type offered interface {
	harness.Problem
	Describe(i18n.Locale) (*pb.GetProblemResponse, error)
}

// find returns a built-in problem before any of the collection. field is the one that gave the id.
func (h *handlers) find(id, field string) (offered, error) {
	if at := slices.IndexFunc(h.builtIn, func(p builtin.Problem) bool { return p.IsNamed(id) }); at >= 0 {
		return h.builtIn[at], nil
	}
	p, err := h.Collection.Open(id)
	if refusal, ok := errors.AsType[*fault.Error](err); ok && !harness.IsProblemsFault(err) {
		return nil, refusal.In(field)
	}
	if err != nil {
		return nil, fault.Invalid("%v", i18n.Of(err)).In(field)
	}
	return p, nil
}

// problemOf returns the problem that a request names, in either way.
func (h *handlers) problemOf(number int32, id string) (offered, error) {
	if id != "" && number != 0 {
		return nil, fault.Invalid("give either problem or problemId").In("problemId")
	}
	if id != "" {
		return h.find(id, "problemId")
	}
	var numbers []int
	for _, p := range h.builtIn {
		if p.Number == int(number) {
			return p, nil
		}
		numbers = append(numbers, p.Number)
	}
	return nil, fault.Invalid("%d is not one of the problems, which are %v", number, numbers).In("problem")
}

// GetProblem runs nothing.
func (h *handlers) GetProblem(_ context.Context, request *pb.GetProblemRequest) (*pb.GetProblemResponse, error) {
	locale, err := problem.ParseLocale(request.GetLocale())
	if err != nil {
		return nil, err
	}
	p, err := h.find(request.GetId(), "id")
	if err != nil {
		return nil, err
	}
	response, err := p.Describe(locale)
	if harness.IsProblemsFault(err) {
		return nil, fault.Invalid("%v", i18n.Of(err)).In("id")
	}
	return response, err
}

// ListProblems gives as its token how many have been listed, since the list never changes.
func (h *handlers) ListProblems(_ context.Context, request *pb.ListProblemsRequest) (*pb.ListProblemsResponse, error) {
	const usualSize, mostSize = 50, 200
	locale, err := problem.ParseLocale(request.GetLocale())
	if err != nil {
		return nil, err
	}
	start, err := strconv.Atoi(cmp.Or(request.GetPageToken(), "0"))
	if err != nil || start < 0 {
		return nil, fault.Invalid("it is not a token that this call gave").In("pageToken")
	}
	if request.GetPageSize() < 0 {
		return nil, fault.Invalid("it may not be negative").In("pageSize")
	}
	found := search(slices.Concat(h.builtInSummaries[locale], h.Collection.Summaries()), request.GetQuery())
	start = min(start, len(found))
	end := min(start+min(cmp.Or(int(request.GetPageSize()), usualSize), mostSize), len(found))
	response := &pb.ListProblemsResponse{Problems: found[start:end]}
	if end < len(found) {
		response.NextPageToken = strconv.Itoa(end)
	}
	return response, nil
}

// summariesOf lists the built-in problems in each language.
func summariesOf(problems []builtin.Problem) (map[i18n.Locale][]*pb.ProblemSummary, error) {
	summaries := map[i18n.Locale][]*pb.ProblemSummary{}
	for _, locale := range []i18n.Locale{i18n.English, i18n.Korean} {
		for _, p := range problems {
			described, err := p.Describe(locale)
			if err != nil {
				return nil, err
			}
			summaries[locale] = append(summaries[locale], &pb.ProblemSummary{Id: described.GetId(), Title: described.GetTitle()})
		}
	}
	return summaries, nil
}
