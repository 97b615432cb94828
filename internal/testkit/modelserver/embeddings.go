package modelserver

import (
	"encoding/json"
	"errors"
	"slices"
)

// Embeddings is the Provider of a request for vectors, whose texts are its Prompts.
const Embeddings = "embeddings"

func readEmbeddings(r *Request) error {
	var body struct {
		Model string
		Input []string
	}
	if err := json.Unmarshal([]byte(r.Body), &body); err != nil {
		return err
	}
	r.Model, r.Prompts = body.Model, body.Input
	if r.Model == "" || len(r.Prompts) == 0 || slices.Contains(r.Prompts, "") {
		return errors.New("a model and an input without empty strings are required")
	}
	return nil
}

// sendEmbeddings answers backwards, since only the index says which vector is whose.
func sendEmbeddings(s *stream, r Reply) {
	var data []object
	for i, vector := range slices.Backward(r.Vectors) {
		data = append(data, object{"object": "embedding", "index": i, "embedding": vector})
	}
	s.w.Header().Set("Content-Type", "application/json")
	_, _ = s.w.Write(encode(object{
		"object": "list", "model": s.request.Model, "data": data, "usage": object{"prompt_tokens": r.InputTokens, "total_tokens": r.InputTokens},
	}))
}
