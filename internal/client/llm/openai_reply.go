package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"sluice/internal/client/sse"
)

// openAIReader reads an answer of the Chat Completions API, with the members that compatible servers add to it.
type openAIReader struct {
	*draft
	// useByIndex maps the index that the server gave a tool call to its place in the draft's uses.
	useByIndex map[int64]int
	refused    bool
	reasoning  strings.Builder
	details    reasoningDetails
}

func newOpenAIReader(turn *draft) turnReader {
	return &openAIReader{draft: turn, useByIndex: map[int64]int{}}
}

func (r *openAIReader) readEvent(event sse.Event) (last bool, err error) {
	if len(event.Data) == 0 {
		return false, nil
	}
	if bytes.HasPrefix(event.Data, []byte("[DONE]")) {
		return true, nil
	}
	chunk, err := parseJSON(event.Data)
	if err != nil {
		return true, err
	}
	return false, r.readChunk(chunk, "delta")
}

// readDocument reads a whole completion. It has the shape of one chunk, with a message in place of the delta.
func (r *openAIReader) readDocument(document []byte) error {
	completion, err := parseJSON(document)
	if err != nil {
		return err
	}
	if err := r.readChunk(completion, "message"); err != nil {
		return err
	}
	if !completion.Get("choices.0").Exists() {
		return errNotAModel
	}
	r.stop = cmp.Or(r.stop, Finished)
	return nil
}

// readChunk reads the usage and the first choice, whose content is in the member of the given name.
func (r *openAIReader) readChunk(chunk gjson.Result, contentMember string) error {
	usage := chunk.Get("usage")
	if usage.IsObject() {
		r.reported = Usage{Input: usage.Get("prompt_tokens").Int(), Output: usage.Get("completion_tokens").Int()}
	}
	isError := rawValue(chunk.Get("error")) != nil || chunk.Get("object").Str == "error"
	if isError {
		return readErrorEvent([]byte(chunk.Raw))
	}

	choice := chunk.Get("choices.0")
	r.readDelta(choice.Get(contentMember))
	switch choice.Get("finish_reason").Str {
	case "":
	case "length", "model_length":
		r.stop = CutOff
	case "content_filter":
		r.stop = Refused
	case "error", "abort", "insufficient_system_resource":
		report := cmp.Or(string(rawValue(choice.Get("error"))), "{}")
		return readErrorEvent([]byte(`{"error":` + report + `}`))
	default:
		r.stop = cmp.Or(r.stop, Finished)
	}
	if usage.IsObject() && r.stop != "" {
		r.outputCounted = true
	}
	return nil
}

func (r *openAIReader) readDelta(delta gjson.Result) {
	r.addText(delta.Get("content").Str)
	if refusal := delta.Get("refusal").Str; refusal != "" {
		r.addText(refusal)
		r.refused = true
	}
	if calls := delta.Get("tool_calls"); calls.IsArray() {
		for _, fragment := range calls.Array() {
			r.readCall(fragment)
		}
	}

	reasoning := delta.Get("reasoning_content").Str
	r.reasoning.WriteString(reasoning)
	detailBytes := r.details.add(rawValue(delta.Get("reasoning_details")))
	// A server may send the same reasoning under several names.
	r.outputBytes += max(len(reasoning), len(delta.Get("reasoning").Str), detailBytes)
	if extra := rawValue(delta.Get("extra_content")); extra != nil {
		r.echo.Extra = extra
	}
}

// readCall reads a fragment of a tool call. It starts a use, or adds to the last one with the same index.
func (r *openAIReader) readCall(fragment gjson.Result) {
	index := fragment.Get("index").Int()
	id := fragment.Get("id").String()
	name := fragment.Get("function.name").Str
	arguments := argumentsText(fragment.Get("function.arguments"))

	place, known := r.useByIndex[index]
	if !known || r.uses[place].endsBefore(id, name, arguments) {
		place = len(r.uses)
		r.useByIndex[index] = place
		r.startUse(id, name)
	}
	use := r.uses[place]
	use.id = cmp.Or(use.id, id)
	use.name = cmp.Or(use.name, name)
	r.addArguments(use, arguments)

	if extra := rawValue(fragment.Get("extra_content")); extra != nil {
		if r.echo.UseExtras == nil {
			r.echo.UseExtras = map[int]json.RawMessage{}
		}
		r.echo.UseExtras[place] = extra
	}
}

// argumentsText returns a call's arguments as JSON text. Some servers send the JSON itself, in place of a string that
// holds it.
func argumentsText(arguments gjson.Result) string {
	if arguments.Type == gjson.String {
		return arguments.Str
	}
	return string(rawValue(arguments))
}

// endsBefore reports whether a fragment with this use's index starts another use. Ollama and Gemini have given every
// call the index 0, while other servers repeat the id and name in each fragment of one call.
func (u *draftUse) endsBefore(id, name, arguments string) bool {
	if name == "" || u.name == "" {
		return false
	}
	hasOtherID := id != "" && u.id != "" && id != u.id
	if name != u.name || hasOtherID {
		return true
	}
	// A new object after complete arguments cannot be a part of them.
	return strings.HasPrefix(arguments, "{") && json.Valid(u.arguments)
}

func (r *openAIReader) finish() {
	r.echo.ReasoningContent = r.reasoning.String()
	r.echo.ReasoningDetails = r.details.joined()
	if r.refused && r.stop != "" {
		r.stop = Refused
	}
}
