package llm

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strings"

	"sluice/internal/rawjson"
)

const maxDimensions = 16_384

// Embed asks for one vector for each text, in OpenAI's format, and counts the tokens. Its error is always an [*Error].
func (c *Client) Embed(ctx context.Context, m Model, texts []string) ([][]float32, Usage, error) {
	at, ok := locate(m)
	if !ok {
		return nil, Usage{}, &Error{Reason: "The model's base URL is malformed. Write it like " + m.Provider.DefaultBaseURL() + "."}
	}
	body, _ := rawjson.Marshal(map[string]any{"model": m.Name, "input": texts}) // Any string can be encoded.
	answer, err := c.post(ctx, at, m.APIKey, body)
	if err != nil {
		failure := explain(err, m.APIKey)
		if failure.Kind == TooLong {
			failure = &Error{Reason: "A passage is too long for the embedding model. Choose one that takes longer texts."}
		}
		return nil, Usage{}, failure
	}
	return readVectors(answer, len(texts), len(body))
}

func (c *Client) post(ctx context.Context, at endpoint, key string, body []byte) ([]byte, error) {
	ctx, stop := context.WithTimeoutCause(ctx, c.limits.total, &Error{Kind: Passing, Reason: "The model had not finished its answer within the time limit."})
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	x := newExchange(c.http, c.limits, cancel)
	defer x.silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(at.base, "embeddings/")+"embeddings", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if request.Header.Set("Content-Type", "application/json"); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := x.at(at).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if errorIn(x.whole) != nil {
		return nil, readErrorEvent(x.whole)
	}
	return x.whole, nil
}

func readVectors(answer []byte, count, sentBytes int) (vectors [][]float32, _ Usage, _ error) {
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
	if rawjson.Unmarshal(answer, &reply) != nil || len(reply.Data) != count || slices.ContainsFunc(reply.Data, func(i item) bool {
		return len(i.Embedding) == 0 || len(i.Embedding) > maxDimensions || len(i.Embedding) != len(reply.Data[0].Embedding)
	}) {
		return nil, Usage{}, &Error{Reason: "The server's answer is not one embedding for each text. Check the model's name and base URL."}
	}
	// Some servers leave the index out, and keep the order.
	slices.SortStableFunc(reply.Data, func(a, b item) int { return a.Index - b.Index })
	for _, i := range reply.Data {
		vectors = append(vectors, i.Embedding)
	}
	if reply.Usage.PromptTokens <= 0 {
		reply.Usage.PromptTokens = int64(sentBytes / 4)
	}
	return vectors, Usage{Input: reply.Usage.PromptTokens}, nil
}
