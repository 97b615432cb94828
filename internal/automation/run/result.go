package run

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/client/llm"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/call"
)

// maxResultBytes is how much of one result a model is told.
const maxResultBytes = 50_000

func errorResult(text string) llm.Result { return llm.Result{Text: text, IsError: true} }

// resultOf tells a model the truth about a call that has ended.
func resultOf(c call.Call) llm.Result {
	switch {
	case c.Result != nil:
		return llm.Result{Text: truncateResult(cmp.Or(textOf(c.Result), c.Error.String(), "The tool succeeded, and returned nothing.")), IsError: c.Status != call.Succeeded}
	case c.Status == call.Rejected && c.Note != "":
		return errorResult(c.Error.String() + " Their note: " + c.Note)
	case c.Status == call.OutcomeUnknown:
		return errorResult(c.Error.String() + " Its outcome is unknown. Check whether it took effect: the same call again would wait for a person.")
	}
	return errorResult(c.Error.String())
}

// textOf is a tool's result as text, which is all that every provider takes.
func textOf(result json.RawMessage) string {
	var r struct {
		Content    []json.RawMessage `json:"content"`
		Structured json.RawMessage   `json:"structuredContent"`
	}
	if rawjson.Unmarshal(result, &r) != nil {
		return string(result)
	}
	var parts []string
	for _, raw := range r.Content {
		var block struct {
			Type     string `json:"type"`
			Text     string `json:"text"`
			Resource struct {
				URI  string `json:"uri"`
				Text string `json:"text"`
			} `json:"resource"`
		}
		switch unreadable := rawjson.Unmarshal(raw, &block); {
		case unreadable != nil, block.Type == "resource_link":
			parts = append(parts, string(raw))
		case block.Type == "text":
			parts = append(parts, block.Text)
		case block.Resource.Text != "":
			parts = append(parts, block.Resource.URI+":\n"+block.Resource.Text)
		default:
			parts = append(parts, fmt.Sprintf("[Content of the type %.30q is left out: only text reaches you.]", block.Type))
		}
	}
	// A server should repeat its structured content as text, and some give only a summary there.
	if structured := string(r.Structured); structured != "" && structured != "null" && !slices.ContainsFunc(parts, sameJSON(r.Structured)) {
		parts = append(parts, structured)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

func sameJSON(value json.RawMessage) func(string) bool {
	want, _ := rawjson.Canonical(value) // It was read as JSON.
	return func(text string) bool {
		got, err := rawjson.Canonical([]byte(text))
		return err == nil && bytes.Equal(got, want)
	}
}

func truncateResult(text string) string {
	if len(text) <= maxResultBytes {
		return text
	}
	return fmt.Sprintf("%s\n\n[This result was cut: you have the first %d of its %d bytes. Ask the tool for less, or for a later page.]",
		cutToBytes(text, maxResultBytes), maxResultBytes, len(text))
}

// cutToBytes ends between two characters.
func cutToBytes(text string, length int) string { return strings.ToValidUTF8(text[:length], "") }
