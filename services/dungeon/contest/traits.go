package contest

import (
	"math"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// roomCounts counts what happens to a hero who has just enough HP.
type roomCounts struct {
	monsters, potions             int64
	oneBlow, exact, inexact, hurt int64 // monsters, by how they die
	wasted, whole, atFull, healed int64 // potions, by how they heal
	hurtAfterPotion               int64
	potionsInRow                  bool
	mostBlows, mostDamage         int64
	lastAttack                    int64
}

func (p puzzle) roomCounts(maxHP int64) roomCounts {
	var j roomCounts
	hero := solver.Step{HP: maxHP, Attack: int64(p.Attack)}
	for i, room := range p.Rooms {
		before := hero
		hero = hero.Enter(room, maxHP)
		if room.Kind == solver.Potion {
			j.potions++
			j.potionsInRow = j.potionsInRow || i > 0 && p.Rooms[i-1].Kind == solver.Potion
			j.wasted += count(hero.HPChange < int64(room.Health))
			j.whole += count(hero.HP < maxHP)
			j.atFull += count(before.HP == maxHP)
			j.healed += count(hero.HPChange > 0)
			continue
		}
		j.monsters++
		j.oneBlow += count(hero.Blows == 1)
		j.hurt += count(hero.Blows > 1)
		j.hurtAfterPotion += count(hero.Blows > 1 && j.potions > 0)
		j.exact += count(int64(room.Health)%hero.Attack == 0)
		j.inexact += count(int64(room.Health)%hero.Attack != 0)
		j.mostBlows = max(j.mostBlows, int64(hero.Blows))
		j.mostDamage = max(j.mostDamage, -hero.HPChange)
	}
	j.lastAttack = hero.Attack
	return j
}

func count(happens bool) int64 {
	if happens {
		return 1
	}
	return 0
}

func (p puzzle) Traits() testcase.Traits {
	answer := p.answer()
	hp, rooms := answer.MaxHP, len(p.Rooms)
	j := p.roomCounts(hp)

	// Accepted programs have used doubles, and bounds near 10¹⁷.
	t := testcase.Traits{Extreme: hp > 1<<53}
	t.Fact(hp == 1, i18n.F("the answer is 1"), i18n.F("the answer is more than 1"))
	t.Fact(j.potions > 0, i18n.F("there is a potion"), i18n.F("there is no potion"))
	t.Fact(rooms == 1, i18n.F("there is one room"), i18n.F("there is more than one room"))
	t.Fact(j.monsters > 1, i18n.F("there are several monsters"), i18n.F("there is one monster"))
	t.Fact(j.potions > 1, i18n.F("there are several potions"), i18n.Text{})
	t.Fact(p.Rooms[0].Kind == solver.Potion, i18n.F("the first room has a potion"), i18n.F("the first room has a monster"))
	t.Fact(j.potionsInRow, i18n.F("two potions come in a row"), i18n.Text{})
	t.Fact(j.oneBlow > 0, i18n.F("a monster dies at the first blow"), i18n.Text{})
	t.Fact(j.hurt > 1, i18n.F("several monsters strike back"), i18n.Text{})
	t.Fact(j.exact > 0, i18n.F("a monster's health is a multiple of the hero's attack"), i18n.Text{})
	t.Fact(j.inexact > 0, i18n.F("a monster's health is not a multiple of the hero's attack"), i18n.Text{})
	t.Fact(j.healed > 0, i18n.F("a potion comes after some damage"), i18n.Text{})
	t.Fact(j.wasted > 0, i18n.F("a potion would heal past the maximum"), i18n.Text{})
	t.Fact(j.whole > 0, i18n.F("a potion heals only part of the damage"), i18n.Text{})
	t.Fact(j.atFull > 0, i18n.F("a potion comes at full HP"), i18n.Text{})
	t.Fact(j.hurtAfterPotion > 0, i18n.F("a monster strikes after a potion"), i18n.Text{})
	t.Fact(hp > 1 && answer.CriticalRoom < rooms-1, i18n.F("the worst moment comes before the last room"), i18n.Text{})
	t.Fact(answer.CriticalRoom == rooms-1, i18n.F("the worst moment is in the last room"), i18n.Text{})
	t.Fact(hp > math.MaxInt32, i18n.F("the answer does not fit in 32 bits"), i18n.Text{})
	t.Fact(j.mostDamage > math.MaxInt32, i18n.F("one monster's damage does not fit in 32 bits"), i18n.Text{})
	t.Fact(j.lastAttack > math.MaxInt32, i18n.F("the hero's attack outgrows 32 bits"), i18n.Text{})
	t.Fact(hp > math.MaxInt32 || j.lastAttack > math.MaxInt32, i18n.F("the answer or the attack outgrows 32 bits"), i18n.Text{})
	t.Fact(hp > 1<<53, i18n.F("the answer is above 2^53"), i18n.Text{})
	t.Fact(hp%2 == 0, i18n.F("the answer is even"), i18n.F("the answer is odd"))
	t.Size(i18n.F("the number of rooms"), int64(rooms))
	t.Size(i18n.F("the answer"), hp)
	t.Size(i18n.F("the hero's attack at the end"), j.lastAttack)
	t.Size(i18n.F("the most blows in one fight"), j.mostBlows)
	return t
}

func (p puzzle) Observe(output string) []finding.Finding {
	got, ok := compare.Number(output)
	switch {
	case !ok:
		return finding.NotANumber(output)
	case got < 1:
		return finding.ImpossibleAnswer(i18n.F("The output is below 1, but the hero needs 1 HP just to be alive."))
	}
	return nil
}
