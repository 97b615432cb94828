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

const multipartForm = "multipart/form-data"

// formBoundary returns the boundary of a multipart form, or "" for any other request.
func formBoundary(r *http.Request) string {
	if kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind == multipartForm {
		return parameters["boundary"]
	}
	return ""
}

// formFields converts a multipart form to the JSON fields that it stands for. The part "file" is the content. Its file
// name is the document's name, unless the form has a part "name".
func (r route) formFields(body []byte, boundary string) (map[string]json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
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

		name, value := r.formValue(part.FormName(), content)
		if _, isFile := value.([]byte); isFile && fields["name"] == nil {
			fields["name"], _ = rawjson.Marshal(part.FileName()) // Any string can be encoded.
		}
		if name != "name" && fields[name] != nil {
			return nil, fault.InvalidFrom(part.FormName(), i18n.Verbatim("The form has this twice. Send one file in each request."))
		}
		fields[name], err = rawjson.Marshal(value)
		if err != nil {
			return nil, err
		}
	}
}

// formValue returns the field that a part of a form sets, and its value: a boolean, a file's bytes, or else text.
func (r route) formValue(partName string, content []byte) (field string, value any) {
	schema := r.Schema.Properties[partName]
	isBoolean := schema != nil && schema.Type == huma.TypeBoolean
	switch {
	case isBoolean && string(content) == "true":
		return partName, true
	case isBoolean && string(content) == "false":
		return partName, false
	case partName == "file", partName == "content":
		return "content_base64", content
	default:
		return partName, string(content)
	}
}

// formContent describes the multipart form that stands for a JSON body.
func formContent(body *huma.Schema) *huma.MediaType {
	form := &huma.Schema{
		Type:       huma.TypeObject,
		Required:   []string{"file"},
		Properties: map[string]*huma.Schema{"file": fileSchema()},
	}
	for name, field := range body.Properties {
		if name != "content" && name != "content_base64" {
			form.Properties[name] = field
		}
	}
	return &huma.MediaType{Schema: form}
}
