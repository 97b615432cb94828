package llm

import (
	"cmp"
	"encoding/json"
	"regexp"
)

// anthropicVersion is the version of the API that Sluice speaks. A test compares it with the SDK's.
const anthropicVersion = "2026-10-21"

var anthropicRules = providerRules{
	nameLength:  128,
	useID:       regexp.MustCompile(`^[\w-]{1,64}$`),
	bannedAtTop: []string{"oneOf", "anyOf", "allOf"},
}

type anthropicRequest struct {
	Model     string             `json:"model"`
	MaxTokens int64              `json:"max_tokens"`
	System    []anthropicBlock   `json:"system,omitempty"`
	Messages  []anthropicMessage `json:"messages"`
	Tools     []anthropicTool    `json:"tools,omitempty"`
	Stream    bool               `json:"stream"`
}

type anthropicMessage struct {
	Role    string           `json:"role"`
	Content []anthropicBlock `json:"content"`
}

// anthropicBlock has the members of every type of block that Sluice sends. Echoes store it.
type anthropicBlock struct {
	Type string `json:"type"`
	Text string `json:"text,omitzero"`

	// Thinking is required in its block even when it is empty.
	Thinking  *string `json:"thinking,omitzero"`
	Signature string  `json:"signature,omitzero"`
	Data      string  `json:"data,omitzero"`

	ID    string          `json:"id,omitzero"`
	Name  string          `json:"name,omitzero"`
	Input json.RawMessage `json:"input,omitzero"`

	ToolUseID string           `json:"tool_use_id,omitzero"`
	Content   []anthropicBlock `json:"content,omitempty"`
	IsError   bool             `json:"is_error,omitzero"`
}

type anthropicTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitzero"`
	InputSchema json.RawMessage `json:"input_schema"`
}

func anthropicBody(p *preparedRequest) any {
	body := anthropicRequest{
		Model:     p.model.Name,
		MaxTokens: cmp.Or(p.outputLimit(), anthropicOutputLimit),
		System:    textBlock(p.system()),
		Stream:    true,
	}
	for _, tool := range p.offered {
		body.Tools = append(body.Tools, anthropicTool{tool.Name, tool.Description, tool.Schema})
	}
	for _, entry := range p.history() {
		for _, prompt := range entry.prompts {
			body.addBlocks("user", textBlock(prompt)...)
		}
		if entry.prompts == nil {
			body.addBlocks("assistant", anthropicTurn(entry)...)
		}
		for _, use := range entry.uses {
			body.addBlocks("user", anthropicBlock{
				Type:      "tool_result",
				ToolUseID: use.ID,
				Content:   textBlock(use.result.Text),
				IsError:   use.result.IsError,
			})
		}
	}
	return body
}

// addBlocks extends the last message if that has the same role, so that roles alternate.
func (r *anthropicRequest) addBlocks(role string, blocks ...anthropicBlock) {
	if len(r.Messages) == 0 || r.Messages[len(r.Messages)-1].Role != role {
		r.Messages = append(r.Messages, anthropicMessage{Role: role})
	}
	last := &r.Messages[len(r.Messages)-1]
	last.Content = append(last.Content, blocks...)
}

// anthropicTurn lays a turn out as it came if it has signed reasoning, which is valid only in its own place.
func anthropicTurn(entry historyEntry) []anthropicBlock {
	layout := entry.echo.Blocks
	if layout == nil {
		layout = textBlock(entry.text)
	}
	var uses []anthropicBlock
	for _, use := range entry.uses {
		uses = append(uses, anthropicBlock{Type: "tool_use", ID: use.ID, Name: use.Name, Input: use.Arguments})
	}

	// Each placeholder in the layout takes the next use, and the uses that are left go at the end.
	var blocks []anthropicBlock
	for _, block := range layout {
		if block.Type != "tool_use" {
			blocks = append(blocks, block)
		} else if len(uses) > 0 {
			blocks = append(blocks, uses[0])
			uses = uses[1:]
		}
	}
	return append(blocks, uses...)
}

func textBlock(text string) []anthropicBlock {
	if blank(text) {
		return nil
	}
	return []anthropicBlock{{Type: "text", Text: text}}
}
