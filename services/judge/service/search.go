package service

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/trisolver/trisolver/internal/lazy"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/folder"
)

// This file finds problems by what people type. Its patterns are for folded text.

var (
	// siteName matches what people put before a number or a title, and the first letter of that.
	siteName = lazy.Regexp(`^\[?(?:백준|boj|baekjoon)\]?[#:]?([\pL\d])`)
	// wholeNumber matches a number that is known to be complete, such as in 1753번 or in a problem's address.
	wholeNumber = lazy.Regexp(`^(\d+)번|(?:acmicpc\.net/problem|boj\.kr)/(\d+)`)
	// aroundAddress matches the parts of an address that do not say which page it is.
	aroundAddress = lazy.Regexp(`^(https?://)?(www\.)?|/?(#.*)?$`)
)

// folded leaves out the spaces and the letter case, and joins the Korean letters that macOS keeps apart.
func folded(text string) string {
	return norm.NFKC.String(strings.ToLower(strings.Join(strings.Fields(text), "")))
}

// search returns the problems that a query names, and then those that have it as a part.
func search(all []*pb.ProblemSummary, query string) []*pb.ProblemSummary {
	query = folded(query)
	part := siteName().ReplaceAllString(query, "$1")
	name := part
	if match := wholeNumber().FindStringSubmatch(part); match != nil {
		name = match[1] + match[2]
	}
	address := aroundAddress().ReplaceAllString(query, "")
	isAddress := strings.Contains(address, ".")

	var named, titled, others []*pb.ProblemSummary
	for _, p := range all {
		id, title := folded(p.GetId()), folded(p.GetTitle())
		isLinked := isAddress && address == aroundAddress().ReplaceAllString(folded(p.GetLink()), "")
		switch {
		case folder.EndsIn(id, query), folder.EndsIn(id, name), isLinked:
			named = append(named, p)
		case title == part && title != "":
			titled = append(titled, p)
		case strings.Contains(id, part), strings.Contains(title, part):
			others = append(others, p)
		}
	}
	return slices.Concat(named, titled, others)
}
