// Package rpcstatus is the one place where errors become gRPC statuses, and
// where their details are read back.
package rpcstatus

import (
	"context"
	"errors"
	"strconv"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
)

const domain = "trisolver"

// RetryAfter is how long an overloaded server asks callers to wait: about the
// time it takes to finish a request of the largest size.
const RetryAfter = time.Second

func code(reason fault.Reason) codes.Code {
	switch reason {
	case fault.InvalidInput, fault.LimitExceeded:
		return codes.InvalidArgument
	case fault.RequestTooLarge, fault.Overloaded:
		return codes.ResourceExhausted
	case fault.Unauthenticated:
		return codes.Unauthenticated
	case fault.Forbidden:
		return codes.PermissionDenied
	case fault.Unavailable, fault.SlowReader:
		return codes.Unavailable
	case fault.DeadlineExceeded, fault.SlowSender:
		return codes.DeadlineExceeded
	case fault.Cancelled:
		return codes.Canceled
	case fault.NotFound:
		return codes.NotFound
	case fault.MethodNotAllowed:
		return codes.Unimplemented
	default:
		return codes.Internal
	}
}

// From returns the status for err. An error of no known kind says only that it
// is internal: its text is for the log, not for the caller.
func From(err error) *status.Status {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return describe(refusal)
	}
	if known, ok := status.FromError(err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return status.FromContextError(err)
	}
	return describe(fault.New(fault.Internal, "internal error"))
}

func describe(e *fault.Error) *status.Status {
	info := &errdetails.ErrorInfo{Domain: domain, Reason: string(e.Reason), Metadata: map[string]string{}}
	for key, value := range map[string]int64{"line": int64(e.Line), "column": int64(e.Column), "limit": e.Limit} {
		if value != 0 {
			info.Metadata[key] = strconv.FormatInt(value, 10)
		}
	}
	if e.Service != "" {
		info.Metadata["service"] = e.Service
	}
	plain := status.New(code(e.Reason), e.Error())
	details := []protoadapt.MessageV1{info}
	if plain.Code() == codes.InvalidArgument {
		details = append(details, &errdetails.BadRequest{
			FieldViolations: []*errdetails.BadRequest_FieldViolation{{
				Field:       e.Field,
				Description: e.Cause.String(),
				Reason:      string(e.Reason),
			}},
		})
	}
	if e.Reason == fault.Overloaded {
		details = append(details, &errdetails.RetryInfo{RetryDelay: durationpb.New(RetryAfter)})
	}
	if detailed, err := plain.WithDetails(details...); err == nil {
		return detailed
	}
	return plain
}

// Details reads back what From wrote, and the delay that the server asks for.
// Whatever the status lacks is zero.
func Details(s *status.Status) (e fault.Error, retryAfter time.Duration) {
	for _, detail := range s.Details() {
		switch detail := detail.(type) {
		case *errdetails.ErrorInfo:
			e.Reason = fault.Reason(detail.GetReason())
			e.Line, _ = strconv.Atoi(detail.GetMetadata()["line"])
			e.Column, _ = strconv.Atoi(detail.GetMetadata()["column"])
			e.Limit, _ = strconv.ParseInt(detail.GetMetadata()["limit"], 10, 64)
		case *errdetails.BadRequest:
			for _, violation := range detail.GetFieldViolations() {
				e.Field, e.Cause = violation.GetField(), i18n.Raw(violation.GetDescription())
			}
		case *errdetails.RetryInfo:
			retryAfter = detail.GetRetryDelay().AsDuration()
		}
	}
	return e, retryAfter
}

// Localized returns the message of a status in the caller's language, or "" if it has none.
func Localized(s *status.Status) string {
	for _, detail := range s.Details() {
		if localized, ok := detail.(*errdetails.LocalizedMessage); ok {
			return localized.GetMessage()
		}
	}
	return ""
}

// Localize adds a LocalizedMessage to the status that From made of err, unless
// the locale is English or there is one already. The status's own message stays English.
func Localize(s *status.Status, err error, locale i18n.Locale) *status.Status {
	if locale == i18n.English || s.Code() == codes.OK || Localized(s) != "" {
		return s
	}
	message := i18n.F("the call failed (%s)", s.Code().String())
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		message = refusal.Text()
	} else if s.Code() == codes.Unavailable || s.Code() == codes.DeadlineExceeded {
		message = i18n.F("the service is not answering; try again shortly")
	}
	if detailed, err := s.WithDetails(&errdetails.LocalizedMessage{Locale: locale.String(), Message: message.In(locale)}); err == nil {
		return detailed
	}
	return s
}
