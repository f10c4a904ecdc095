package filename_test

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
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

func TestAUnicodeNameIsUsedOnlyWhileItBelongsToTheMainName(t *testing.T) {
	field := "\x01" + string(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte("Nguy_n.c")))) + "Nguyễn.c"
	extra := "\x55\x54\x01\x00x" + "\x75\x70" + string([]byte{byte(len(field)), 0}) + field
	for name, want := range map[string]string{"Nguy_n.c": "Nguyễn.c", "renamed.c": "renamed.c"} {
		if got := filename.InZip(&zip.File{FileHeader: zip.FileHeader{Name: name, Extra: []byte(extra)}}); got != want {
			t.Errorf("%s became %s", name, got)
		}
	}
}
