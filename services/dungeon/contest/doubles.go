package contest

import (
	"fmt"
	"strconv"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

var doubleRounding = knownMistake{
	ID: "double-rounding",
	Rule: i18n.F(
		"A double holds whole numbers exactly only up to 2^53, so this needs 64-bit integers throughout (BigInt in JavaScript)."),
	AfterLoop: true,
	Variants:  throughDoubles(),
	Example:   comesOutAs,
}

// throughDoubles returns a variant for each place where a double may come in.
func throughDoubles() (all variants) {
	add := func(format func(p *program, answer int64) string) {
		all = append(all, func(p *program) {
			p.format = func(p *program, answer int64) string {
				if answer < 1<<53 {
					return fmt.Sprint(answer)
				}
				return format(p, answer)
			}
		})
	}
	// A walk in doubles can be predicted only for a program that is right otherwise.
	addAlone := func(format func(p *program) string) {
		add(func(p *program, answer int64) string {
			if answer != p.dungeon.answer().MaxHP {
				return ""
			}
			return format(p)
		})
	}
	for _, printed := range []func(float64) string{likeC, likeJavaScript, likePython} {
		add(func(_ *program, answer int64) string { return printed(float64(answer)) })
		addAlone(func(p *program) string { return printed(p.dungeon.sumInDoubles(0) + 1) })
		addAlone(func(p *program) string { return printed(p.dungeon.sumInDoubles(1)) })
	}
	addAlone(func(p *program) string { return fmt.Sprint(int64(p.dungeon.sumInDoubles(0)) + 1) })
	add(func(_ *program, answer int64) string { return fmt.Sprint(int64(float64(answer-1)) + 1) })
	addAlone((*program).searchWithDoubles)
	return all
}

func likeC(value float64) string          { return strconv.FormatFloat(value, 'f', 0, 64) }
func likeJavaScript(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func likePython(value float64) string {
	if value < 1e16 {
		return likeJavaScript(value)
	}
	return strconv.FormatFloat(value, 'e', -1, 64)
}

// sumInDoubles walks the rooms with a sum that begins at start.
func (p puzzle) sumInDoubles(start float64) float64 {
	attack, need, peak := int64(p.Attack), start, start
	for _, room := range p.Rooms {
		if room.Kind == solver.Potion {
			attack += int64(room.Attack)
			need = max(need-float64(room.Health), start)
		} else {
			need += float64((int64(room.Health) - 1) / attack * int64(room.Attack))
			peak = max(peak, need)
		}
	}
	return peak
}

// searchWithDoubles returns what a binary search finds if each fight goes through
// a double, as hp -= (ceil((double)h / attack) - 1) * a does in C.
func (p *program) searchWithDoubles() string {
	rooms, right := p.dungeon.Rooms, p.dungeon.answer().MaxHP
	if len(rooms) > maxRooms {
		return "" // It would take too long to find out.
	}
	survives := func(maxHP int64) bool {
		hero := solver.Step{HP: maxHP, Attack: int64(p.dungeon.Attack)}
		for _, room := range rooms {
			before := hero.HP
			hero = hero.Enter(room, maxHP)
			if room.Kind == solver.Monster {
				hero.HP = int64(float64(before) + float64(hero.HPChange))
			}
			if hero.HP < 1 {
				return false
			}
		}
		return true
	}
	drift := 16 * int64(len(rooms)) // No room rounds by more than 16.
	tooLow, enough := right-drift, right+drift
	for enough-tooLow > 1 && p.ctx.Err() == nil {
		if guess := (tooLow + enough) / 2; survives(guess) {
			enough = guess
		} else {
			tooLow = guess
		}
	}
	return fmt.Sprint(enough)
}
