package compare_test

import (
	"fmt"
	"testing"

	"github.com/trisolver/trisolver/internal/compare"
)

func place(d *compare.Difference) string {
	if d == nil {
		return "<nil>"
	}
	return fmt.Sprintf("&{%d %d %s %s}", d.Line, d.Column, d.Expected, d.Actual)
}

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
		if got := place(compare.Lines("O.\n.O\n", actual)); got != want {
			t.Errorf("%q: got %s, want %s", actual, got, want)
		}
	}
}

func TestAComparisonForgivesOnlyWhatItsOptionsSay(t *testing.T) {
	type comparison = compare.Comparison
	spaced, loose := comparison{Spacing: compare.SpaceForLineEnd}, comparison{Spacing: compare.AnySpacing}
	strict := comparison{Spacing: compare.SameBlanks}
	absolute, relative := comparison{HasTolerance: true, Absolute: 0.01}, comparison{HasTolerance: true, Relative: 0.01}
	for _, test := range []struct {
		comparison
		expected, actual, want string
	}{
		{spaced, "1 2\n3\n", "1 \r\n2 3  \n\n", "<nil>"},
		{spaced, " *\n**\n", "*\n**\n", "&{1 1  * *}"},
		{spaced, "1 2\n", "1  2\n", "&{1 3 1 2 1  2}"},
		{spaced, "1\n\n2\n", "1\n2\n", "&{2 1  2}"},
		{spaced, "1 2\n", "1\t2\n", "&{1 2 1 2 1\t2}"},
		{spaced, "가 나\n", "가 다\n", "&{1 3 가 나 가 다}"},
		{loose, "1 2\n", "\n 1\t\n\n2", "<nil>"},
		{loose, "1 2\n", "12", "&{1 2 1 2 12}"},
		{loose, "1 2\n", "1", "&{2 1 1 2 }"},
		{loose, "Yes\n", "yes", "&{1 1 Yes yes}"},
		{comparison{IgnoreCase: true}, "Yes\n", "yES", "<nil>"},
		{comparison{IgnoreCase: true}, "É\n", "é", "&{1 1 É é}"},
		{strict, "1\n", "1\r\n", "<nil>"},
		{strict, "1\n", "1 \n", "&{1 2 1 1 }"},
		{strict, "1\n", "1", "&{1 2 1 1}"},
		{absolute, "x 0.5 200\n", "x 5.05e-1 200.0", "<nil>"},
		{absolute, "200\n", "201", "&{1 3 200 201}"},
		{relative, "-200\n", "-201", "<nil>"},
		{relative, "0\n", "0.001", "&{1 2 0 0.001}"},
		{relative, "1\n", "nan", "&{1 1 1 nan}"},
		{relative, "inf\n", "1", "&{1 1 inf 1}"},
		{relative, "1\n", "0x1p0", "&{1 1 1 0x1p0}"},
	} {
		if got := place(test.Compare(test.expected, test.actual)); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
