package testcase

import "github.com/trisolver/trisolver/internal/i18n"

// Bound is one number of an input, with the range that the contest allows it.
type Bound struct {
	// Name is like "the number of rows".
	Name     i18n.Text
	Value    int64
	Min, Max int
}

// CheckBounds names the first value that is outside its range.
func CheckBounds(number int, bounds ...Bound) error {
	for _, b := range bounds {
		if b.Value < int64(b.Min) || b.Value > int64(b.Max) {
			return i18n.F("%v is %d, but problem %d allows only %d to %d", b.Name, b.Value, number, b.Min, b.Max)
		}
	}
	return nil
}
