package grade

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
)

type resultJSON struct {
	File   string          `json:"file"`
	Passed *int32          `json:"passed,omitempty"`
	Total  int32           `json:"total,omitempty"`
	Report json.RawMessage `json:"report,omitempty"`
	Error  string          `json:"error,omitempty"`
}

type studentJSON struct {
	Student string       `json:"student"`
	ID      string       `json:"id"`
	Late    bool         `json:"late,omitempty"`
	Results []resultJSON `json:"results"`
}

// JSON returns all the results, as one line that is safe to print.
func (g *Grading) JSON() ([]byte, error) {
	if !g.ByStudent {
		return safeJSON(map[string]any{"results": g.resultsJSON(slices.Concat(g.results...))})
	}
	var class struct {
		Students []studentJSON   `json:"students"`
		Mistakes []commonMistake `json:"mistakes"`
	}
	for i, s := range g.Students {
		class.Students = append(class.Students, studentJSON{s.Name, s.ID, s.Late, g.resultsJSON(g.results[i])})
	}
	class.Mistakes = g.commonestMistakes()
	return safeJSON(class)
}

func (g *Grading) resultsJSON(results []result) []resultJSON {
	all := []resultJSON{}
	for _, r := range results {
		// Programs get the path as it was given, unless JSON cannot hold it.
		one := resultJSON{File: r.file}
		if !utf8.ValidString(r.file) {
			one.File = filename.Readable(r.file)
		}
		if r.err == nil {
			one.Passed, one.Total = r.passed(), r.GetTotal()
			one.Report, r.err = apijson.Append(nil, r.Report)
		}
		if r.err != nil {
			one = resultJSON{File: one.File, Error: i18n.Of(r.err).In(g.Locale)}
		}
		all = append(all, one)
	}
	return all
}

func safeJSON(value any) ([]byte, error) {
	line, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}

	// JSON escapes only the first 32 control characters, and a terminal obeys others too.
	var safe bytes.Buffer
	for _, char := range string(line) {
		if unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char) {
			fmt.Fprintf(&safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return append(safe.Bytes(), '\n'), nil
}
