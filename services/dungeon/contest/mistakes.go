package contest

import (
	"math"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

type (
	knownMistake = mistake.Mistake[puzzle, program]
	variants     = []func(*program)
)

// mistakes are the known ones, likeliest first.
var mistakes = []knownMistake{
	{
		ID: "extra-hit",
		Rule: i18n.F("A monster does not strike back after the blow that kills it, " +
			"even if its health is an exact multiple of the hero's attack."),
		Variants: variants{func(p *program) {
			p.hitsAgain = func(health, attack int64) bool { return health%attack == 0 }
		}},
		Example: func(c puzzle, _ string) i18n.Text {
			i, hero := c.firstRoom(func(room solver.Room, hero solver.Step) bool {
				return room.Kind == solver.Monster && int64(room.Health)%hero.Attack == 0
			})
			return i18n.F("In room %d, the monster's health is %d and the hero's attack is %d, so the hero takes %v, "+
				"not %d.",
				i+1, c.Rooms[i].Health, hero.Attack, i18n.Count(hero.Blows-1, "hit"), hero.Blows)
		},
	},
	{
		ID:       "overheal",
		Rule:     i18n.F("A potion cannot heal past the maximum HP, so what is left over is lost."),
		Variants: variants{func(p *program) { p.heal = same }},
		Example: func(c puzzle, _ string) i18n.Text {
			i, hero := c.firstRoom(func(room solver.Room, hero solver.Step) bool {
				return room.Kind == solver.Potion && hero.HPChange < int64(room.Health)
			})
			return i18n.F("The potion in room %d could heal %d HP, "+
				"but the hero has lost only %d.", i+1, c.Rooms[i].Health, hero.HPChange)
		},
	},
	{
		ID:       "final-damage",
		Rule:     i18n.F("The hero must survive the worst moment, not only the last one."),
		Variants: variants{func(p *program) { p.worst = func(_, last int64) int64 { return last } }},
		Example: func(c puzzle, output string) i18n.Text {
			return i18n.F("%s HP would cover the damage left at the end, but room %d needs %d before a potion heals it.",
				strings.TrimSpace(output), c.answer().CriticalRoom+1, c.answer().MaxHP)
		},
	},
	{
		ID:        "one-short",
		Rule:      i18n.F("The hero dies at 0 HP, so the answer is one more than the largest loss of HP."),
		AfterLoop: true,
		Variants: variants{
			func(p *program) { p.addOne = func(answer int64) int64 { return answer - 1 } },
			// A search that starts from 1 never says 0.
			func(p *program) { p.addOne = func(answer int64) int64 { return max(answer-1, 1) } },
		},
		Example: func(c puzzle, output string) i18n.Text {
			return i18n.F("Here that loss is %s, so the answer is %d.", strings.TrimSpace(output), c.answer().MaxHP)
		},
	},
	{
		ID:       "monster-strikes-first",
		Rule:     i18n.F("The hero strikes first, so each monster strikes one time fewer than the hero does."),
		Variants: variants{func(p *program) { p.hitsAgain = func(_, _ int64) bool { return true } }},
		Example: func(c puzzle, output string) i18n.Text {
			return i18n.F("If each monster strikes once more, the result is %s, "+
				"not %d.", strings.TrimSpace(output), c.answer().MaxHP)
		},
	},
	{
		ID:   "rounded-down",
		Rule: i18n.F("The number of blows is rounded up, but dividing two integers rounds down before any ceil sees the result."),
		Variants: variants{
			func(p *program) {
				p.hits = func(health, attack, extra int64) int64 { return health/attack - 1 + extra }
			},
			func(p *program) {
				p.hits = func(health, attack, extra int64) int64 { return max(health/attack-1+extra, 0) }
			},
		},
		Example: func(c puzzle, _ string) i18n.Text {
			i, hero := c.firstRoom(func(room solver.Room, hero solver.Step) bool {
				return room.Kind == solver.Monster && int64(room.Health)%hero.Attack != 0
			})
			return i18n.F("In room %d, the monster's health is %d and the hero's attack is %d, so the hero needs %v.",
				i+1, c.Rooms[i].Health, hero.Attack, i18n.Count(hero.Blows, "blow"))
		},
	},
	{
		ID: "decimal-point",
		Rule: i18n.F("The answer is a whole number, but a division made it a float (in Python, " +
			"write // instead of /)."),
		AfterLoop: true,
		Variants:  variants{func(p *program) { p.suffix = ".0" }},
		Example:   comesOutAs,
	},
	{
		ID:   "int32-overflow",
		Rule: i18n.F("Both damage and attack can outgrow 32 bits, so every sum and product needs a 64-bit type."),
		Variants: variants{
			func(p *program) { p.attackType, p.productType, p.sumType, p.otherType = in32, in32, in32, in32 },
			func(p *program) { p.answerType = in32 },
			func(p *program) { p.answerType = func(n int64) int64 { return int64(uint32(n)) } },
			func(p *program) { p.productType = in32 },
			func(p *program) { p.attackType = in32 },
			func(p *program) { p.productType, p.attackType = in32, in32 },
			func(p *program) { p.sumType = in32 },
		},
		Example: func(c puzzle, output string) i18n.Text {
			right, got := c.answer().MaxHP, strings.TrimSpace(output)
			_, hero := c.firstRoom(func(solver.Room, solver.Step) bool { return false })
			if hero.Attack > math.MaxInt32 {
				return i18n.F("Here the attack reaches %d and overflows, "+
					"so the answer %d comes out as %s.", hero.Attack, right, got)
			}
			return i18n.F("Here the damage overflows, so the answer %d comes out as %s.", right, got)
		},
	},
	doubleRounding,
	searchBound,
	{
		ID:        "search-from-zero",
		Rule:      i18n.F("A hero with 0 HP is dead from the start, so the search must begin at 1."),
		AfterLoop: true,
		Variants:  variants{inPlaceOfOne(0)},
		Example:   comesOutAs,
	},
	{
		ID:        "midpoint-overflow",
		Rule:      i18n.F("With the largest 64-bit number as the upper bound, low + high overflows; use low + (high - low) / 2."),
		AfterLoop: true,
		// The first guess overflows to this, and the hero seems to survive it if no monster strikes.
		Variants: variants{inPlaceOfOne(math.MinInt64 / 2)},
		Example:  comesOutAs,
	},
	{
		ID:       "potion-adds-no-attack",
		Rule:     i18n.F("A potion raises the hero's attack as well as healing."),
		Variants: variants{func(p *program) { p.gain = func(int64) int64 { return 0 } }},
		Example: func(c puzzle, output string) i18n.Text {
			return i18n.F("Keeping the attack at %d gives %s, not %d.", c.Attack, strings.TrimSpace(output), c.answer().MaxHP)
		},
	},
}

func in32(n int64) int64 { return int64(int32(n)) }

// inPlaceOfOne returns a variant that goes wrong only when the answer is 1.
func inPlaceOfOne(printed int64) func(*program) {
	return func(p *program) {
		p.lowest = func(answer int64) int64 {
			if answer == 1 {
				return printed
			}
			return answer
		}
	}
}

func comesOutAs(c puzzle, output string) i18n.Text {
	return i18n.F("Here %d comes out as %s.", c.answer().MaxHP, strings.TrimSpace(output))
}

// firstRoom plays the dungeon until stop, or to its end, and returns the room and the hero after it.
func (p puzzle) firstRoom(stop func(room solver.Room, after solver.Step) bool) (int, solver.Step) {
	maxHP := p.answer().MaxHP
	hero := solver.Step{HP: maxHP, Attack: int64(p.Attack)}
	for i, room := range p.Rooms {
		hero = hero.Enter(room, maxHP)
		if stop(room, hero) {
			return i, hero
		}
	}
	return len(p.Rooms) - 1, hero
}
