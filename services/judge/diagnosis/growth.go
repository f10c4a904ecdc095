package diagnosis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file measures why a program exceeds a limit on time or memory, with no knowledge of the problem.

// resource is time in seconds, or memory in MiB.
type resource struct {
	name i18n.Text
	of   func(runner.Usage) float64
	show func(float64) i18n.Text
	// noise is how much two runs on one input may differ by, and enough is a rise that is clear beyond doubt.
	noise, enough float64
	limit         float64
}

func (e Evidence) exceeded() resource {
	if e.Shown.Verdict == runner.MemoryLimit {
		limit := float64(runner.MiB(e.Limits.MemoryBytes))
		return resource{
			name:  i18n.F("the memory"),
			of:    func(u runner.Usage) float64 { return float64(u.PeakBytes) / (1 << 20) },
			show:  func(mib float64) i18n.Text { return i18n.Raw(fmt.Sprintf("%.0f MiB", max(mib, 1))) },
			noise: 2, enough: limit / 2, limit: limit,
		}
	}
	return resource{
		name:  i18n.F("the time"),
		of:    func(u runner.Usage) float64 { return e.Limits.TimeOf(u).Seconds() },
		show:  func(seconds float64) i18n.Text { return runner.Brief(time.Duration(seconds * float64(time.Second))) },
		noise: 0.03, enough: 0.8, limit: e.Limits.Time().Seconds(),
	}
}

// point is what a program used on an input that has been halved so many times.
type point struct {
	halvings int
	used     float64
	// wasStopped says that it would have used more.
	wasStopped bool
}

// growsWith runs the program on smaller forms of a failing input, and says how its time or memory grows.
func growsWith(ctx context.Context, e Evidence) []finding.Finding {
	grower, ok := e.Problem.(harness.Grower)
	if !ok {
		return nil
	}
	// It always has the time of one run, however long the shrinking took.
	const mostTime = 20 * time.Second
	ctx, cancel := context.WithTimeout(ctx, min(max(time.Until(e.Budget.Deadline), 0)+e.Limits.Time(), mostTime))
	defer cancel()
	r := e.exceeded()
	var text i18n.Text
	// The first input shows what the largest would need. In the shrunk one, numbers that do not matter are small.
	for _, input := range slices.Compact([]string{e.First.Input, e.Shown.Input}) {
		for _, scale := range grower.Scales(ctx, input) {
			points := e.measure(ctx, r, scale)
			if steady := r.steadyGrowth(scale, points); !steady.IsEmpty() {
				return finding.Observed(slowWithID, finding.Cause, steady)
			}
			// On a tiny input, a run that had to be stopped may as well have been in an endless loop.
			mayBeEndless := len(points) > 0 && points[len(points)-1].wasStopped && harness.IsTiny(e.Shown.Input)
			if rise := r.clearRise(scale, points); !rise.IsEmpty() && !mayBeEndless {
				text = rise
				break
			}
		}
	}
	if text.IsEmpty() {
		return nil
	}
	return finding.Observed(slowWithID, finding.Cause, text)
}

// measure goes from the smallest form up, until the rise is clear or the program has to be stopped.
func (e Evidence) measure(ctx context.Context, r resource, scale testcase.Scale) (points []point) {
	limits := e.checkedLimits()
	if e.Limits.CPU == 0 {
		limits.CPU, limits.Real = 0, limits.CPU // The program is held to real time.
	}
	last, rise := time.Duration(0), 0.0
	for halvings := scale.Halvings; halvings >= 0 && rise < r.enough && ctx.Err() == nil; halvings-- {
		input, ok := scale.Input(halvings)
		if !ok {
			continue
		}
		// Even a cubic method takes only eight times as long as at the last size.
		const longest = 5 * time.Second
		result, err := e.Experiment(ctx, e.Runner, input, limits.Within(min(time.Second+e.Cutoff()+10*last, longest)))
		wasStopped := slices.Contains(overLimit, result.Verdict)
		if err != nil || result.Verdict != runner.Accepted && !wasStopped {
			break
		}
		points = append(points, point{halvings, r.of(result.Usage), wasStopped})
		if wasStopped {
			break
		}
		last, rise = limits.TimeOf(result.Usage), r.of(result.Usage)-points[0].used
		if rise < r.noise {
			halvings -= min(halvings/6, 2) // A number of twelve digits would otherwise take forty runs.
		}
	}
	return points
}

// steadyGrowth gives the factor, if the last doublings agree on it and it explains the failure.
func (r resource) steadyGrowth(scale testcase.Scale, points []point) i18n.Text {
	start := math.Inf(1)
	var clear []point
	for _, p := range points {
		start = min(start, p.used)
		if p.used-start >= r.noise && !p.wasStopped {
			clear = append(clear, p)
		}
	}
	if len(clear) < 3 {
		return i18n.Text{}
	}
	// exponent is 1 for a linear method, and 2 for a quadratic one.
	exponent := func(a, b point) float64 {
		return math.Log2((b.used-start)/(a.used-start)) / float64(a.halvings-b.halvings)
	}
	a, b, c := clear[len(clear)-3], clear[len(clear)-2], clear[len(clear)-1]
	overall := exponent(a, c)
	if math.Abs(overall-math.Round(overall)) < 0.3 {
		overall = math.Round(overall)
	}
	needed := start + (c.used-start)*math.Exp2(overall*float64(c.halvings))
	isSteady := math.Abs(exponent(a, b)-exponent(b, c)) < 0.7 && b.halvings == c.halvings+1
	if !isSteady || overall < 0.7 || needed < r.limit {
		return i18n.Text{}
	}
	growth := i18n.F("When %v doubles, %v grows about %.0f times: from %v at %s to %v at %s.", scale.Name, r.name,
		math.Exp2(overall), r.show(b.used), scale.Sizes(b.halvings), r.show(c.used), scale.Sizes(c.halvings))
	return i18n.Join(growth, r.estimate(scale, c, needed))
}

// clearRise gives two figures, if they differ by more than noise could explain.
func (r resource) clearRise(scale testcase.Scale, points []point) i18n.Text {
	if len(points) < 2 {
		return i18n.Text{}
	}
	low, high := points[len(points)-2], points[len(points)-1]
	if high.used < 3*low.used {
		low = points[0]
	}
	if high.used < 3*low.used+5*r.noise || high.used < r.limit/10 {
		return i18n.Text{}
	}
	used := r.show(high.used)
	if high.wasStopped {
		used = i18n.F("more than %v", r.show(significant(high.used, math.Floor)))
	}
	return i18n.F("As %v grows, so does %v: %v at %s, but %v at %s.",
		scale.Name, r.name, r.show(low.used), scale.Sizes(low.halvings), used, scale.Sizes(high.halvings))
}

// estimate says nothing if the whole input has been measured.
func (r resource) estimate(scale testcase.Scale, last point, needed float64) i18n.Text {
	const farBeyond = 1000
	switch {
	case last.halvings == 0:
		return i18n.Text{}
	case needed > farBeyond*r.limit:
		return i18n.F("At %s it would need more than %d times the limit.", scale.Sizes(0), farBeyond)
	}
	return i18n.F("At %s it would need about %v.", scale.Sizes(0), r.show(significant(needed, math.Round)))
}

// significant keeps two digits, since more would claim a precision that we lack.
func significant(value float64, round func(float64) float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(value))-1)
	return round(value/unit) * unit
}

// slowLine names the line in which a profiler finds the program most often.
func slowLine(ctx context.Context, e Evidence) []finding.Finding {
	if time.Now().After(e.Budget.Deadline) {
		return nil
	}
	line, percent := e.Program.Profile(ctx, e.Shown.Input, e.checkedLimits())
	if line == 0 {
		return nil
	}
	return atLine("slow-line", line, i18n.F("Line %d takes the most time: about %d%% of the run.", line, percent))
}
