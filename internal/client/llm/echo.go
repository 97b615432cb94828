package llm

import (
	"encoding/json"

	"sluice/internal/core/rawjson"
)

// echo is the part of a turn, such as signed reasoning, that the provider wants back unchanged in later requests. Its
// JSON is a Turn's Echo, and a stored format.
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

// encodeEcho names the model that an echo came from, and encodes it for storage. It returns nil if there is nothing to
// keep.
func (p *preparedRequest) encodeEcho(e echo) json.RawMessage {
	if e.empty() && !p.withoutReasoning {
		return nil
	}
	e.Provider = p.model.Provider
	e.Model = p.model.Name
	e.Restart = p.withoutReasoning
	raw, _ := rawjson.Marshal(e) // Its raw parts were read from JSON.
	return raw
}

// echoes returns the echoes to send back, by the index of their message. A model gets only its own.
func (p *preparedRequest) echoes() map[int]echo {
	if p.withoutReasoning {
		return nil
	}
	own := map[int]echo{}
	for i, message := range p.Messages {
		var e echo
		err := rawjson.Unmarshal(message.Turn.Echo, &e)
		fromThisModel := err == nil && e.Provider == p.model.Provider && e.Model == p.model.Name
		if !fromThisModel {
			continue
		}
		if e.Restart {
			clear(own)
		}
		own[i] = e
	}
	return own
}
