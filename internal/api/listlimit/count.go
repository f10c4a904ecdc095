package listlimit

import (
	"bytes"
	"encoding/json"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/trisolver/trisolver/internal/api/fault"
)

// Protobuf returns the number of elements in an encoded request, or refuses a list that is too long.
// A short request counts as 0.
func (c Counter) Protobuf(data []byte) (int, error) {
	if c.skips(len(data)) {
		return 0, nil
	}
	counts, total := make([]int, len(c)), 0
	for len(data) > 0 {
		number, _, size := protowire.ConsumeField(data)
		if size < 0 {
			break
		}
		data = data[size:]
		for i := range c {
			if c[i].number == number {
				counts[i]++
				total++
			}
			if counts[i] > c[i].Limit {
				return 0, c[i].tooLong()
			}
		}
	}
	return total, nil
}

// JSON is Protobuf for a request in JSON. An opening bracket stands before
// the first element of a list, and a comma before each other one.
func (c Counter) JSON(data []byte) (int, error) {
	if c.skips(len(data)) {
		return 0, nil
	}
	const inList = 2 // The request's own braces make the depth 1.
	counts, total := make([]int, len(c)), 0
	depth, current := 0, -1
	var lastString []byte // With its quotes.
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			end := endOfString(data, i)
			lastString = data[i:end]
			i = end - 1
		case '{', '[':
			depth++
			if depth == inList {
				current = c.indexOfKey(lastString)
				lastString = nil
			}
			fallthrough
		case ',':
			if depth == inList && current >= 0 {
				counts[current]++
				total++
				if counts[current] > c[current].Limit {
					return 0, c[current].tooLong()
				}
			}
		case '}', ']':
			depth--
		}
	}
	return total, nil
}

// skips reports whether a request of size bytes is cheap to decode and too short to pass any limit.
func (c Counter) skips(size int) bool {
	const cheapToDecode = 1 << 10
	return !slices.ContainsFunc(c, func(l list) bool { return size > min(l.Limit, cheapToDecode) })
}

// endOfString returns the offset just past the string whose quote is at start.
func endOfString(data []byte, start int) int {
	for i := start + 1; i < len(data); i++ {
		switch data[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(data)
}

// indexOfKey returns the list that a quoted key names in either spelling, or -1.
func (c Counter) indexOfKey(quoted []byte) int {
	key := string(bytes.Trim(quoted, `"`))
	// A key may spell its letters as escapes, and the decoder accepts that.
	if bytes.ContainsRune(quoted, '\\') && json.Unmarshal(quoted, &key) != nil {
		return -1
	}
	return slices.IndexFunc(c, func(l list) bool { return key == l.name || key == l.jsonName })
}

func (l list) tooLong() error {
	return fault.OverLimit(int64(l.Limit), l.Unit, "too many %v", l.Unit).In(l.jsonName)
}
