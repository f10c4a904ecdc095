package harness

import "crypto/sha256"

// Key tells inputs apart without keeping them.
type Key [sha256.Size]byte

// KeyOf hashes an input in pieces, since turning a large one into bytes would copy it.
func KeyOf(input string) Key {
	hash := sha256.New()
	var piece [16 << 10]byte
	for len(input) > 0 {
		n := copy(piece[:], input)
		hash.Write(piece[:n])
		input = input[n:]
	}
	return Key(hash.Sum(nil))
}
