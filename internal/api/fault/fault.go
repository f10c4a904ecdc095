// Package fault describes a refused request: where it is wrong, why, and a
// reason that programs can match. It is plain Go, so solvers can use it.
package fault

import (
	"errors"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/excerpt"
)

// Reason is the machine-readable kind of an error. It travels in ErrorInfo.
type Reason string

// The reasons are public API; docs/api.md lists them.
const (
	InvalidInput     Reason = "INVALID_INPUT"
	LimitExceeded    Reason = "LIMIT_EXCEEDED"
	RequestTooLarge  Reason = "REQUEST_TOO_LARGE"
	Overloaded       Reason = "OVERLOADED"
	Unauthenticated  Reason = "UNAUTHENTICATED"
	Forbidden        Reason = "FORBIDDEN"
	Unavailable      Reason = "UNAVAILABLE"
	DeadlineExceeded Reason = "DEADLINE_EXCEEDED"
	Cancelled        Reason = "CANCELLED"
	SlowSender       Reason = "SLOW_SENDER"
	SlowReader       Reason = "SLOW_READER"
	NotFound         Reason = "NOT_FOUND"
	MethodNotAllowed Reason = "METHOD_NOT_ALLOWED"
	Internal         Reason = "INTERNAL"
)

// Error is a refusal that is safe to show to the caller.
type Error struct {
	Reason Reason
	Cause  i18n.Text
	// Field is the request field at fault, by its JSON path, if there is one.
	Field string
	// Line and Column place the fault in a text, from one. Zero is unknown.
	Line, Column int
	// Limit is the bound that was exceeded, if one was.
	Limit int64
	// Service names the service that is unavailable or did not answer, if one is at fault.
	Service string
}

// New returns an error with any reason.
func New(reason Reason, format string, args ...any) *Error {
	return &Error{Reason: reason, Cause: i18n.F(format, args...)}
}

// Invalid reports malformed input.
func Invalid(format string, args ...any) *Error {
	return New(InvalidInput, format, args...)
}

// OverLimit reports input that exceeds a limit, and names the limit with its unit.
func OverLimit(limit int64, unit i18n.Text, format string, args ...any) *Error {
	err := New(LimitExceeded, "%v: the limit is %d %v", i18n.F(format, args...), limit, unit)
	err.Limit = limit
	return err
}

// TooLarge reports something, such as "the request", that has too many bytes.
func TooLarge(what i18n.Text, limit int64) *Error {
	err := New(RequestTooLarge, "%v is too large: the limit is %d MiB (%d bytes)", what, limit>>20, limit)
	err.Limit = limit
	return err
}

// ServiceUnavailable reports a service that cannot be reached.
func ServiceUnavailable(service string) *Error {
	return New(Unavailable, "the %s service is unavailable", service).Of(service)
}

// CheckRange returns nil if value lies from low to high, and otherwise says so.
func CheckRange(name i18n.Text, value, low, high int64) *Error {
	switch {
	case value < low:
		return Invalid("%v is %d, but must be at least %d", name, value, low)
	case value > high:
		err := New(LimitExceeded, "%v is %d, but the limit is %d", name, value, high)
		err.Limit = high
		return err
	}
	return nil
}

// In names the request field at fault.
func (e *Error) In(field string) *Error {
	e.Field = field
	return e
}

// Of names the service at fault.
func (e *Error) Of(service string) *Error {
	e.Service = service
	return e
}

// At places the fault in a text. A column of zero means the whole line.
func (e *Error) At(line, column int) *Error {
	e.Line, e.Column = line, column
	return e
}

func (e *Error) Error() string { return e.Text().String() }

// Text returns the cause with its place, ready to be translated.
func (e *Error) Text() i18n.Text {
	switch {
	case e.Column > 0:
		return i18n.F("line %d, column %d: %v", e.Line, e.Column, e.Cause)
	case e.Line > 0:
		return i18n.F("line %d: %v", e.Line, e.Cause)
	case e.Field != "":
		return i18n.F("%s: %v", e.Field, e.Cause)
	}
	return e.Cause
}

// Quote makes a user's text fit for a message: short, and with no control characters.
func Quote(text string) string { return excerpt.Quote(text, 40) }

// InField names the request field of err, if it is an Error, and returns err.
func InField(field string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		e.Field = field
	}
	return err
}

// Choose looks up the value of an enum field.
func Choose[E ~int32, V any](field string, value E, choices map[E]V) (V, error) {
	choice, ok := choices[value]
	if !ok {
		return choice, Invalid("%d is not a known value", int32(value)).In(field)
	}
	return choice, nil
}
