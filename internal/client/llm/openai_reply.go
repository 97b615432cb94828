package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/respjson"

	"sluice/internal/core/rawjson"
)

func streamOpenAI(ctx context.Context, q *question, body []byte, x *exchange, d *draft) error {
	// openai.NewClient would add the operator's key and headers from the environment. A bare service adds nothing.
	service := openai.NewChatCompletionService(
		option.WithHTTPClient(x.at(q.endpoint)), option.WithBaseURL(q.endpoint.base), option.WithMaxRetries(0),
		option.WithAPIKey(q.model.APIKey))
	// Outside events mode the SDK takes even "error": null for a failure.
	stream := service.NewStreaming(ctx, openai.ChatCompletionNewParams{}, option.WithRequestBody("application/json", body)).WithEventsMode()
	defer stream.Close()

	r := &openAIReader{draft: d, calls: map[int64]int{}}
	defer r.finish()
	for stream.Next() {
		if err := r.read(stream.Current()); err != nil {
			return err
		}
	}
	if stream.Err() == nil && x.whole != nil {
		return r.readWhole(x.whole)
	}
	return stream.Err()
}

type openAIReader struct {
	*draft
	// calls finds a use by the index that the server gave it.
	calls     map[int64]int
	refused   bool
	reasoning strings.Builder
	details   reasoningDetails
}

// readWhole reads a completion as the one chunk that it resembles.
func (r *openAIReader) readWhole(completion []byte) error {
	asDelta := func(choice json.RawMessage) json.RawMessage {
		return editMembers(choice, func(m members) { m["delta"] = m["message"] })
	}
	var chunk openai.ChatCompletionChunk
	if err := json.Unmarshal(rawjson.Member("choices", rawjson.Each(asDelta))(completion), &chunk); err != nil {
		return err
	}
	if err := r.read(chunk); err != nil {
		return err
	}
	if len(chunk.Choices) == 0 {
		return errNotAModel
	}
	r.stop = cmp.Or(r.stop, Finished)
	return nil
}

func (r *openAIReader) read(chunk openai.ChatCompletionChunk) error {
	if chunk.JSON.Usage.Valid() {
		r.reported = Usage{chunk.Usage.PromptTokens, chunk.Usage.CompletionTokens}
	}
	if extra(chunk.JSON.ExtraFields, "error") != nil || chunk.JSON.Object.Raw() == `"error"` {
		return readErrorEvent([]byte(chunk.RawJSON()))
	}
	if len(chunk.Choices) > 0 {
		choice := chunk.Choices[0]
		r.readDelta(choice.Delta)
		switch choice.FinishReason {
		case "":
		case "length", "model_length":
			r.stop = CutOff
		case "content_filter":
			r.stop = Refused
		case "error", "abort", "insufficient_system_resource":
			return readErrorEvent([]byte(`{"error":` + cmp.Or(string(extra(choice.JSON.ExtraFields, "error")), "{}") + `}`))
		default:
			r.stop = cmp.Or(r.stop, Finished)
		}
	}
	r.outputCounted = r.outputCounted || chunk.JSON.Usage.Valid() && r.stop != ""
	return nil
}

func (r *openAIReader) readDelta(delta openai.ChatCompletionChunkChoiceDelta) {
	r.say(delta.Content)
	r.say(delta.Refusal)
	r.refused = r.refused || delta.Refusal != ""
	for _, fragment := range delta.ToolCalls {
		r.readCall(fragment)
	}

	extras := delta.JSON.ExtraFields
	thought := extraText(extras, "reasoning_content")
	r.reasoning.WriteString(thought)
	// A server may send the same reasoning under several names.
	r.outputBytes += max(len(thought), len(extraText(extras, "reasoning")), r.details.add(extra(extras, "reasoning_details")))
	if content := extra(extras, "extra_content"); content != nil {
		r.echo.Extra = content
	}
}

func (r *openAIReader) readCall(fragment openai.ChatCompletionChunkChoiceDeltaToolCall) {
	name, arguments := fragment.Function.Name, fragment.Function.Arguments
	// Some servers send the arguments as JSON itself, in place of a string that holds it.
	if raw := fragment.Function.JSON.Arguments.Raw(); !absent([]byte(raw)) && raw[0] != '"' {
		arguments = raw
	}
	i, known := r.calls[fragment.Index]
	if !known || r.uses[i].endsBefore(fragment.ID, name, arguments) {
		i = len(r.uses)
		r.calls[fragment.Index] = i
		r.startUse(fragment.ID, name)
	}
	use := r.uses[i]
	use.id, use.name = cmp.Or(use.id, fragment.ID), cmp.Or(use.name, name)
	r.addArguments(use, arguments)
	if content := extra(fragment.JSON.ExtraFields, "extra_content"); content != nil {
		if r.echo.UseExtras == nil {
			r.echo.UseExtras = map[int]json.RawMessage{}
		}
		r.echo.UseExtras[i] = content
	}
}

// endsBefore reports whether a fragment with this use's index starts another use. Ollama and Gemini have given every
// call the index 0, while other servers repeat the id and name in each fragment of one call.
func (u *draftUse) endsBefore(id, name, arguments string) bool {
	if name == "" || u.name == "" {
		return false
	}
	return name != u.name || id != "" && u.id != "" && id != u.id || strings.HasPrefix(arguments, "{") && json.Valid(u.arguments)
}

func (r *openAIReader) finish() {
	r.echo.ReasoningContent, r.echo.ReasoningDetails = r.reasoning.String(), r.details.joined()
	if r.refused && r.stop != "" {
		r.stop = Refused
	}
}

// extra returns a member that OpenAI's own format does not have, or nil.
func extra(fields map[string]respjson.Field, name string) json.RawMessage {
	if raw := json.RawMessage(fields[name].Raw()); !absent(raw) {
		return raw
	}
	return nil
}

func extraText(fields map[string]respjson.Field, name string) string {
	return stringIn(extra(fields, name))
}

// stringIn is empty for JSON that is not a string.
func stringIn(raw json.RawMessage) (text string) {
	if raw != nil {
		_ = rawjson.Unmarshal(raw, &text)
	}
	return text
}
