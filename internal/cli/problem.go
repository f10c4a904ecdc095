package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/cli/plain"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/judge"
	"github.com/trisolver/trisolver/internal/rpcserver"
)

// problem is what the commands know of one problem.
type problem struct {
	plain.Problem
	service rpcserver.Service
	coach   func() judge.Problem
	methods enum
	solve   func(context.Context, solveJob) error
}

func problems() []problem {
	all := []problem{bombermanProblem(), chessboardProblem(), dungeonProblem()}
	for i := range all {
		all[i].Problem, _, _ = plain.Find(all[i].service.Name)
	}
	return all
}

// findProblem returns the problem that word names, and its number if word is one.
func findProblem(word string) (problem, int, error) {
	found, number, _ := plain.Find(word)
	for _, p := range problems() {
		if p.Name == found.Name {
			return p, number, nil
		}
	}
	return problem{}, 0, fmt.Errorf("unknown problem %s\n%s", fault.Quote(word), problemHelp)
}

// completeProblem offers problems for the first argument, and files after it.
func completeProblem(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var words []string
	for _, p := range problems() {
		words = append(words, p.Name)
		for _, number := range p.Numbers {
			words = append(words, cobra.CompletionWithDesc(strconv.Itoa(number), p.Name))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
