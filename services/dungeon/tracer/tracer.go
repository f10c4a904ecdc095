// Package tracer turns what the dungeon solver does into steps.
package tracer

import (
	"context"
	"fmt"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/trace"
	"github.com/trisolver/trisolver/internal/trace/observe"
	pb "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/dungeon/contest"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// Methods returns the traces, in the order of the Method enum.
func Methods() []trace.Method {
	return []trace.Method{method("greedy.py", (*recording).greedy), method("binary_search.py", (*recording).binarySearch)}
}

// recording is one trace being made.
type recording struct {
	solver.Puzzle
	*trace.Recorder
}

func method(program string, record func(*recording, context.Context) (solver.Answer, error)) trace.Method {
	run := func(ctx context.Context, r *text.Reader, steps *trace.Recorder) (string, error) {
		puzzle, err := solver.Read(r)
		if err != nil {
			return "", err
		}
		if err := trace.CheckSize(len(puzzle.Rooms), trace.MaxRooms, i18n.F("rooms")); err != nil {
			return "", err
		}
		answer, err := record(&recording{puzzle, steps}, ctx)
		return fmt.Sprintln(answer.MaxHP), err
	}
	return trace.Method{Program: program, Numbers: []int{contest.Number}, Run: run}
}

// chart draws a bar for each room. The rooms beyond values have not been reached.
func (s *recording) chart(title i18n.Text, top int64, values []int64, roles map[int]pb.Role) *pb.Chart {
	chart := &pb.Chart{Title: title.In(s.Locale), Top: max(top, 1)}
	for i, room := range s.Rooms {
		label := i18n.F("%d monster", i+1)
		if room.Kind == solver.Potion {
			label = i18n.F("%d potion", i+1)
		}
		bar := &pb.Bar{Label: label.In(s.Locale), Role: pb.Role_ROLE_AHEAD}
		if i < len(values) {
			bar.Value, bar.Role = max(values[i], 0), roles[i]
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return chart
}

func (s *recording) greedy(ctx context.Context) (solver.Answer, error) {
	// The chart's scale is the final peak, so the steps are recorded once the walk is over.
	type hero struct{ attack, damage, peak int64 }
	heroes := []hero{{attack: int64(s.Attack)}}
	answer, err := solver.Greedy(observe.With(ctx, solver.Observer{Walked: func(_ int, attack, damage, peak int64) {
		heroes = append(heroes, hero{attack, damage, peak})
	}}), s.Puzzle)

	var carried []int64
	peakRoom := -1
	step := func(code string, note i18n.Text, current int, h hero) {
		roles := map[int]pb.Role{peakRoom: pb.Role_ROLE_BEST}
		roles[current] = pb.Role_ROLE_CURRENT
		picture := &pb.Picture{Chart: s.chart(i18n.F("Damage carried after each room"), answer.MaxHP-1, carried, roles)}
		s.Step(code, note, picture, "attack", h.attack, "damage", h.damage, "peak", h.peak)
	}
	opening := i18n.F("The damage that the hero carries does not depend on the maximum HP, so one walk is enough.")
	step("damage = peak = 0", opening, -1, heroes[0])
	for i, room := range s.Rooms {
		before, after := heroes[i], heroes[i+1]
		carried = append(carried, after.damage)
		if room.Kind == solver.Potion {
			note := i18n.F("The potion in room %d adds %d attack, and heals %d of its %d.",
				i+1, room.Attack, before.damage-after.damage, room.Health)
			step("damage = max", note, i, after)
			continue
		}
		hits := (after.damage - before.damage) / int64(room.Attack)
		note := i18n.F("The monster in room %d dies after %v, so the hero takes %v of %d damage.",
			i+1, i18n.Count(hits+1, "blow"), i18n.Count(hits, "hit"), room.Attack)
		step("damage +=", note, i, hero{after.attack, after.damage, before.peak})
		if after.peak > before.peak {
			peakRoom = i
			step("peak = damage", i18n.F("That is the most damage so far, so the peak becomes %d.", after.peak), -1, after)
		}
	}
	last := heroes[len(heroes)-1]
	step("print(", i18n.F("The hero must have 1 HP left at the peak of %d, so the answer is %d.", last.peak, answer.MaxHP), -1, last)
	return answer, err
}

func (s *recording) binarySearch(ctx context.Context) (solver.Answer, error) {
	// The number line zooms in every few guesses, or the range would soon be too small to see.
	const guessesPerZoom = 4
	from, to := int64(1), int64(1)
	guesses := 0
	observer := solver.Observer{Guessed: func(low, middle, high int64, deathRoom int) {
		if guesses%guessesPerZoom == 0 {
			from, to = low, high
		}
		step := func(code string, note i18n.Text, chart *pb.Chart, guess *int64, low, high int64) {
			picture := &pb.Picture{Chart: chart, Range: &pb.Range{From: from, To: to, Low: low, Middle: guess, High: high}}
			s.Step(code, note, picture, "low", low, "middle", middle, "high", high)
		}
		if guesses == 0 {
			empty := s.chart(i18n.F("HP after each room"), 1, nil, nil)
			picture := &pb.Picture{Chart: empty, Range: &pb.Range{From: from, To: to, Low: low, High: high}}
			note := i18n.F("Even with no potion, %d HP would be enough. More HP never hurts, so each guess rules out half of the answers.", high)
			s.Step("low, high = 1", note, picture, "low", low, "high", high)
		}
		guesses++

		chart := s.walk(middle, deathRoom)
		if deathRoom < 0 {
			step("return True", i18n.F("With %d HP the hero survives every room.", middle), chart, &middle, low, high)
			step("high = middle", i18n.F("So the answer is at most %d.", middle), chart, nil, low, middle)
		} else {
			step("return False", i18n.F("With %d HP the hero dies in room %d.", middle, deathRoom+1), chart, &middle, low, high)
			step("low = middle", i18n.F("So the answer is at least %d.", middle+1), chart, nil, middle+1, high)
		}
	}}
	answer, err := solver.BinarySearch(observe.With(ctx, observer), s.Puzzle)
	hp := answer.MaxHP
	picture := &pb.Picture{Chart: s.walk(hp, -1), Range: &pb.Range{From: from, To: to, Low: hp, High: hp}}
	s.Step("print(", i18n.F("Low and high have met, so the answer is %d.", hp), picture, "low", hp, "high", hp)
	return answer, err
}

// walk draws the HP of a hero who starts with maxHP, as far as the room where that hero dies.
func (s *recording) walk(maxHP int64, deathRoom int) *pb.Chart {
	var left []int64
	hero := solver.Step{HP: maxHP, Attack: int64(s.Attack)}
	for i := 0; i < len(s.Rooms) && (deathRoom < 0 || i <= deathRoom); i++ {
		hero = hero.Enter(s.Rooms[i], maxHP)
		left = append(left, hero.HP)
	}
	return s.chart(i18n.F("HP after each room"), maxHP, left, map[int]pb.Role{deathRoom: pb.Role_ROLE_LEAVING})
}
