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

// sentSecrets are the secrets that went with a request. A server's error may quote any of them, to a caller who must
// not learn them. Only errors are searched, so a successful result costs nothing here.
type sentSecrets struct {
	url        string
	credential credential
}

func (s sentSecrets) redactor() secreturl.Redactor {
	headers := strings.Join(slices.Collect(maps.Values(s.credential.Headers)), " ")
	return secreturl.NewRedactor(s.url, s.credential.Token, headers)
}

// redactAnswer removes the secrets, in place, from the errors in an answer. answer points to what sendThrough returns.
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

// redactError removes the secrets from an error. It drops the error's data, unless a client needs that.
func (s sentSecrets) redactError(rpcError *mcp.RPCError) *mcp.RPCError {
	redactor := s.redactor()
	redacted := &mcp.RPCError{Code: rpcError.Code, Message: redactor.Redact(rpcError.Message)}
	if rpcError.Code == mcp.CodeMissingCapability && len(rpcError.Data) > 0 {
		redacted.Data = redactResult(rpcError.Data, redactor)
	}
	return redacted
}

// opaqueMembers matches the members of a tool's result that hold Base64 or a keyword. A chance match with a secret
// would corrupt them.
var opaqueMembers = regexp.MustCompile(`^/content/\d+/(type|data|mimeType|resource/(blob|mimeType))$`)

// unreadableResult stands for JSON that could not be searched.
const unreadableResult = `{"content":[{"type":"text","text":"The tool failed, and its answer cannot be read."}],` +
	`"isError":true}`

// redactResult removes secrets from JSON. It searches each value as a reader will decode it, so that no escape hides a
// secret. It rewrites only the strings and numbers that hold a secret, and keeps every other byte.
func redactResult(raw json.RawMessage, redactor secreturl.Redactor) json.RawMessage {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(raw),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	var redacted []byte
	var copiedUpTo int64
	for more := true; more; more = decoder.StackDepth() > 0 {
		previousEnd := decoder.InputOffset()
		next, err := decoder.ReadToken()
		if err != nil {
			return json.RawMessage(unreadableResult)
		}
		isStringOrNumber := next.Kind() == '"' || next.Kind() == '0'
		if !isStringOrNumber {
			continue
		}
		text := next.String()
		clean := redactor.Redact(text)
		if clean == text || isAtOpaqueMember(decoder) {
			continue
		}

		// The decoder gives only the token's end. Its start is after the separators that follow the previous token.
		end := decoder.InputOffset()
		literal := bytes.TrimLeft(raw[previousEnd:end], ",: \t\r\n")
		start := end - int64(len(literal))
		redacted = append(redacted, raw[copiedUpTo:start]...)
		// An error only says that bytes that are not UTF-8 were replaced.
		redacted, _ = jsontext.AppendQuote(redacted, clean)
		copiedUpTo = end
	}
	if redacted == nil {
		return raw
	}
	return append(redacted, raw[copiedUpTo:]...)
}

func isAtOpaqueMember(decoder *jsontext.Decoder) bool {
	// No opaque member is deeper than this, and building a JSON pointer takes time in proportion to its depth.
	const maxDepth = 4
	return decoder.StackDepth() <= maxDepth && opaqueMembers.MatchString(string(decoder.StackPointer()))
}
