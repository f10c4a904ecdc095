package excerpt_test

import (
	"testing"

	"github.com/trisolver/trisolver/internal/text/excerpt"
)

func TestATextIsCutBetweenCharacters(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{excerpt.Start("가나다", 3), "가나다"},
		{excerpt.Start("가나다", 2), "가나…"},
		{excerpt.Quote("a\x1b\xffb", 3), `"a\x1b\xff…"`},
		{excerpt.Bytes("가나다", 8), "가나"},
		{excerpt.OneLine("2\n3 1\n"), "2 / 3 1"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
