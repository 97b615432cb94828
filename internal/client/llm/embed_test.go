package llm

import (
	"testing"

	"sluice/internal/testkit/modelserver"
)

func TestEmbeddingSendsOnlyTheModelsOwnKeyAndKeepsTheOrder(t *testing.T) {
	t.Setenv("OPENAI_ORG_ID", "the-operators")
	want := [][]float32{{1, 0}, {0, 0.5}}
	r := replying(t, OpenAI, modelserver.Reply{Vectors: want, InputTokens: 7})
	for _, path := range []string{"", "/v1", "/v1/embeddings"} {
		r.model.BaseURL = r.server.URL + path
		got, usage, err := r.client.Embed(t.Context(), r.model, []string{"a", "b"})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, got, want)
		equal(t, usage.Input, 7)
		equal(t, r.last().Prompts, []string{"a", "b"})
		equal(t, r.last().Header.Get("OpenAI-Organization"), "")
	}
}

func TestEmbeddingsAreReadWhateverTheirLabel(t *testing.T) {
	r := verbatim(t, OpenAI, 200, `{"data":[{"embedding":[1,2]}]}`)
	got, usage, err := r.client.Embed(t.Context(), r.model, []string{"12345678"})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, got, [][]float32{{1, 2}})
	equal(t, usage.Input, 2)
}
