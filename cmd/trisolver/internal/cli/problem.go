package cli

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services"
)

// findProblem returns the problem that word names, and its number if word is one.
func findProblem(word string) (problem.Description, int, error) {
	p, number, ok := services.Find(word)
	if !ok && isFolder(word) {
		return p, 0, i18n.F("this command cannot use a folder. The built-in problems are %s", problemNames())
	}
	if !ok {
		return p, 0, i18n.F("unknown problem %s; the built-in problems are %s", fault.Quote(word), problemNames())
	}
	return p, number, nil
}

// problemHelp lists the problems.
func problemHelp() string {
	help := "PROBLEM is a name, or a number from Baekjoon Online Judge:"
	for _, p := range services.All() {
		help += fmt.Sprintf("\n  %-11s %s %-14s %s", p.Name, text.Pad(p.Korean, 7), numbersOf(p, ", "), p.Question)
	}
	return help
}

func numbersOf(p problem.Description, separator string) string {
	var numbers []string
	for _, number := range p.Contest.Numbers {
		numbers = append(numbers, strconv.Itoa(number))
	}
	return strings.Join(numbers, separator)
}

// problemNames lists every way to name each problem.
func problemNames() string {
	var names []string
	for _, p := range services.All() {
		names = append(names, fmt.Sprintf("%s (%s %s)", p.Name, p.Korean, numbersOf(p, " ")))
	}
	return strings.Join(names, ", ")
}

// defaultNumberHelp says whose limits a name brings.
func defaultNumberHelp() string {
	first := services.All()[0]
	return fmt.Sprintf("A name stands for the first of its numbers, so %s means %d.",
		first.Name, first.Contest.Numbers[0])
}

// methodHelp lists each problem's methods.
func methodHelp() string {
	help := "the `algorithm`; the default is the first of each problem"
	for _, p := range services.All() {
		help += fmt.Sprintf("\n%s: %s", p.Name, strings.Join(p.Methods.Spellings(), ", "))
	}
	return help
}

// parseEnum returns the number of a flag's value, or 0 if it is empty.
func parseEnum(enum problem.Enum, flag, value string) (int32, error) {
	number, ok := enum.Number(value)
	if !ok {
		return 0, i18n.F("--%s is %q, but must be one of: %s", flag, value, strings.Join(enum.Spellings(), ", "))
	}
	return number, nil
}

// completeProblem offers problems for the first argument, and files after it.
func completeProblem(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var words []string
	for _, p := range services.All() {
		words = append(words, p.Name)
		for _, number := range p.Contest.Numbers {
			words = append(words, cobra.CompletionWithDesc(strconv.Itoa(number), p.Name))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

// completeMethod offers the methods of the problem in the first argument.
func completeMethod(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	p, _, _ := findProblem(args[0])
	return p.Methods.Spellings(), cobra.ShellCompDirectiveNoFileComp
}

// isFolder reports whether a PROBLEM is a path.
func isFolder(word string) bool { return strings.HasPrefix(word, ".") || filepath.IsAbs(word) }
