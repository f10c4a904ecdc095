package problem

import (
	"slices"
	"strings"
)

// Enum is the names of a protobuf enum by number, as generated code gives them.
type Enum map[int32]string

// Spellings returns the values from 1 up, as flags spell them. For example,
// METHOD_BINARY_SEARCH is binary-search.
func (e Enum) Spellings() []string {
	var names []string
	for number := int32(1); e[number] != ""; number++ {
		_, name, _ := strings.Cut(e[number], "_")
		names = append(names, strings.ToLower(strings.ReplaceAll(name, "_", "-")))
	}
	return names
}

// Number returns the value that has a spelling or a name. The empty spelling is 0.
func (e Enum) Number(spelling string) (number int32, ok bool) {
	for number, name := range e {
		if name == spelling {
			return number, true
		}
	}
	index := slices.Index(e.Spellings(), spelling)
	return int32(index + 1), index >= 0 || spelling == ""
}
