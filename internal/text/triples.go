package text

import (
	"encoding/binary"
	"math/bits"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Triple is a line of three numbers.
type Triple [3]int32

// Batch is the most lines that Triples hands over at once.
const Batch = 512

// Triples reads count lines of three numbers, and hands them to use in batches.
// A batch is valid only during the call. plural names them, as "rooms" does. The
// first field must be a digit, and the others at least 1.
func (r *Reader) Triples(count int, plural i18n.Text, fields *[3]Field, use func([]Triple)) error {
	buffer := make([]Triple, min(count, Batch))
	for done := 0; done < count; {
		batch := buffer[:min(len(buffer), count-done)]
		n := 0
		if r.comment != comments {
			n = r.cleanTriples(batch, fields)
		}
		if n == 0 {
			values, err := r.Numbers(done, count, plural, fields[:]...)
			if err != nil {
				return err
			}
			batch[0], n = Triple{int32(values[0]), int32(values[1]), int32(values[2])}, 1
		}
		use(batch[:n])
		done += n
	}
	return nil
}

// cleanTriples fills batch from the block in hand while its lines are clean: one
// digit, then two numbers of up to seven digits, single spaces between, all in
// range. It returns how many lines it took.
func (r *Reader) cleanTriples(batch []Triple, fields *[3]Field) int {
	const window = 32 // more than any clean line, so that no load below needs a check
	text, at, n := r.unread, 0, 0
	for ; n < len(batch) && at+window <= len(text); n++ {
		line := (*[window]byte)(text[at : at+window])
		// The line's end is found apart from its numbers, so the processor can start
		// on the next line while it still works on this one. The end of a clean
		// line is at an offset from 5 to 18.
		end := 4 + lineFeed(binary.LittleEndian.Uint64(line[4:]), binary.LittleEndian.Uint64(line[12:]))
		at += end + 1

		second, gap := leadingNumber(binary.LittleEndian.Uint64(line[2:]))
		gap += 2
		third, stop := leadingNumber(binary.LittleEndian.Uint64(line[gap+1:]))
		stop += gap + 1
		first := int64(line[0]) - '0'
		if line[1] != ' ' || line[gap] != ' ' || line[end&31] != '\n' || // the spacing
			stop != end && (stop+1 != end || line[stop] != '\r') || // what follows the last number
			!fields[0].Holds(first) || !fields[1].Holds(second) || !fields[2].Holds(third) {
			at -= end + 1
			break
		}
		batch[n][0], batch[n][1], batch[n][2] = int32(first), int32(second), int32(third)
	}
	if n > 0 {
		r.unread = text[at:]
		r.line += n
		r.content = r.line
	}
	return n
}

const ones = 0x0101010101010101 // b*ones is eight copies of the byte b

// lineFeed returns the offset of the first line feed in sixteen characters, or 16.
func lineFeed(low, high uint64) int {
	// After the XOR a line feed is 0, the one byte whose top bit subtracting 1 turns on.
	low, high = low^'\n'*ones, high^'\n'*ones
	low, high = (low-ones)&^low&(0x80*ones), (high-ones)&^high&(0x80*ones)
	offset := 0
	if low == 0 {
		low, offset = high, 8
	}
	return offset + bits.TrailingZeros64(low)>>3
}

// leadingNumber reads up to seven digits at the start of eight characters, and
// returns their value and their count. With no digit the value is 0.
func leadingNumber(chars uint64) (value int64, width int) {
	digits := chars ^ '0'*ones
	// Adding 0x76 sets the top bit of a byte above 9. A carry can spoil only
	// later bytes, and only the first such byte matters.
	width = bits.TrailingZeros64((digits+0x76*ones|digits)&(0x80*ones)|1<<63) >> 3 & 7
	// Shifting pads the number to eight digits with leading zeros. Each product
	// then joins neighbours: into pairs, into fours, into the whole.
	digits = digits << 8 << ((56 - 8*width) & 63)
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(digits * (10000<<32 + 1) >> 32), width
}
