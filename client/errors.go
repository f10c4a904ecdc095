package client

import (
	"context"
	"errors"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/rpcstatus"
	"github.com/trisolver/trisolver/internal/i18n"
)

// The kinds of failure, for errors.Is. A call that ran out of time or was
// cancelled matches context.DeadlineExceeded or context.Canceled.
var (
	// ErrInvalidInput is a request that is malformed or exceeds a limit.
	ErrInvalidInput = errors.New("invalid input")
	// ErrTooLarge is a request of more than 32 MiB. It is never retried.
	ErrTooLarge = errors.New("request too large")
	// ErrOverloaded is a service that stayed too busy through the retries.
	ErrOverloaded = errors.New("service overloaded")
	// ErrUnavailable is a service that stayed out of reach through the retries.
	ErrUnavailable = errors.New("service unavailable")
	// ErrUnauthenticated is a token that is missing or wrong.
	ErrUnauthenticated = errors.New("unauthenticated")
)

// Error is a failed call, for errors.As.
type Error struct {
	Service string // "bomberman", "chessboard", "dungeon" or "judge"
	Code    codes.Code
	// Reason is the kind of failure, such as "LIMIT_EXCEEDED"; docs/api.md lists them.
	Reason  string
	Message string
	// Localized is Message in the language given to WithLocale. It is empty for English.
	Localized string
	// Field is the request field at fault, such as "rooms[2].health", if one is.
	Field string
	// Line and Column place the fault in a text, from one. Zero is unknown.
	Line, Column int
	// Limit is the bound that was exceeded, if one was.
	Limit int64
	// RetryAfter is the pause that an overloaded service asks for.
	RetryAfter time.Duration

	status *status.Status
	cause  string // what the transport said, which may name addresses
}

func (c *conn) describe(err error) *Error {
	locale, _ := i18n.Parse(c.options.locale) // New has checked it.
	return newError(c.problem.Name, err, locale)
}

func newError(service string, err error, locale i18n.Locale) *Error {
	s, cause := rpcstatus.From(err), ""
	// Statuses with no details come from the transport, and do not say which service.
	if len(s.Details()) == 0 {
		code := s.Code()
		// When its upstream dies, a proxy such as nginx resets the stream as an internal error.
		if code == codes.Internal && strings.Contains(s.Message(), "RST_STREAM") {
			code = codes.Unavailable
		}
		switch code {
		case codes.Unavailable:
			cause = s.Message()
			s = rpcstatus.From(fault.ServiceUnavailable(service))
		case codes.DeadlineExceeded:
			late := fault.New(fault.DeadlineExceeded, "the %s service did not answer in time", service)
			s = rpcstatus.From(late.Of(service))
		case codes.Unimplemented:
			cause = "is that the address of the " + service + " service?"
		}
	}
	s = rpcstatus.Localize(s, err, locale)
	details, retryAfter := rpcstatus.Details(s)
	return &Error{
		Service: service, Code: s.Code(), Reason: string(details.Reason), Message: s.Message(), Localized: rpcstatus.Localized(s),
		Field: details.Field, Line: details.Line, Column: details.Column, Limit: details.Limit, RetryAfter: retryAfter,
		status: s, cause: cause,
	}
}

func (e *Error) Error() string {
	if e.cause != "" {
		return e.Message + ": " + e.cause
	}
	return e.Message
}

// Unwrap returns the kind of failure, such as ErrUnavailable, if it has one.
func (e *Error) Unwrap() error {
	switch e.Code {
	case codes.InvalidArgument:
		return ErrInvalidInput
	case codes.ResourceExhausted:
		if e.RetryAfter > 0 {
			return ErrOverloaded
		}
		return ErrTooLarge
	case codes.Unavailable:
		return ErrUnavailable
	case codes.Unauthenticated:
		return ErrUnauthenticated
	case codes.DeadlineExceeded:
		return context.DeadlineExceeded
	case codes.Canceled:
		return context.Canceled
	default:
		return nil
	}
}

// GRPCStatus returns the status with its details, for status.FromError.
func (e *Error) GRPCStatus() *status.Status {
	if e.status == nil {
		return status.New(e.Code, e.Message)
	}
	return e.status
}
