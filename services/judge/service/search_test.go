package service

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

func TestTheSearchTakesWhatPeopleType(t *testing.T) {
	all := []*pb.ProblemSummary{
		{Id: "16434", Title: "Dragon and Dungeon"},
		{Id: "boj/99", Title: "특정한 최단 경로"},
		{Id: "boj/1753", Title: "최단경로", Link: "https://www.acmicpc.net/problem/1753"},
		{Id: "boj/17530", Title: "백준의 1번 버스"},
		{Id: "week/sum", Link: "https://example.org/p?id=4"},
	}
	for query, want := range map[string]string{
		"":                       "16434 boj/99 boj/1753 boj/17530 week/sum",
		"1753":                   "boj/1753 boj/17530",
		"BOJ/1753":               "boj/1753 boj/17530",
		"백준 1753":                "boj/1753 boj/17530",
		"[BOJ] 16434":            "16434",
		"1753번":                  "boj/1753",
		"백준 1753번: 최단경로":         "boj/1753",
		"최단 경로":                  "boj/1753 boj/99",
		"특정한최단경로":                "boj/99",
		norm.NFD.String("특정한"):   "boj/99",
		"dragonand":              "16434",
		"백준":                     "boj/17530",
		"1번 버스":                  "boj/17530",
		"boj.kr/1753":            "boj/1753",
		"example.org/p?id=4#top": "week/sum",
		"example.org/p?id=5":     "",

		" https://www.acmicpc.net/problem/1753/ ":   "boj/1753",
		"https://www.acmicpc.net/problem/16434?a=1": "16434",
	} {
		var ids []string
		for _, p := range search(all, query) {
			ids = append(ids, p.GetId())
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}
