package solver

import "context"

// Greedy solves a puzzle in one pass.
func Greedy(_ context.Context, p Puzzle) (Answer, error) {
	t := newTally(p.Attack)
	t.walk(p.Rooms)
	return t.answer(), nil
}

// tally follows how much HP the hero is missing. That does not depend on the
// maximum: a monster adds to it, and a potion takes from it down to zero. So
// the least maximum is one more than the most that is ever missing.
type tally struct {
	attack, missing, peak int64
	rooms, peakRoom       int
}

func newTally(attack int32) *tally {
	return &tally{attack: int64(attack), peakRoom: -1}
}

func (t *tally) walk(rooms []Room) {
	attack, missing := t.attack, t.missing
	for i, room := range rooms {
		if room.Kind == Potion {
			attack += int64(room.Attack)
			missing = max(missing-int64(room.Health), 0)
			continue
		}
		missing += (int64(room.Health) - 1) / attack * int64(room.Attack)
		if missing > t.peak {
			t.peak, t.peakRoom = missing, t.rooms+i
		}
	}
	t.attack, t.missing, t.rooms = attack, missing, t.rooms+len(rooms)
}

func (t *tally) answer() Answer {
	return Answer{MaxHP: t.peak + 1, CriticalRoom: t.peakRoom}
}
