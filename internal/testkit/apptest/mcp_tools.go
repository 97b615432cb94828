package apptest

import (
	"encoding/json"
	"slices"
	"strings"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// Definitions maps each tool's name to its definition.
func (m *MCPClient) Definitions() map[string]json.RawMessage {
	m.T.Helper()
	definitions := map[string]json.RawMessage{}
	for _, definition := range ResultOf[struct{ Tools []json.RawMessage }](m.Request("tools/list", Object{})).Tools {
		name := Decode[struct{ Name string }](m.T, definition).Name
		if definitions[name] != nil {
			m.T.Errorf("the tool %s is listed twice", name)
		}
		definitions[name] = definition
	}
	return definitions
}

// WantTools checks the names of the endpoint's tools, apart from Sluice's own three.
func (m *MCPClient) WantTools(want ...string) {
	m.T.Helper()
	var got []string
	for name := range m.Definitions() {
		got = append(got, name)
	}
	want = slices.Concat(want, []string{"sluice_cancel", "sluice_list_calls", "sluice_wait"})
	slices.Sort(got)
	slices.Sort(want)
	assert.Equal(m.T, "the endpoint's tools", got, want)
}

// ToolResult is the result of tools/call.
type ToolResult struct {
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
	IsError           bool
	Meta              struct {
		// Call has only an id, a status and perhaps a link.
		Call Call `json:"sluice/call"`
	} `json:"_meta"`
}

// Text joins the text of the result's parts.
func (r ToolResult) Text() string {
	var text strings.Builder
	for _, part := range r.Content {
		text.WriteString(part.Text)
	}
	return text.String()
}

// ToolCall is the parameters of tools/call, with arguments in JSON.
func ToolCall(tool, arguments string) Object {
	return Object{"name": tool, "arguments": json.RawMessage(arguments)}
}

// Call calls a tool, with arguments in JSON.
func (m *MCPClient) Call(tool, arguments string) ToolResult {
	m.T.Helper()
	return ResultOf[ToolResult](m.Request("tools/call", ToolCall(tool, arguments)))
}

// Hold calls a tool that must wait for approval.
func (m *MCPClient) Hold(tool, arguments string) Call {
	m.T.Helper()
	result := m.Call(tool, arguments)
	if !result.IsError || result.Meta.Call.Status != "awaiting_approval" {
		m.T.Fatalf("%s was not held: %+v", tool, result)
	}
	return result.Meta.Call
}

// CallID is the arguments that name a call to sluice_wait or sluice_cancel.
func CallID(c Call) string { return `{"call_id":"` + c.ID + `"}` }

// Wait asks once how a call stands. For the result of a call that may not have ended yet, use Collect.
func (m *MCPClient) Wait(c Call) ToolResult {
	m.T.Helper()
	return m.Call("sluice_wait", CallID(c))
}

// Collect calls sluice_wait until the call has ended, and returns the last result.
func (m *MCPClient) Collect(c Call) (result ToolResult) {
	m.T.Helper()
	testkit.Eventually(m.T, "the result of the call "+c.ID, func() bool {
		result = m.Wait(c)
		return !result.Meta.Call.IsOpen()
	})
	return result
}
