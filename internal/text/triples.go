package text

import (
	"encoding/binary"
	"math/bits"
)

// Triple is a line of three numbers.
type Triple [3]int32

// Triples reads count lines of three numbers, and hands them to use in batches.
// A batch is valid only during the call. noun names a line, such as "room".
func (r *Reader) Triples(count int, noun string, fields *[3]Field, use func([]Triple)) error {
	buffer := make([]Triple, min(count, 1024))
	var scratch [3]int64
	for done := 0; done < count; {
		batch := buffer[:min(len(buffer), count-done)]
		n := r.cleanTriples(batch, fields)
		if n == 0 {
			line, err := r.nextLine()
			if err != nil {
				return r.missing(err, done, count, noun)
			}
			values, err := r.numbers(line, fields[:], scratch[:0])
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
	text, n := r.unread, 0
	for n < len(batch) && len(text) >= window {
		line := (*[window]byte)(text)
		first := int64(line[0]) - '0'
		second, width := leadingNumber(binary.LittleEndian.Uint64(line[2:]))
		gap := 2 + width&7
		third, width := leadingNumber(binary.LittleEndian.Uint64(line[gap+1:]))
		end := gap + 1 + width&7
		if line[end] == '\r' {
			end++
		}
		// A missing number reads as -1, and eight digits as a width of 0, which
		// leaves a digit where the separator should be.
		if !isDigit(line[0]) || line[1] != ' ' || line[gap] != ' ' || line[end] != '\n' ||
			!fields[0].Holds(first) || !fields[1].Holds(second) || !fields[2].Holds(third) {
			break
		}
		batch[n] = Triple{int32(first), int32(second), int32(third)}
		text = text[end+1:]
		n++
	}
	if n > 0 {
		r.unread = text
		r.line += n
		r.content = r.line
	}
	return n
}

// leadingNumber reads the digits at the start of eight characters, and returns
// their value and their count.
func leadingNumber(chars uint64) (value int64, width int) {
	const ones = 0x0101010101010101
	digits := chars ^ '0'*ones
	// Adding 0x76 sets the top bit of a byte above 9. A carry can spoil only
	// later bytes, and only the first such byte matters.
	width = bits.TrailingZeros64((digits+0x76*ones|digits)&(0x80*ones)) / 8
	if width == 0 {
		return -1, 0
	}
	// Shifting pads the number to eight digits with leading zeros. Each product
	// then joins neighbours: into pairs, into fours, into the whole.
	digits <<= (64 - 8*width) & 63
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(digits * (10000<<32 + 1) >> 32), width
}
