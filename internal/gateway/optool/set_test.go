package optool_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/optool"
)

type note struct {
	Text   string `json:"text"`
	Secret string `json:"secret,omitzero"`
}

// newPipeline has no database, which is enough for operations that only read.
func newPipeline() *op.Pipeline {
	return op.NewPipeline(nil, op.Rates{Operations: 1000, ToolCalls: 1000}, slog.New(slog.DiscardHandler))
}

func registerEcho(pipeline *op.Pipeline, name string, tool *op.Tool) {
	operation := op.Operation[note, note]{Name: name, Route: "GET /" + name, Summary: "Echo.", ReadOnly: true, Tool: tool}
	op.Handle(pipeline, operation, func(_ context.Context, _ *op.Request, in note) (note, error) { return in, nil })
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

func TestASetHasOnlyTheOperationsThatAskForIt(t *testing.T) {
	pipeline := newPipeline()
	tools := optool.New(pipeline, optool.Platform)
	registerEcho(pipeline, "plain", &op.Tool{})
	registerEcho(pipeline, "rest_only", nil)
	registerEcho(pipeline, "elsewhere", &op.Tool{Set: "other"})
	registerEcho(pipeline, "original", &op.Tool{Name: "renamed", Description: "For a model."})

	got := op.Map(tools.Definitions(), func(tool mcp.Tool) string { return tool.Name + ": " + tool.Description })
	if want := []string{"plain: Echo.", "renamed: For a model."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, name := range []string{"rest_only", "elsewhere", "original"} {
		if tools.Endpoint(name) != nil {
			t.Errorf("%s can be called", name)
		}
	}
}

func TestAResultIsRedactedAndARefusalIsAResult(t *testing.T) {
	pipeline := newPipeline()
	registerEcho(pipeline, "echo", &op.Tool{Redact: rawjson.Without("secret")})
	tools := optool.New(pipeline, optool.Platform)
	key := op.Actor{Kind: op.Key}

	result := tools.Call(t.Context(), key, "echo", json.RawMessage(`{"text":"hi","secret":"hunter2"}`))
	want := `{"content":[{"type":"text","text":"{\"text\":\"hi\"}"}],"structuredContent":{"text":"hi"},"isError":false}`
	if result.IsError || string(result.Raw) != want {
		t.Errorf("got %s", result.Raw)
	}

	tooLarge := `{"text":"` + strings.Repeat("x", 1<<20) + `"}`
	result = tools.Call(t.Context(), key, "echo", json.RawMessage(tooLarge))
	if !result.IsError || !strings.Contains(string(result.Raw), `"status":413`) {
		t.Errorf("got %.200s", result.Raw)
	}
}

func TestAMistakeInTheWiringIsNotServed(t *testing.T) {
	pipeline := newPipeline()
	registerEcho(pipeline, "first", &op.Tool{})
	registerEcho(pipeline, "second", &op.Tool{Name: "first"})
	if !panics(func() { optool.New(pipeline, optool.Platform).Definitions() }) {
		t.Error("two tools share a name")
	}

	pipeline = newPipeline()
	optool.New(pipeline, optool.Platform).Definitions()
	if !panics(func() { registerEcho(pipeline, "late", &op.Tool{}) }) {
		t.Error("an operation was registered that the list of tools lacks")
	}
}
