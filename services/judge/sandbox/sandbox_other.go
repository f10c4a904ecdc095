//go:build !linux || !(amd64 || arm64)

package sandbox

import "github.com/trisolver/trisolver/internal/i18n"

// Check says what this system lacks for the sandbox.
func Check() error { return i18n.F("the sandbox needs Linux on amd64 or arm64") }

func (Policy) become([]string) error { return Check() }
