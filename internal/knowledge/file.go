package knowledge

import (
	"encoding/base64"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/knowledge/passage"
)

// File is a file's content as JSON carries it: as text, or in base64.
type File struct {
	Content       string `json:"content,omitzero" doc:"Its text."`
	ContentBase64 string `json:"content_base64,omitzero" doc:"Or its bytes, in base64."`
}

// FileOf returns the File that carries the given bytes.
func FileOf(content []byte) File {
	return File{ContentBase64: base64.StdEncoding.EncodeToString(content)}
}

// bytes returns the content. It refuses a file that is given in both forms, is empty or is too large.
func (f File) bytes() ([]byte, error) {
	content, err := base64.StdEncoding.DecodeString(f.ContentBase64)
	content = append(content, f.Content...)
	switch {
	case f.Content != "" && f.ContentBase64 != "":
		return nil, fault.InvalidFrom("content", i18n.Verbatim("Give content or content_base64, not both."))
	case err != nil:
		return nil, fault.InvalidFrom("content_base64",
			i18n.Verbatim("This is not base64, in its standard alphabet and with its padding."))
	case len(content) == 0:
		return nil, fault.Invalid("content", "knowledge.file_empty")
	case len(content) > op.MaxFile:
		return nil, op.FileTooLarge()
	}
	return content, nil
}

// text returns the content of a text file, decoded to UTF-8.
func (f File) text() (string, error) {
	content, err := f.bytes()
	if err != nil {
		return "", err
	}
	text, err := passage.Decode(content)
	if err != nil {
		return "", fault.InvalidFrom("content", i18n.FromError(err))
	}
	return text, nil
}
