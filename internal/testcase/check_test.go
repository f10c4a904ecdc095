package testcase_test

import (
	"fmt"
	"testing"

	"github.com/trisolver/trisolver/internal/testcase"
)

func TestCompare(t *testing.T) {
	for actual, want := range map[string]string{
		"O.\n.O\n":               "<nil>",
		"\ufeffO. \t\r\n.O":      "<nil>",
		"O.\r.O\r\n \n\n":        "<nil>",
		"":                       "&{1 1 O. }",
		"o.\n.O\n":               "&{1 1 O. o.}",
		"O.\n.0\n":               "&{2 2 .O .0}",
		" O.\n.O\n":              "&{1 1 O.  O.}",
		"\nO.\n.O\n":             "&{1 1 O. }",
		"O\n.O\n":                "&{1 2 O. O}",
		"O.é\n.O\n":              "&{1 3 O. O.é}",
		"O.\n":                   "&{2 1 .O }",
		"O.\n.O\n\n\ndone\nmore": "&{5 1  done}",
	} {
		if got := fmt.Sprint(testcase.Compare("O.\n.O\n", actual)); got != want {
			t.Errorf("%q: got %s, want %s", actual, got, want)
		}
	}
}
