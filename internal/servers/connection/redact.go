package connection

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/client/mcp"
	"sluice/internal/core/secreturl"
)

// sentSecrets is the secrets that went with a request. A server's error may quote any of them, and its caller may know none.
// Only errors are searched, so a result that succeeded costs nothing here.
type sentSecrets struct {
	url        string
	credential credential
}

func (s sentSecrets) redactor() secreturl.Redactor {
	headers := strings.Join(slices.Collect(maps.Values(s.credential.Headers)), " ")
	return secreturl.NewRedactor(s.url, s.credential.Token, headers)
}

// redactAnswer cleans, in place, the errors that an answer holds.
func (s sentSecrets) redactAnswer(answer any) {
	switch answer := answer.(type) {
	case *mcp.Result:
		if answer.IsError {
			answer.Raw = redactResult(answer.Raw, s.redactor())
		}
		s.redactTask(answer.Task)
	case **mcp.Task:
		s.redactTask(*answer)
	}
}

func (s sentSecrets) redactTask(task *mcp.Task) {
	if task == nil {
		return
	}
	if task.Error != nil {
		task.Error = s.redactError(task.Error)
	}
	if outcome, err := task.Outcome(); err == nil && outcome.IsError {
		task.Result = redactResult(task.Result, s.redactor())
	}
}

// redactError also drops an error's data, unless a client needs it.
func (s sentSecrets) redactError(said *mcp.RPCError) *mcp.RPCError {
	redactor := s.redactor()
	clean := &mcp.RPCError{Code: said.Code, Message: redactor.Redact(said.Message)}
	if said.Code == mcp.CodeMissingCapability && len(said.Data) > 0 {
		clean.Data = redactResult(said.Data, redactor)
	}
	return clean
}

// notWords matches the members of a tool's result that hold Base64 or a keyword, which a chance match would break.
var notWords = regexp.MustCompile(`^/content/\d+/(type|data|mimeType|resource/(blob|mimeType))$`)

// unreadableResult stands for JSON that could not be searched.
const unreadableResult = `{"content":[{"type":"text","text":"The tool failed, and its answer cannot be read."}],"isError":true}`

// redactResult searches JSON as its reader will decode it, so that no escape hides a secret. It changes only the strings
// and the numbers that hold one.
func redactResult(raw json.RawMessage, redactor secreturl.Redactor) json.RawMessage {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(raw), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	var redacted []byte
	var copied int64
	for more := true; more; more = decoder.StackDepth() > 0 {
		previousEnd := decoder.InputOffset()
		token, err := decoder.ReadToken()
		if err != nil {
			return json.RawMessage(unreadableResult)
		}
		if kind := token.Kind(); kind != '"' && kind != '0' {
			continue
		}
		text := token.String()
		clean := redactor.Redact(text)
		if clean == text || isNotWords(decoder) {
			continue
		}
		end := decoder.InputOffset()
		start := end - int64(len(bytes.TrimLeft(raw[previousEnd:end], ",: \t\r\n")))
		redacted = append(redacted, raw[copied:start]...)
		redacted, _ = jsontext.AppendQuote(redacted, clean) // It has replaced any bytes that are not UTF-8.
		copied = end
	}
	if redacted == nil {
		return raw
	}
	return append(redacted, raw[copied:]...)
}

func isNotWords(decoder *jsontext.Decoder) bool {
	const deepest = 4 // A pointer takes time in proportion to its depth.
	return decoder.StackDepth() <= deepest && notWords.MatchString(string(decoder.StackPointer()))
}
