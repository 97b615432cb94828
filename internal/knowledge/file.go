package knowledge

import (
	"encoding/base64"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/knowledge/passage"
)

// File is one as JSON carries it.
type File struct {
	Content       string `json:"content,omitzero" doc:"Its text."`
	ContentBase64 string `json:"content_base64,omitzero" doc:"Or its bytes, in base64."`
}

// FileOf carries bytes.
func FileOf(content []byte) File {
	return File{ContentBase64: base64.StdEncoding.EncodeToString(content)}
}

func (f File) bytes() ([]byte, error) {
	content, err := base64.StdEncoding.DecodeString(f.ContentBase64)
	switch content = append(content, f.Content...); {
	case f.Content != "" && f.ContentBase64 != "":
		return nil, fault.Invalid("content", "Give content or content_base64, not both.")
	case err != nil:
		return nil, fault.Invalid("content_base64", "This is not base64, in its standard alphabet and with its padding.")
	case len(content) == 0:
		return nil, fault.Invalid("content", "The file is empty.")
	case len(content) > op.MaxFile:
		return nil, op.FileTooLarge()
	}
	return content, nil
}

func (f File) text() (string, error) {
	content, err := f.bytes()
	if err != nil {
		return "", err
	}
	text, err := passage.Decode(content)
	if err != nil {
		return "", fault.Invalid("content", "%s", err)
	}
	return text, nil
}
