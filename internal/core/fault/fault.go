// Package fault holds the refusals that Sluice expects to give, in words that are safe to show to the caller.
package fault

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"sluice/internal/core/i18n"
)

// Code is the machine-readable kind of a refusal.
type Code string

// The codes of the REST API.
const (
	InvalidInput    Code = "invalid_input"
	Unauthenticated Code = "unauthenticated"
	BudgetExceeded  Code = "budget_exceeded"
	Forbidden       Code = "forbidden"
	NotFound        Code = "not_found"
	Conflict        Code = "conflict"
	TooLarge        Code = "too_large"
	RateLimited     Code = "rate_limited"
	Unavailable     Code = "unavailable"
	Internal        Code = "internal"
)

var statuses = map[Code]int{
	InvalidInput:    http.StatusBadRequest,
	Unauthenticated: http.StatusUnauthorized,
	BudgetExceeded:  http.StatusPaymentRequired,
	Forbidden:       http.StatusForbidden,
	NotFound:        http.StatusNotFound,
	Conflict:        http.StatusConflict,
	TooLarge:        http.StatusRequestEntityTooLarge,
	RateLimited:     http.StatusTooManyRequests,
	Unavailable:     http.StatusServiceUnavailable,
	Internal:        http.StatusInternalServerError,
}

// Status is the HTTP status that carries the code.
func (c Code) Status() int { return statuses[c] }

// Error is a refusal. Its text never holds a secret.
type Error struct {
	Code       Code          `json:"code"`
	Message    i18n.Message  `json:"message"`
	Fields     Fields        `json:"fields"`
	RetryAfter time.Duration `json:"-"`
	// Reason and Details are for the few refusals that a program can act on.
	Reason  string         `json:"reason,omitzero" doc:"Narrower than the code, such as credit_limit_too_low."`
	Details map[string]any `json:"details,omitzero" doc:"What goes with the reason."`
}

func (e *Error) Error() string { return e.Message.String() }

// UserMessage is the refusal's text, for a reader of any language.
func (e *Error) UserMessage() i18n.Message { return e.Message }

// New returns a refusal that concerns no one field. The key and its arguments are those of i18n.New.
func New(code Code, key string, args ...any) *Error { return NewFrom(code, i18n.New(key, args...)) }

// NewFrom is New for a message that is at hand.
func NewFrom(code Code, message i18n.Message) *Error { return &Error{Code: code, Message: message} }

// Invalid returns a refusal of one field's value.
func Invalid(field, key string, args ...any) error { return InvalidFrom(field, i18n.New(key, args...)) }

// InvalidFrom is Invalid for a message that is at hand.
func InvalidFrom(field string, message i18n.Message) error {
	var fields Fields
	fields.AddFrom(field, message)
	return fields.Err()
}

// Missing says that there is no such thing, which is also the answer for one that the caller may not see.
// The text for an "API key" is under the key missing.api_key.
func Missing(thing string) *Error {
	return NewFrom(NotFound, i18n.Of("missing", strings.ToLower(strings.ReplaceAll(thing, " ", "_"))))
}

// Is reports whether err is a refusal with the given code.
func Is(err error, code Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}

// Field is a problem with one field of the input.
type Field struct {
	Field   string       `json:"field"`
	Message i18n.Message `json:"message"`
}

// Fields collects problems, so that one reply can name them all.
type Fields []Field

// Add notes a problem with a field.
func (f *Fields) Add(field, key string, args ...any) { f.AddFrom(field, i18n.New(key, args...)) }

// AddFrom is Add for a message that is at hand.
func (f *Fields) AddFrom(field string, message i18n.Message) {
	*f = append(*f, Field{Field: field, Message: message})
}

// Err is the refusal for the problems collected, or nil if there are none.
func (f *Fields) Err() error {
	if len(*f) == 0 {
		return nil
	}
	parts := make([]i18n.Message, len(*f))
	for i, problem := range *f {
		parts[i] = i18n.New("fault.field", "Field", problem.Field, "Problem", problem.Message)
	}
	return &Error{Code: InvalidInput, Message: i18n.Join(parts...), Fields: *f}
}
