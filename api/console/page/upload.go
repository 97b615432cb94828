package page

import (
	"errors"
	"io"
	"net/http"

	"sluice/internal/core/fault"
)

// Upload reads a form that may carry a file. No form is larger than what is kept in memory, so none touches the disk.
func (r *Request) Upload(name string) ([]byte, error) {
	raw := r.Echo.Request()
	err := raw.ParseMultipartForm(MaxFormBytes)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fault.New(fault.TooLarge, "error.form_too_large")
	} else if err != nil {
		return nil, r.UnreadableForm(err)
	}
	r.Posted.Values = raw.PostForm
	file, _, err := raw.FormFile(name)
	if errors.Is(err, http.ErrMissingFile) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
