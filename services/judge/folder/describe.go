package folder

import (
	"cmp"
	"net/url"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/markdown"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// summary returns what a list shows of the problem.
func (p *Problem) summary() *judgev1.ProblemSummary {
	summary := &judgev1.ProblemSummary{Id: p.id, Title: p.title}
	if link, err := url.Parse(p.link); err == nil && (link.Scheme == "http" || link.Scheme == "https") {
		summary.Link = link.String()
	}
	return summary
}

// Describe gives what a student needs. It leaves out a statement or a sample that is too long to read.
func (p *Problem) Describe(i18n.Locale) (*judgev1.GetProblemResponse, error) {
	const mostStatementBytes, mostSampleBytes, mostSamples = 256 << 10, 64 << 10, 10
	summary := p.summary()
	response := &judgev1.GetProblemResponse{
		Id:             summary.Id,
		Title:          summary.Title,
		Link:           summary.Link,
		TimeLimitMs:    int32(p.limits.Time.Milliseconds()),
		MemoryLimitMib: int32(p.limits.MemoryMiB),
		NeedsReference: p.needsReference(),
	}
	statement, err := p.readIfThere("description.md")
	if len(statement) <= mostStatementBytes {
		response.Statement, response.StatementHtml = statement, markdown.HTML(statement)
	}
	for _, t := range p.tests[:min(len(p.tests), mostSamples)] {
		if !t.isSample() || t.answer == "" {
			continue
		}
		input, errInput := p.read(t.name)
		output, errOutput := p.read(t.answer)
		if err = cmp.Or(err, errInput, errOutput); len(input)+len(output) <= mostSampleBytes {
			response.Samples = append(response.Samples, &judgev1.Sample{Input: input, Output: output})
		}
	}
	return response, err
}
