package llm

import (
	"encoding/json"

	"sluice/internal/core/rawjson"
)

// echo is what a Turn's Echo holds. Its JSON is a stored format.
type echo struct {
	Provider Provider `json:"provider"`
	Model    string   `json:"model"`
	// Restart marks a turn that was made without the echoes before it, because the provider refused them. They stay
	// out from then on: this turn's own reasoning is bound to their absence.
	Restart bool `json:"restart,omitzero"`

	// Blocks is Anthropic's content in its order, with each tool_use as a bare placeholder.
	Blocks []anthropicBlock `json:"blocks,omitempty"`

	// ReasoningContent is DeepSeek's and Kimi's, ReasoningDetails is OpenRouter's, and the extras are Gemini's.
	ReasoningContent string                  `json:"reasoning_content,omitzero"`
	ReasoningDetails []json.RawMessage       `json:"reasoning_details,omitempty"`
	Extra            json.RawMessage         `json:"extra_content,omitzero"`
	UseExtras        map[int]json.RawMessage `json:"use_extra_content,omitempty"`
}

func (e echo) empty() bool {
	return len(e.Blocks)+len(e.ReasoningContent)+len(e.ReasoningDetails)+len(e.Extra)+len(e.UseExtras) == 0
}

// encodeEcho makes an echo the asked model's own.
func (q *preparedRequest) encodeEcho(e echo) json.RawMessage {
	if e.empty() && !q.withoutReasoning {
		return nil
	}
	e.Provider, e.Model, e.Restart = q.model.Provider, q.model.Name, q.withoutReasoning
	raw, _ := rawjson.Marshal(e) // Its raw parts were read from JSON.
	return raw
}

// echoes returns those that the asked model gets back, by the index of their message.
func (q *preparedRequest) echoes() map[int]echo {
	if q.withoutReasoning {
		return nil
	}
	own := map[int]echo{}
	for i, message := range q.Messages {
		var e echo
		if rawjson.Unmarshal(message.Turn.Echo, &e) != nil || e.Provider != q.model.Provider || e.Model != q.model.Name {
			continue
		}
		if e.Restart {
			clear(own)
		}
		own[i] = e
	}
	return own
}
