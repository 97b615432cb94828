package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

const formType = "multipart/form-data"

// formBoundary is empty for a request that is no form.
func formBoundary(r *http.Request) string {
	if kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind == formType {
		return parameters["boundary"]
	}
	return ""
}

// formFields reads a form as the JSON that it stands for. Its part "file" is the content, and gives the name unless another does.
func (r route) formFields(body []byte, boundary string) (map[string]json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	for parts := multipart.NewReader(bytes.NewReader(body), boundary); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) && len(fields) > 0 {
			return fields, nil
		}
		if len(fields) > op.MaxUploadValues {
			return nil, op.TooManyValues()
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatim("The form cannot be read."))
		}
		name, value := part.FormName(), any(string(content))
		if schema := r.Schema.Properties[name]; schema != nil && schema.Type == huma.TypeBoolean && (value == "true" || value == "false") {
			value = value == "true"
		} else if name == "file" || name == "content" {
			if name, value = "content_base64", content; fields["name"] == nil {
				fields["name"], _ = rawjson.Marshal(part.FileName()) // Any string can be encoded.
			}
		}
		if name != "name" && fields[name] != nil {
			return nil, fault.InvalidFrom(part.FormName(), i18n.Verbatim("The form has this twice. Send one file in each request."))
		}
		if fields[name], err = rawjson.Marshal(value); err != nil {
			return nil, err
		}
	}
}

// formContent describes that form, given the body that it stands for.
func formContent(body *huma.Schema) *huma.MediaType {
	form := &huma.Schema{Type: huma.TypeObject, Required: []string{"file"}, Properties: map[string]*huma.Schema{"file": {Type: huma.TypeString, Format: "binary"}}}
	for name, field := range body.Properties {
		if name != "content" && name != "content_base64" {
			form.Properties[name] = field
		}
	}
	return &huma.MediaType{Schema: form}
}
