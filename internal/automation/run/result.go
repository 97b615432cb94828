package run

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/client/llm"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/call"
)

// maxResultBytes is how much of one result a model is told.
const maxResultBytes = 50_000

func errorResult(text string) llm.Result { return llm.Result{Text: text, IsError: true} }

// resultOf turns a call that has ended into what the model is told about it.
func resultOf(ended call.Call) llm.Result {
	switch {
	case ended.Result != nil:
		text := cmp.Or(textOf(ended.Result), ended.Error.String(), "The tool succeeded, and returned nothing.")
		return llm.Result{Text: truncateResult(text), IsError: ended.Status != call.Succeeded}
	case ended.Status == call.Rejected && ended.Note != "":
		return errorResult(ended.Error.String() + " Their note: " + ended.Note)
	case ended.Status == call.OutcomeUnknown:
		return errorResult(ended.Error.String() +
			" Its outcome is unknown. Check whether it took effect: the same call again would wait for a person.")
	}
	return errorResult(ended.Error.String())
}

// textOf turns a tool's result into text, which is the only form that every provider takes.
func textOf(result json.RawMessage) string {
	var decoded struct {
		Content    []json.RawMessage `json:"content"`
		Structured json.RawMessage   `json:"structuredContent"`
	}
	if rawjson.Unmarshal(result, &decoded) != nil {
		return string(result)
	}
	parts := op.Map(decoded.Content, textOfBlock)
	// A server should repeat its structured content as text, but some servers give only a summary there.
	structured := string(decoded.Structured)
	hasStructured := structured != "" && structured != "null"
	if hasStructured && !slices.ContainsFunc(parts, sameJSON(decoded.Structured)) {
		parts = append(parts, structured)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// textOfBlock turns one block of a result's content into text. A link or an unreadable block stays JSON.
func textOfBlock(raw json.RawMessage) string {
	var block struct {
		Type     string `json:"type"`
		Text     string `json:"text"`
		Resource struct {
			URI  string `json:"uri"`
			Text string `json:"text"`
		} `json:"resource"`
	}
	err := rawjson.Unmarshal(raw, &block)
	switch {
	case err != nil, block.Type == "resource_link":
		return string(raw)
	case block.Type == "text":
		return block.Text
	case block.Resource.Text != "":
		return block.Resource.URI + ":\n" + block.Resource.Text
	}
	return fmt.Sprintf("[Content of the type %.30q is left out: only text reaches you.]", block.Type)
}

// sameJSON returns a test for whether a text is JSON with the given value.
func sameJSON(value json.RawMessage) func(string) bool {
	want, _ := rawjson.Canonical(value) // This cannot fail: the value was read as JSON.
	return func(text string) bool {
		got, err := rawjson.Canonical([]byte(text))
		return err == nil && bytes.Equal(got, want)
	}
}

// truncateResult cuts a result to maxResultBytes, and tells the model that it did.
func truncateResult(text string) string {
	if len(text) <= maxResultBytes {
		return text
	}
	return fmt.Sprintf("%s\n\n[This result was cut: you have the first %d of its %d bytes. "+
		"Ask the tool for less, or for a later page.]",
		cutToBytes(text, maxResultBytes), maxResultBytes, len(text))
}

// cutToBytes returns at most the first length bytes of a text, without splitting a character.
func cutToBytes(text string, length int) string { return strings.ToValidUTF8(text[:length], "") }
