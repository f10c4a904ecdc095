package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/rpcserver"
)

// problem is what the commands know of one problem.
type problem struct {
	service rpcserver.Service
	numbers []int // on Baekjoon; the first goes with the name
	methods enum
	solve   func(context.Context, solveJob) error
}

func problems() []problem {
	return []problem{bombermanProblem(), chessboardProblem(), dungeonProblem()}
}

// findProblem returns the problem that word names, and its number if word is one.
func findProblem(word string) (problem, int, error) {
	for _, p := range problems() {
		if word == p.service.Name {
			return p, 0, nil
		}
		for _, number := range p.numbers {
			if word == strconv.Itoa(number) {
				return p, number, nil
			}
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
		words = append(words, p.service.Name)
		for _, number := range p.numbers {
			words = append(words, cobra.CompletionWithDesc(strconv.Itoa(number), p.service.Name))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
