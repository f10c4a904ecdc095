// Package cp949 reads text that may come from Korean Windows. It is apart from
// package text so that servers which never need its tables do not link them.
package cp949

import (
	"bytes"

	"golang.org/x/text/encoding/korean"

	"github.com/trisolver/trisolver/internal/text"
)

// Decode reads UTF-8 or UTF-16, and takes anything else to be CP949.
func Decode(content []byte) string {
	decoded, err := text.Decode(content)
	if err == nil {
		return decoded
	}
	// The decoder replaces what it cannot read, and so never fails.
	converted, _ := korean.EUCKR.NewDecoder().Bytes(bytes.TrimPrefix(content, []byte("\ufeff")))
	return string(converted)
}
