package student

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
)

// pick is the right value, or the wrong one if the program has the bug.
func pick[T any](hasBug bool, right, wrong T) T {
	if hasBug {
		return wrong
	}
	return right
}

func (s *run) bomberman() {
	rows, cols, second := s.number(), s.number(), s.number()
	grid := make([][]byte, rows)
	for r := range grid {
		grid[r] = []byte(s.word())
		if s.bug("reads-zero") { // so that no bomb is seen
			grid[r] = []byte(strings.Repeat(".", cols))
		}
		if s.bug("reads-nothing") {
			grid[r] = []byte(strings.Repeat("?", cols))
		}
	}
	full := func() (g [][]byte) {
		for range rows {
			g = append(g, []byte(strings.Repeat("O", cols)))
		}
		return g
	}
	steps := pick(s.bug("no-left"), [][2]int{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}, [][2]int{{0, 1}, {1, 0}, {-1, 0}})
	oneAtATime, chain, wrap := s.bug("one-at-a-time"), s.bug("chain-reaction"), s.bug("edges-wrap")
	spared := s.bug("own-cell-spared")
	height, top := pick(s.bug("short-array"), rows, min(rows, 199)), pick(s.bug("row-0-safe"), 0, 1)
	blast := func() {
		next := full()
		var explode func(r, c int)
		explode = func(r, c int) {
			if !spared {
				next[r][c] = '.'
			}
			for _, step := range steps {
				r, c := r+step[0], c+step[1]
				if wrap && r < rows && c < cols {
					r, c = (r+rows)%rows, (c+cols)%cols
				}
				if r >= top && r < height && c >= 0 && c < cols && next[r][c] == 'O' {
					if next[r][c] = '.'; chain {
						explode(r, c)
					}
				}
			}
		}
		for r := range rows {
			for c := range cols {
				if grid[r][c] == 'O' && (!oneAtATime || next[r][c] == 'O') {
					explode(r, c)
				}
			}
		}
		grid = next
	}
	switch second = pick(s.bug("short-second"), second, int(int16(second))); {
	case second == 1 && !s.bug("second-1"), second%4 == 1 && s.bug("second-5-is-start"):
	case s.bug("stops-when-empty") && !slices.ContainsFunc(grid, func(row []byte) bool { return slices.Contains(row, 'O') }):
	case second%2 == 0:
		if second < 200 || !s.bug("stops-before-200") {
			grid = full()
		}
	default:
		if blast(); second%4 == 1 && !s.bug("second-3-repeats") {
			blast()
		}
	}
	for _, row := range grid {
		if s.bug("spaced") {
			row = []byte(strings.Join(strings.Split(string(row), ""), " "))
		}
		line := pick(s.bug("zero-for-o"), string(row), strings.ReplaceAll(string(row), "O", "0"))
		fmt.Fprintf(&s.out, pick(s.bug("crlf"), "%s\n", "%s \r\n"), line)
	}
}

func (s *run) chessboard() {
	rows, cols, size := s.number(), s.number(), 8
	if s.Number == 25682 {
		size = s.number()
	}
	if s.bug("sides-swapped") && rows != cols {
		panic("index out of range")
	}
	if s.bug("whole-board") {
		fmt.Fprintln(&s.out, s.wholeBoard(rows, cols))
		return
	}
	board, sums := make([]string, rows), make([][]int32, rows+1)
	sums[0] = make([]int32, cols+1)
	for r := range rows {
		board[r], sums[r+1] = s.word(), make([]int32, cols+1)
		for c := range cols {
			sums[r+1][c+1] = sums[r][c+1] + sums[r+1][c] - sums[r][c]
			if board[r][c] != "WB"[(r+c)%2] {
				sums[r+1][c+1]++
			}
		}
	}
	ownCorner, whiteOnly, narrow := s.bug("corner-colour-only"), s.bug("one-colour-only"), s.bug("short-sums")
	best, skip := pick(s.bug("low-start"), math.MaxInt32, size*size/2-1), pick(s.bug("last-windows-skipped"), 0, 1)
	best = pick(s.bug("million-start"), best, 1_000_000)
	lastTop, lastLeft := rows-size-skip-pick(s.bug("last-row-skipped"), 0, 1), pick(s.bug("square-board"), cols, min(rows, cols))-size-skip
	overwrites, neverResets, noAddBack, carried := s.bug("minimum-overwritten"), s.bug("counter-never-reset"), s.bug("prefix-sum-add-back"), 0
	lastColumnOnly, byFirstCell := s.bug("minimum-outside-loop"), s.bug("first-cell-colour")
	if s.bug("sixteen-start") {
		best = 16
	}
	for top := range lastTop + 1 {
		for left := pick(s.bug("first-column-skipped"), 0, min(1, lastLeft)); left <= lastLeft; left++ {
			white := int(sums[top+size][left+size] - sums[top][left+size] - sums[top+size][left] + sums[top][left])
			if noAddBack {
				white -= int(sums[top][left])
			}
			if narrow {
				white = int(uint16(white))
			}
			if (top+left)%2 == 1 {
				white = size*size - white
			}
			if neverResets {
				carried += white
				white = carried
			}
			if lastColumnOnly && left < lastLeft {
				continue
			}
			if byFirstCell {
				best = min(best, pickColour(board[0][0], white, size*size-white))
				continue
			}
			if overwrites {
				best = math.MaxInt32
			}
			if !ownCorner || board[top][left] == 'W' {
				best = min(best, white)
			}
			if !whiteOnly && (!ownCorner || board[top][left] == 'B') {
				best = min(best, size*size-white)
			}
		}
	}
	fmt.Fprintln(&s.out, best)
}

func pickColour(cell byte, white, black int) int {
	if cell == 'W' {
		return white
	}
	return black
}

func (s *run) wholeBoard(rows, cols int) int {
	wrong := 0
	for r := range rows {
		for c, cell := range []byte(s.word()) {
			if cell != "WB"[(r+c)%2] {
				wrong++
			}
		}
	}
	return min(wrong, rows*cols-wrong)
}

func (s *run) dungeon() {
	count, attack := s.number(), s.number()
	missing, peak, first := 0, 0, attack
	var rooms [][3]int
	for range pick(s.bug("short-array"), count, min(count, 100_000)) {
		rooms = append(rooms, [3]int{s.number(), s.number(), s.number()})
	}
	for _, room := range rooms {
		a, h := room[1], room[2]
		if room[0] == 2 {
			attack = pick(s.bug("attack-replaced"), attack+pick(s.bug("potion-adds-no-attack"), a, 0), a)
			attack = pick(s.bug("int32-attack"), attack, int(int32(attack)))
			attack = pick(s.bug("attack-capped"), attack, min(attack, 999_999))
			missing = pick(s.bug("overheal"), max(missing-h, 0), missing-h)
			missing = pick(s.bug("full-heal"), missing, 0)
			missing = pick(s.bug("heals-to-one-less"), missing, max(missing, 1))
			continue
		}
		missing += pick(s.bug("rounded-down"), (h-pick(s.bug("extra-hit"), 1, 0))/attack, h/attack-1) * a
		missing = pick(s.bug("int32-overflow"), missing, int(int32(missing)))
		peak = pick(s.bug("final-damage"), max(peak, missing), missing)
	}
	answer := peak + pick(s.bug("one-short"), 1, 0)
	if s.bug("search-bound") {
		answer = sort.Search(1e12, func(hp int) bool { return hp > peak })
	}
	if s.bug("search-bound-crash") && answer > 1e12 {
		panic("the result was never set")
	}
	if s.bug("search-from-zero") {
		answer = sort.Search(1e18, func(hp int) bool { return hp > peak || peak == 0 })
	}
	if s.bug("midpoint-overflow") {
		for low, high := 1, math.MaxInt64; low <= high; {
			if middle := (low + high) / 2; middle > peak || peak == 0 {
				answer, high = middle, middle-1
			} else {
				low = middle + 1
			}
		}
	}
	answer += pick(s.bug("three-more"), 0, 3)
	if s.bug("rare") && len(rooms) > 2 && rooms[0][0] == 2 && rooms[1][0] == 2 && answer%4 == 0 {
		answer += 5
	}
	if s.bug("scrambled") && answer%7 != 0 {
		answer += answer%2*6 - 3
	}
	if s.bug("crash-with-potion") && attack != first {
		panic("a potion")
	}
	s.hangs = s.bug("hang-with-potion") && attack != first
	if s.bug("prompt") {
		fmt.Fprint(&s.out, "Rooms? ")
	}
	if s.bug("search-one-short") {
		answer = 1 + sort.Search(1e18, func(less int) bool { return less+1 >= peak })
	}
	if s.bug("search-doubles") {
		answer = sort.Search(1e18, func(most int) bool { return survivesInDoubles(most, first, rooms) })
	}
	fmt.Fprintf(&s.out, pick(s.bug("decimal-point"), "%d\n", "%d.0\n"), pick(s.bug("double-rounding"), answer, int(float64(answer))))
}

func survivesInDoubles(most, attack int, rooms [][3]int) bool {
	hp := most
	for _, room := range rooms {
		if room[0] == 2 {
			hp, attack = min(hp+room[2], most), attack+room[1]
		} else if hp = int(float64(hp) - (math.Ceil(float64(room[2])/float64(attack))-1)*float64(room[1])); hp < 1 {
			return false
		}
	}
	return true
}
