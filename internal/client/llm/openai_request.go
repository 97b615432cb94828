package llm

import (
	"encoding/json"
	"regexp"
)

var openAIRules = providerRules{
	maxTools:    MaxTools,
	nameLength:  64,
	useID:       regexp.MustCompile(`^[\w.:-]{1,40}$`),
	bannedAtTop: []string{"oneOf", "anyOf", "allOf", "enum", "not"},
	needsItems:  true,
}

type openAIRequest struct {
	Model               string          `json:"model"`
	Messages            []openAIMessage `json:"messages"`
	Tools               []openAITool    `json:"tools,omitempty"`
	MaxTokens           int64           `json:"max_tokens,omitzero"`
	MaxCompletionTokens int64           `json:"max_completion_tokens,omitzero"`
	Stream              bool            `json:"stream"`
	StreamOptions       map[string]bool `json:"stream_options,omitempty"`
}

type openAIMessage struct {
	Role string `json:"role"`
	// Content is a string, a list of parts, or nil.
	Content          any               `json:"content"`
	ToolCalls        []openAITool      `json:"tool_calls,omitempty"`
	ToolCallID       string            `json:"tool_call_id,omitzero"`
	ReasoningContent string            `json:"reasoning_content,omitzero"`
	ReasoningDetails []json.RawMessage `json:"reasoning_details,omitempty"`
	Extra            json.RawMessage   `json:"extra_content,omitzero"`
}

// openAITool is a tool that is offered, or a call of one.
type openAITool struct {
	ID       string          `json:"id,omitzero"`
	Type     string          `json:"type"`
	Function openAIFunction  `json:"function"`
	Extra    json.RawMessage `json:"extra_content,omitzero"`
}

type openAIFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitzero"`
	Parameters  json.RawMessage `json:"parameters,omitzero"`
	Arguments   string          `json:"arguments,omitzero"`
}

func openAIBody(p *preparedRequest) any {
	body := openAIRequest{Model: p.model.Name, Stream: true}
	// OpenAI's reasoning models refuse the old name, and many compatible servers ignore the new one.
	if p.endpoint.isOpenAI() || p.newLimitName {
		body.MaxCompletionTokens = p.outputLimit()
	} else {
		body.MaxTokens = p.outputLimit()
	}
	if !p.withoutUsage {
		body.StreamOptions = map[string]bool{"include_usage": true}
	}
	for _, tool := range p.offered {
		function := openAIFunction{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}
		body.Tools = append(body.Tools, openAITool{Type: "function", Function: function})
	}
	if system := p.system(); system != "" {
		body.Messages = append(body.Messages, openAIMessage{Role: "system", Content: system})
	}
	for _, e := range p.history() {
		if e.prompts != nil {
			body.Messages = append(body.Messages, openAIPrompts(e.prompts))
		} else {
			body.Messages = append(body.Messages, openAITurn(e)...)
		}
	}
	return body
}

// openAIPrompts makes one message of prompts in a row, since some models' templates insist that roles alternate.
func openAIPrompts(prompts []string) openAIMessage {
	if len(prompts) == 1 {
		return openAIMessage{Role: "user", Content: prompts[0]}
	}
	parts := make([]map[string]string, len(prompts))
	for i, prompt := range prompts {
		parts[i] = map[string]string{"type": "text", "text": prompt}
	}
	return openAIMessage{Role: "user", Content: parts}
}

func openAITurn(entry historyEntry) []openAIMessage {
	turn := openAIMessage{
		Role:             "assistant",
		ReasoningContent: entry.echo.ReasoningContent,
		ReasoningDetails: entry.echo.ReasoningDetails,
		Extra:            entry.echo.Extra,
	}
	if entry.text != "" {
		turn.Content = entry.text
	}
	var results []openAIMessage
	for i, use := range entry.uses {
		turn.ToolCalls = append(turn.ToolCalls, openAITool{
			ID:       use.ID,
			Type:     "function",
			Function: openAIFunction{Name: use.Name, Arguments: string(use.Arguments)},
			Extra:    entry.echo.UseExtras[i],
		})
		results = append(results, openAIMessage{Role: "tool", ToolCallID: use.ID, Content: use.result.textWithErrorPrefix()})
	}
	return append([]openAIMessage{turn}, results...)
}
