package llm

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

const maxDimensions = 16_384

type embeddingRequest struct {
	Input []string `json:"input"`
	Model string   `json:"model"`
}

type embeddingReply struct {
	Data  []embedding `json:"data"`
	Usage struct {
		PromptTokens int64 `json:"prompt_tokens"`
	} `json:"usage"`
}

type embedding struct {
	Index  int       `json:"index"`
	Vector []float32 `json:"embedding"`
}

// Embed asks for one vector for each text, in OpenAI's format, and counts the tokens. Its error is always an [*Error],
// and the usage counts even then.
func (c *Client) Embed(ctx context.Context, model Model, texts []string) ([][]float32, Usage, error) {
	endpoint, err := parseEndpoint(model)
	if err != nil {
		return nil, Usage{}, err
	}
	ctx, cancel := c.withTimeLimit(ctx)
	defer cancel()
	exchange := c.newExchange(ctx)
	defer exchange.close()

	estimated := Usage{Input: estimateTokens(len(strings.Join(texts, "")))}
	document, err := requestVectors(exchange, endpoint, model, texts)
	if err == nil {
		return readVectors(document, len(texts), estimated)
	}
	failure := explain(err, model.APIKey)
	if failure.Kind == TooLong {
		failure = &Error{Reason: i18n.New("llm.passage_too_long")}
	}
	if exchange.billable(err) {
		return nil, estimated, failure
	}
	return nil, Usage{}, failure
}

func requestVectors(exchange *exchange, endpoint endpoint, model Model, texts []string) ([]byte, error) {
	body, _ := rawjson.Marshal(embeddingRequest{Input: texts, Model: model.Name}) // Strings always encode.
	answer, err := exchange.post(endpoint.url(openAIEmbeddingsPath), model, body)
	if err != nil {
		return nil, err
	}
	if errorIn(answer.document) != nil {
		return nil, readErrorEvent(answer.document)
	}
	return answer.document, nil
}

func readVectors(document []byte, count int, estimated Usage) ([][]float32, Usage, error) {
	var reply embeddingReply
	err := rawjson.Unmarshal(document, &reply)
	usage := Usage{Input: cmp.Or(clampTokens(reply.Usage.PromptTokens), estimated.Input)}
	if err != nil || len(reply.Data) != count || !haveOneValidLength(reply.Data) {
		reason := i18n.New("llm.not_embeddings")
		return nil, usage, &Error{Reason: reason}
	}

	// The sort is stable because some servers leave the index out, and keep the order.
	slices.SortStableFunc(reply.Data, func(a, b embedding) int { return cmp.Compare(a.Index, b.Index) })
	var vectors [][]float32
	for _, item := range reply.Data {
		vectors = append(vectors, item.Vector)
	}
	return vectors, usage, nil
}

func haveOneValidLength(embeddings []embedding) bool {
	for _, item := range embeddings {
		dimensions := len(item.Vector)
		if dimensions == 0 || dimensions > maxDimensions || dimensions != len(embeddings[0].Vector) {
			return false
		}
	}
	return true
}
