package filename_test

import (
	"path/filepath"
	"testing"

	"github.com/trisolver/trisolver/internal/text/filename"
)

func TestNamesFromOtherSystemsAreReadable(t *testing.T) {
	for _, name := range []string{"김.c", "\xb1\xe8.c", "\u1100\u1175\u11b7.c"} {
		if got := filename.Readable(filepath.Join("반", name)); got != filepath.Join("반", "김.c") {
			t.Errorf("%q became %q", name, got)
		}
	}
}
