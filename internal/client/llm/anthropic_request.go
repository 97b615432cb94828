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

func anthropicBody(q *preparedRequest) any {
	body := anthropicRequest{
		Model:     q.model.Name,
		MaxTokens: cmp.Or(q.outputLimit(), anthropicOutputLimit),
		System:    textBlock(q.system()),
		Stream:    true,
	}
	for _, tool := range q.offered {
		body.Tools = append(body.Tools, anthropicTool{tool.Name, tool.Description, tool.Schema})
	}
	add := func(role string, blocks ...anthropicBlock) {
		if n := len(body.Messages); n == 0 || body.Messages[n-1].Role != role {
			body.Messages = append(body.Messages, anthropicMessage{Role: role})
		}
		last := &body.Messages[len(body.Messages)-1]
		last.Content = append(last.Content, blocks...)
	}
	for _, e := range q.history() {
		for _, prompt := range e.prompts {
			add("user", textBlock(prompt)...)
		}
		if e.prompts == nil {
			add("assistant", anthropicTurn(e)...)
		}
		for _, use := range e.uses {
			add("user", anthropicBlock{Type: "tool_result", ToolUseID: use.ID, Content: textBlock(use.result.Text), IsError: use.result.IsError})
		}
	}
	return body
}

// anthropicTurn lays a turn out as it came if it has signed reasoning, which is valid only in its own place.
func anthropicTurn(e historyEntry) []anthropicBlock {
	layout := e.echo.Blocks
	if layout == nil {
		layout = textBlock(e.text)
	}
	var blocks []anthropicBlock
	uses := e.uses
	addUse := func() {
		blocks = append(blocks, anthropicBlock{Type: "tool_use", ID: uses[0].ID, Name: uses[0].Name, Input: uses[0].Arguments})
		uses = uses[1:]
	}
	for _, block := range layout {
		if block.Type != "tool_use" {
			blocks = append(blocks, block)
		} else if len(uses) > 0 {
			addUse()
		}
	}
	for len(uses) > 0 {
		addUse()
	}
	return blocks
}

func textBlock(text string) []anthropicBlock {
	if blank(text) {
		return nil
	}
	return []anthropicBlock{{Type: "text", Text: text}}
}
