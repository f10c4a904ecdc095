package export

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
)

// element is one child of a problem's item. QingdaoU's judge wants each input straight before its output, so all are in one list.
type element struct {
	XMLName xml.Name
	Unit    string `xml:"unit,attr,omitempty"`
	Text    string `xml:",cdata"`
}

// FPS returns a problem as the Free Problem Set XML that HUSTOJ and QingdaoU's judge import.
// Each part of the statement is in Korean and then English.
func FPS(p problem.Description, number int) ([]byte, error) {
	korean, errKorean := p.Variant(number, i18n.Korean)
	english, errEnglish := p.Variant(number, i18n.English)
	data, errData := source{p, number}.fewData()
	if err := errors.Join(errKorean, errEnglish, errData); err != nil {
		return nil, err
	}
	var item []element
	add := func(name, unit, text string) { item = append(item, element{xml.Name{Local: name}, unit, text}) }
	add("title", "", fmt.Sprintf("%s (%s)", korean.GetTitle(), english.GetTitle()))
	// These are the only units that both take as they are.
	add("time_limit", "s", fmt.Sprint(secondsInAll))
	add("memory_limit", "mb", fmt.Sprint(memoryMiB))

	names := []string{"description", "input", "output", "hint"}
	inKorean, inEnglish := sections(korean.GetStatementHtml()), sections(english.GetStatementHtml())
	if len(inKorean) != len(names) || len(inEnglish) != len(names) {
		return nil, fmt.Errorf("the statements of %s must have three headings: the input, the output and the source", p.Name)
	}
	for i, name := range names {
		add(name, "", inKorean[i]+"<hr>\n"+inEnglish[i])
	}
	add("source", "", fmt.Sprintf("Restated from problem %d of Baekjoon Online Judge", number))
	for _, sample := range english.GetSamples() {
		add("sample_input", "", sample.GetInput())
		add("sample_output", "", sample.GetOutput())
	}
	// The samples are among the tests too, since HUSTOJ keeps only the first as a sample.
	for pair := range slices.Chunk(data, 2) {
		add("test_input", "", pair[0].Content)
		add("test_output", "", pair[1].Content)
	}

	type document struct {
		XMLName xml.Name  `xml:"fps"`
		Version string    `xml:"version,attr"`
		Item    []element `xml:"item>any"`
	}
	content, err := xml.Marshal(document{Version: "1.2", Item: item})
	return slices.Concat([]byte(xml.Header), content, []byte("\n")), err
}
