package tracer

import (
	"fmt"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	pb "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// shownOfQueue is how many bombs at the front of the queue are drawn.
const shownOfQueue = 24

func (s *recording) queue() solver.Observer {
	// before is the grid as the last step left it, and queued is how long the queue was then.
	before, queued := s.Grid, 0
	step := func(code string, note i18n.Text, picture *pb.Picture, now int, grid *bitgrid.Grid, queue []solver.Bomb) {
		s.addQueue(picture, now, queue)
		s.Step(code, note, picture, "now", now, "len(queue)", len(queue))
		before, queued = bitgrid.Build(grid.Rows, grid.Cols, grid.At), len(queue)
	}
	return solver.Observer{
		Planted: func(now int, grid *bitgrid.Grid, queue []solver.Bomb) {
			switch {
			case now == 0:
				step("queue = deque((3", i18n.F("The queue starts with the given bombs, all due at second 3."),
					plain(grid), now, grid, queue)
			case now%2 == 0:
				note := i18n.F("At second %d, each empty cell gets a bomb that is due at second %d and joins the back of the queue.",
					now, now+3)
				step("queue.extend", note, s.planting(before, grid), now, grid, queue)
			case now == 1:
				step("for now in", i18n.F("Nothing happens in second 1."), plain(grid), now, grid, queue)
			case len(queue) == 0 || queue[0].Due != now:
				step("while queue", i18n.F("No bomb in the queue is due at second %d.", now), plain(grid), now, grid, queue)
			}
		},
		WentOff: func(now int, grid *bitgrid.Grid, queue []solver.Bomb) {
			if s.Stopped() {
				return
			}
			bomb, due := queue[0], bitgrid.New(grid.Rows, grid.Cols)
			due.Flip(bomb.Row, bomb.Col)
			note := i18n.F("The bomb in row %d, column %d leaves the front of the queue and goes off.", bomb.Row+1, bomb.Col+1)
			if !before.At(bomb.Row, bomb.Col) {
				note = i18n.F("The bomb in row %d, column %d was just cleared, but it is due in this same second, so it still goes off.",
					bomb.Row+1, bomb.Col+1)
			}
			picture := s.blast(before, due)
			// A neighbour that is due in this second will go off too, so it must not be marked as only cleared.
			for _, other := range queue[1:] {
				if row := picture.Marks[other.Row]; other.Due == now && row[other.Col] == '#' {
					picture.Marks[other.Row] = row[:other.Col] + "." + row[other.Col+1:]
				}
			}
			step("queue.popleft", note, picture, now, grid, queue[1:])
		},
		Swept: func(now int, grid *bitgrid.Grid, queue []solver.Bomb) {
			if cleared := queued - len(queue); cleared > 0 {
				note := i18n.F(
					"There is no chain reaction, so the bombs that were cleared leave the queue without going off (%d in all).", cleared)
				step("queue = deque(bomb", note, plain(grid), now, grid, queue)
			}
		},
	}
}

// addQueue adds the queue to a picture, and the seconds left to each of its bombs.
func (s *recording) addQueue(picture *pb.Picture, now int, queue []solver.Bomb) {
	picture.QueueLength = new(int32(len(queue)))
	secondsLeft := map[[2]int]byte{}
	for i, bomb := range queue {
		secondsLeft[[2]int{bomb.Row, bomb.Col}] = byte('0' + bomb.Due - now)
		if i >= shownOfQueue {
			continue
		}
		item := &pb.Item{Text: fmt.Sprintf("%d,%d", bomb.Row+1, bomb.Col+1)}
		switch bomb.Due - now {
		case 0:
			item.Role = pb.Role_ROLE_LEAVING
		case 3:
			item.Role = pb.Role_ROLE_ENTERING
		}
		picture.Queue = append(picture.Queue, item)
	}
	picture.Digits = s.layer(func(r, c int) byte {
		if digit, ok := secondsLeft[[2]int{r, c}]; ok && picture.Grid[r][c] == solver.Cells.On {
			return digit
		}
		return '.'
	})
}

func (s *recording) timers() solver.Observer {
	return solver.Observer{Ticked: func(now int, before, after []int) {
		where := func(seconds []int, holds func(due int) bool) *bitgrid.Grid {
			return bitgrid.Build(s.Grid.Rows, s.Grid.Cols, func(r, c int) bool { return holds(seconds[r*s.Grid.Cols+c]) })
		}
		isBomb := func(due int) bool { return due != 0 }
		had, has, due := where(before, isBomb), where(after, isBomb), where(before, func(due int) bool { return due == now })
		step := func(code string, note i18n.Text, picture *pb.Picture, seconds []int) {
			picture.Digits = s.layer(func(r, c int) byte {
				if due := seconds[r*s.Grid.Cols+c]; due != 0 {
					return byte('0' + due - now)
				}
				return '.'
			})
			s.Step(code, note, picture, "now", now)
		}

		if now == 0 {
			step("timers = [[3", i18n.F("Each given bomb gets a timer of 3 seconds."), plain(has), after)
			return
		}
		step("timer - 1", i18n.F("At second %d, every timer counts down by one.", now), plain(had), before)
		switch {
		case now%2 == 0:
			step("timer or 3", i18n.F("The second is even, so every empty cell gets a bomb with a timer of 3."), s.planting(had, has), after)
		case due.Count() > 0:
			step("for r, c in due", i18n.F("The bombs whose timers have run out all go off together."), s.blast(had, due), before)
			step("timers[y][x] = 0", i18n.F("The bombs beside them lose their timers, so they never go off."), plain(has), after)
		}
	}}
}
