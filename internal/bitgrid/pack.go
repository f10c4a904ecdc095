package bitgrid

import "encoding/binary"

// ones has the lowest bit of each byte set, so b*ones is eight copies of b.
const ones = 0x0101010101010101

// pack turns characters into bits, and reports whether all were in the
// alphabet. The two characters must differ in their lowest bit, as '.' and 'O'
// do, and 'B' and 'W'.
//
// It takes eight characters at a step. XOR with Off leaves each valid byte 0 or
// Off^On, so the byte's lowest bit is the cell. Multiplying those bits by
// Off^On rebuilds what valid bytes would be, and any difference is a stranger.
func pack(words []uint64, text []byte, a Alphabet) bool {
	// The product with gather has bit 8i of the factor at bit 56+i, and no two
	// of its terms meet, so its top byte is the eight cells in order.
	const gather = 0x0102040810204080
	off, diff := uint64(a.Off)*ones, uint64(a.Off^a.On)
	var strangers uint64
	for w := range words {
		var word uint64
		chars, i := text[w*64:min(w*64+64, len(text))], 0
		for ; i+8 <= len(chars); i += 8 {
			x := binary.LittleEndian.Uint64(chars[i:]) ^ off
			cells := x & ones
			strangers |= x ^ cells*diff
			word |= cells * gather >> 56 << (i & 63)
		}
		for ; i < len(chars); i++ {
			x := uint64(chars[i] ^ a.Off)
			strangers |= x ^ x&1*diff
			word |= x & 1 << (i & 63)
		}
		words[w] = word
	}
	return strangers == 0
}

// spread[b] has bit i of b as the lowest bit of byte i.
var spread = func() (table [256]uint64) {
	for b := 1; b < len(table); b++ {
		table[b] = table[b>>1]<<8 | uint64(b&1)
	}
	return table
}()

// unpack writes 64 characters for each word, eight at a step.
func unpack(text []byte, words []uint64, a Alphabet) {
	off, diff := uint64(a.Off)*ones, uint64(a.Off^a.On)
	for w, word := range words {
		chars := (*[64]byte)(text[w*64:])
		for i := 0; i < 64; i += 8 {
			binary.LittleEndian.PutUint64(chars[i:i+8], spread[byte(word)]*diff^off)
			word >>= 8
		}
	}
}
