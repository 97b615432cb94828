package i18n

import "errors"

// Error is an error whose text is a Message, so that a person can read it in their language.
type Error interface {
	error
	// UserMessage's English is the error's text.
	UserMessage() Message
}

// FromError is an error's text as a Message. It is verbatim unless the error is an Error, or wraps one and adds nothing.
func FromError(err error) Message {
	if inner, ok := errors.AsType[Error](err); ok && inner.Error() == err.Error() {
		return inner.UserMessage()
	}
	return Verbatim(err.Error())
}

// NewError returns an error that says a message.
func NewError(message Message) error { return &wrapped{message: message} }

// Wrap returns an error that wraps err, and says more after err's own text.
func Wrap(err error, more Message) error { return &wrapped{err, Join(FromError(err), more)} }

type wrapped struct {
	cause   error
	message Message
}

func (w *wrapped) Error() string        { return w.message.String() }
func (w *wrapped) UserMessage() Message { return w.message }
func (w *wrapped) Unwrap() error        { return w.cause }
