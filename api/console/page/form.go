package page

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"sluice/api/console/ui"
	"sluice/api/wire"
	"sluice/internal/core/fault"
)

// UnreadableForm explains an error of reading what was posted.
func (r *Request) UnreadableForm(err error) *fault.Error {
	if refusal := wire.NoRoom(err); refusal != nil {
		return refusal
	}
	return fault.New(fault.InvalidInput, "error.form_unreadable")
}

// Upload reads a multipart form into Posted, and returns the content of its file, or nil if none was chosen. The whole
// form fits in memory, so no part of it is written to disk.
func (r *Request) Upload(name string) ([]byte, error) {
	raw := r.Echo.Request()
	if err := raw.ParseMultipartForm(MaxFormBytes); err != nil {
		return nil, r.formError(err)
	}
	r.Posted.Values = raw.PostForm
	file, _, err := raw.FormFile(name)
	if errors.Is(err, http.ErrMissingFile) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("open the uploaded file: %w", err)
	}
	defer file.Close()
	return io.ReadAll(file)
}

// MaxFormBytes is the size limit of a posted form, unless its route sets another.
const MaxFormBytes = 1 << 20

// Form returns the form that posts to action. If that form was just posted and refused, it has the posted values and
// the refusal. Otherwise it has the initial values.
func (r *Request) Form(action string, initial url.Values) *ui.Form {
	if r.IsPost() && r.Echo.Request().URL.EscapedPath() == action {
		r.Redrawn = true
		return r.Posted
	}
	return &ui.Form{Values: initial}
}

// Refused answers a form that an operation turned down, by showing its page again.
func (r *Request) Refused(err error, show Handler) error {
	r.Posted.Refusal = r.Pipeline.Explain(r.Ctx, "console "+r.Echo.Path(), err)
	return show(r)
}

// readForm fills Posted from a body of at most limit bytes.
func (r *Request) readForm(limit int64) error {
	raw := r.Echo.Request()
	raw.Body = http.MaxBytesReader(r.Echo.Response().Writer, raw.Body, limit)
	err := raw.ParseForm()
	// An anonymous form has a low limit. Beyond it the form counts as empty, so that a person whose session has ended
	// is still led to sign in.
	countsAsEmpty := IsTooLarge(err) && !r.IsSignedIn()
	if err != nil && !countsAsEmpty {
		return r.formError(err)
	}
	r.Posted.Values = raw.PostForm
	return nil
}

// IsTooLarge reports whether err comes from reading a form beyond its limit.
func IsTooLarge(err error) bool {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	return tooLarge
}

func (r *Request) formError(err error) error {
	if IsTooLarge(err) {
		return fault.New(fault.TooLarge, "error.form_too_large")
	}
	return r.UnreadableForm(err)
}
