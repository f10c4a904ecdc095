package contest

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// program models a solution that walks the rooms once. A mistake replaces some of its steps.
type program struct {
	ctx     context.Context
	dungeon puzzle

	// These are the steps of the walk.
	hitsAgain func(health, attack int64) bool
	hits      func(health, attack, extra int64) int64
	gain      func(attack int64) int64
	heal      func(damage int64) int64
	worst     func(peak, last int64) int64
	// These say what a variable keeps of a value that is put in it.
	attackType, productType, sumType, otherType func(int64) int64

	// These follow the walk, in this order.
	addOne, answerType, lowest func(answer int64) int64
	search                     func(answer int64, rooms int) (found int64, ok bool)
	format                     func(p *program, answer int64) string
	suffix                     string
}

func same(n int64) int64 { return n }

func (p puzzle) Simulator(ctx context.Context) mistake.Simulator {
	right := program{
		ctx:         ctx,
		dungeon:     p,
		hitsAgain:   func(_, _ int64) bool { return false },
		hits:        func(health, attack, extra int64) int64 { return (health-1)/attack + extra },
		gain:        same,
		heal:        func(damage int64) int64 { return max(damage, 0) },
		worst:       func(peak, _ int64) int64 { return peak },
		attackType:  same,
		productType: same,
		sumType:     same,
		otherType:   same,
		addOne:      same,
		answerType:  same,
		lowest:      same,
		search:      func(answer int64, _ int) (int64, bool) { return answer, true },
		format:      func(_ *program, answer int64) string { return strconv.FormatInt(answer, 10) },
	}
	return mistake.NewSimulator(ctx, right, (*program).walk, (*program).print)
}

// unknown is the result of a walk whose output cannot be predicted.
const unknown = math.MinInt64

// walk returns one more than the most damage that the hero carries.
func (p *program) walk() int64 {
	var damage, peak int64
	attack := int64(p.dungeon.Attack)
	for _, room := range p.dungeon.Rooms {
		a, h := int64(room.Attack), int64(room.Health)
		if room.Kind == solver.Potion {
			attack = p.attackType(attack + p.gain(a))
			damage = p.heal(p.otherType(damage - h))
			continue
		}
		if attack == 0 {
			return unknown // It would divide by zero.
		}
		hits := p.hits(h, attack, count(p.hitsAgain(h, attack)))
		damage = p.sumType(damage + p.productType(hits*a))
		peak = max(peak, damage)
	}
	return p.otherType(p.worst(peak, damage) + 1)
}

func (p *program) print(walked int64) string {
	if walked == unknown {
		return ""
	}
	answer, ok := p.search(p.lowest(p.answerType(p.addOne(walked))), len(p.dungeon.Rooms))
	if !ok {
		return mistake.Crashes
	}
	output := p.format(p, answer)
	switch {
	case output == "":
		return ""
	case strings.Contains(output, "e"):
		return output + "\n"
	}
	return output + p.suffix + "\n"
}
