package solver

import (
	"context"
	"encoding/binary"
)

// SlidingSums finds the best window in time linear in the board.
//
// Lay one chessboard over the whole board, white at the top left, and call a
// cell wrong if it differs. A window with n wrong cells costs n to paint that
// way and size²−n to paint the other way, so one count serves both colours.
// Each column keeps its count over the window's rows; a window's count is the
// one before it, plus the column that enters, less the column that leaves.
func SlidingSums(ctx context.Context, p Puzzle) (Window, error) {
	area := p.Size * p.Size
	best := Window{Repaints: area + 1}
	counts := make(columnCounts, 2*64*len(p.Board.Row(0)))
	for r := range p.Size - 1 {
		counts.add(p.Board.Row(r), r, 1)
	}
	for top := 0; top+p.Size <= p.Board.Rows && best.Repaints > 0; top++ {
		if err := ctx.Err(); err != nil {
			return Window{}, err
		}
		bottom := top + p.Size - 1
		counts.add(p.Board.Row(bottom), bottom, 1)
		wrong := 0
		for c := range p.Size - 1 {
			wrong += counts.at(c)
		}
		for left := 0; left+p.Size <= p.Board.Cols; left++ {
			wrong += counts.at(left + p.Size - 1)
			if wrong < best.Repaints || area-wrong < best.Repaints {
				best = cheaper(top, left, wrong, area)
			}
			wrong -= counts.at(left)
		}
		counts.add(p.Board.Row(top), top, -1)
	}
	return best, nil
}

// cheaper returns the better colouring of a window with so many wrong cells.
func cheaper(row, column, wrong, area int) Window {
	white := wrong
	if (row+column)%2 == 1 { // the overlaid board is black here
		white = area - wrong
	}
	return Window{Row: row, Column: column, WhiteCorner: white <= area-white, Repaints: min(white, area-white)}
}

// columnCounts holds a 16-bit count for each column. No count passes 4,096 or
// falls below 0, so one 64-bit addition updates four of them with no carry.
type columnCounts []byte

func (c columnCounts) at(column int) int {
	return int(binary.LittleEndian.Uint16(c[2*column:]))
}

// add counts the wrong cells of row r in (sign 1) or out (sign -1).
func (c columnCounts) add(row []uint64, r int, sign int64) {
	const evenColumns = 0x5555555555555555
	for w, word := range row {
		word ^= evenColumns << (r & 1)
		counts := (*[128]byte)(c[w*128:])
		for i := 0; i < 128; i += 8 {
			// The product holds the four bits 15 apart, which puts bit i at 16i.
			four := word & 15 * 0x0000200040008001 & 0x0001000100010001
			binary.LittleEndian.PutUint64(counts[i:i+8], binary.LittleEndian.Uint64(counts[i:i+8])+four*uint64(sign))
			word >>= 4
		}
	}
}
