package judge

import (
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// progress tells the caller how far a judging has got. No step reads it.
type progress struct {
	// onUpdate may be nil.
	onUpdate    func(*judgev1.JudgeResponse)
	runs, total int
	// shown is the run that the report would be about, if the judging ended now.
	shown harness.Run
}

func (p *progress) count(runs int) {
	p.runs = runs
	p.send(nil)
}

// seek tells of the search for the problem's bounds.
func (p *progress) seek(runs int) {
	if p.onUpdate != nil {
		update := &judgev1.Progress{Runs: int32(p.runs), Total: int32(p.total), BoundSearchRuns: int32(runs)}
		p.onUpdate(&judgev1.JudgeResponse{Event: &judgev1.JudgeResponse_Progress{Progress: update}})
	}
}

// isNews reports whether someone listens, and has not been told of a run.
func (p *progress) isNews(run harness.Run) bool {
	return p.onUpdate != nil && (run.Key != p.shown.Key || run.Verdict != p.shown.Verdict)
}

// show sends the verdict of a run, with the report on it unless that is nil.
func (p *progress) show(run harness.Run, report *judgev1.Report) {
	p.shown = run
	p.send(report)
}

func (p *progress) send(report *judgev1.Report) {
	if p.onUpdate == nil {
		return
	}
	update := &judgev1.Progress{Runs: int32(p.runs), Total: int32(p.total), Report: report}
	if p.shown.Failed() {
		update.Verdict = p.shown.Verdict
	}
	p.onUpdate(&judgev1.JudgeResponse{Event: &judgev1.JudgeResponse_Progress{Progress: update}})
}
