package llm

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"sluice/internal/core/rawjson"
)

const maxDimensions = 16_384

// Embed asks for one vector for each text, in OpenAI's format, and counts the tokens. Its error is always an [*Error],
// and the usage counts even then.
func (c *Client) Embed(ctx context.Context, m Model, texts []string) ([][]float32, Usage, error) {
	at, ok := locate(m)
	if !ok {
		return nil, Usage{}, &Error{Reason: "The model's base URL is malformed. Write it like " + m.Provider.DefaultBaseURL() + "."}
	}
	ctx, stop := context.WithTimeoutCause(ctx, c.limits.total, &Error{Kind: Passing, Reason: "The model had not finished its answer within the time limit."})
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	x := newExchange(c.http, c.limits, cancel)
	defer x.silence.Stop()

	estimated := Usage{Input: estimate(len(strings.Join(texts, "")))}
	answer, err := askForVectors(ctx, x, at, m, texts)
	if err == nil {
		return readVectors(answer, len(texts), estimated)
	}
	failure := explain(err, m.APIKey)
	if failure.Kind == TooLong {
		failure = &Error{Reason: "A passage is too long for the embedding model. Choose one that takes longer texts."}
	}
	if x.billable(err) {
		return nil, estimated, failure
	}
	return nil, Usage{}, failure
}

func askForVectors(ctx context.Context, x *exchange, at endpoint, m Model, texts []string) ([]byte, error) {
	// A bare service, as for a chat, takes nothing from the environment.
	service := openai.NewEmbeddingService(
		option.WithHTTPClient(x.at(at)), option.WithBaseURL(strings.TrimSuffix(at.base, "embeddings/")), option.WithMaxRetries(0),
		option.WithAPIKey(m.APIKey))
	// The exchange takes the answer whatever its label, and leaves the SDK nothing to decode.
	params := openai.EmbeddingNewParams{Model: m.Name, Input: openai.EmbeddingNewParamsInputUnion{OfArrayOfStrings: texts}}
	if _, err := service.New(ctx, params, option.WithResponseBodyInto(new([]byte))); err != nil {
		return nil, err
	}
	if errorIn(x.whole) != nil {
		return nil, readErrorEvent(x.whole)
	}
	return x.whole, nil
}

func readVectors(answer []byte, count int, estimated Usage) (vectors [][]float32, _ Usage, _ error) {
	type item struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	var reply struct {
		Data  []item `json:"data"`
		Usage struct {
			PromptTokens int64 `json:"prompt_tokens"`
		} `json:"usage"`
	}
	err := rawjson.Unmarshal(answer, &reply)
	usage := Usage{Input: cmp.Or(bounded(reply.Usage.PromptTokens), estimated.Input)}
	if err != nil || len(reply.Data) != count || slices.ContainsFunc(reply.Data, func(i item) bool {
		return len(i.Embedding) == 0 || len(i.Embedding) > maxDimensions || len(i.Embedding) != len(reply.Data[0].Embedding)
	}) {
		return nil, usage, &Error{Reason: "The server's answer is not one embedding for each text. Check the model's name and base URL."}
	}
	// Some servers leave the index out, and keep the order.
	slices.SortStableFunc(reply.Data, func(a, b item) int { return a.Index - b.Index })
	for _, i := range reply.Data {
		vectors = append(vectors, i.Embedding)
	}
	return vectors, usage, nil
}
