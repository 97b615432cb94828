package page

import (
	"errors"
	"io"
	"net/http"

	"sluice/api/console/text"
	"sluice/internal/core/fault"
)

// Upload reads a form that may carry a file. No form is larger than what is kept in memory, so none touches the disk.
func (v *Request) Upload(name string) ([]byte, error) {
	r := v.Echo.Request()
	err := r.ParseMultipartForm(MaxFormBytes)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fault.New(fault.TooLarge, "%s", text.T(v.Ctx, "error.form_too_large"))
	} else if err != nil {
		return nil, v.UnreadableForm(err)
	}
	v.Posted.Values = r.PostForm
	file, _, err := r.FormFile(name)
	if errors.Is(err, http.ErrMissingFile) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
