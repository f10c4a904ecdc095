package harness

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/trisolver/trisolver/internal/i18n"
)

// ErrNoInput is a case that came to nothing, and is passed over.
var ErrNoInput = errors.New("the case has no input")

// ErrNoAnswer marks an input that is valid, but that the problem cannot answer.
var ErrNoAnswer = new(i18n.F("the input cannot be checked"))

// InputError is a problem's trouble with one input.
type InputError struct {
	Reason i18n.Text
	// ForStudents, if it is set, is the reason without the names of the problem's files.
	ForStudents *i18n.Text
}

func (e *InputError) Error() string { return e.Reason.String() }

// Text lets the error be translated.
func (e *InputError) Text() i18n.Text { return e.Reason }

func (e *InputError) Unwrap() error { return e.Reason }

// Fault is what is wrong with a problem, whatever the input.
type Fault struct {
	Reason i18n.Text
	// IsPublic says that the reason quotes nothing of the problem's tests or programs.
	IsPublic bool
}

func (f *Fault) Error() string { return f.Reason.String() }

// Text lets the error be translated.
func (f *Fault) Text() i18n.Text { return f.Reason }

func (f *Fault) Unwrap() error { return f.Reason }

// IsProblemsFault reports whether an error of a judging is the problem's, and not the machine's or the program's.
func IsProblemsFault(err error) bool {
	_, isFault := errors.AsType[*Fault](err)
	_, isAboutInput := errors.AsType[*InputError](err)
	return isFault || isAboutInput
}

// CheckerError is a checker that crashed on one program's output. Other programs can still be judged.
type CheckerError struct {
	Reason i18n.Text
	// Hidden says that the case was a hidden one.
	Hidden bool
}

func (e *CheckerError) Error() string { return e.Reason.String() }

// Text lets the error be translated.
func (e *CheckerError) Text() i18n.Text { return e.Reason }

// ReferenceError is the fault of a reference that came with a submission. Whoever sent that may be told the reason.
// The first line of that quotes nothing, since it is logged.
type ReferenceError struct{ Reason i18n.Text }

func (e *ReferenceError) Error() string { return e.Reason.String() }

// Text lets the error be translated.
func (e *ReferenceError) Text() i18n.Text { return e.Reason }

// ForStudents returns an error of a judging without what it may say of hidden tests, or of the problem's programs.
func ForStudents(err error) error {
	if crash, ok := errors.AsType[*CheckerError](err); ok {
		reason := i18n.F("the program was not judged, since the problem's checker could not read its output. " +
			"Check that the output has the form that the statement asks for")
		return &CheckerError{Reason: reason, Hidden: crash.Hidden}
	}
	if fault, ok := errors.AsType[*Fault](err); ok && fault.IsPublic || !IsProblemsFault(err) {
		return err
	}
	reason := i18n.F("the program was not judged, since the problem itself has a fault. " +
		"The problem's author can find it with trisolver verify")
	return &Fault{Reason: reason, IsPublic: true}
}

// ErrPanic marks a bug of the judge's own.
var ErrPanic = errors.New("panic")

// Recovering runs a step, and returns a panic in it as an error.
// Nothing else would stop a panic in a goroutine of one judging from ending the whole service.
func Recovering(step func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	return step()
}
