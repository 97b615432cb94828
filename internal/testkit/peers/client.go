package peers

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
)

// Client is the TypeScript SDK's client, connected over streamable HTTP. It runs one request at a time,
// from any goroutine. Numbers pass through JavaScript, which rounds integers past 2^53.
type Client struct {
	mu           sync.Mutex
	node         *node
	instructions string
}

// Tool is a tool as the SDK parsed it.
type Tool struct {
	Name, Description                      string
	InputSchema, OutputSchema, Annotations json.RawMessage
}

// Result is a call's result as the SDK parsed it, with the progress that came before.
type Result struct {
	Content           []Content
	StructuredContent json.RawMessage
	IsError           bool
	Meta              map[string]json.RawMessage `json:"_meta"`
	Progress          []Progress
}

// Content is one part of a result.
type Content struct{ Type, Text, Data, MimeType string }

// Progress is one progress notification.
type Progress struct {
	Progress, Total float64
	Message         string
}

// Text joins the result's text parts.
func (r Result) Text() string {
	var text strings.Builder
	for _, part := range r.Content {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Error is what the SDK threw. Code is a JSON-RPC code, an HTTP status, or zero.
type Error struct {
	Code    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("the TypeScript client threw: %s", e.Message) }

type command struct {
	Op        string          `json:"op"`
	URL       string          `json:"url,omitempty"`
	Bearer    string          `json:"bearer,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// TypeScriptClient connects to url for the length of the test, with a bearer token unless that is empty.
func TypeScriptClient(t testing.TB, url, bearer string) *Client {
	t.Helper()
	c := &Client{node: startNode(t, nil, "client.js")}
	if err := c.do(command{Op: "connect", URL: url, Bearer: bearer}, &c.instructions); err != nil {
		t.Fatalf("connect: %v", err)
	}
	return c
}

// Instructions is what the server sent when the client connected.
func (c *Client) Instructions() string { return c.instructions }

// ListTools reads every page of tools.
func (c *Client) ListTools() (tools []Tool, err error) {
	err = c.do(command{Op: "listTools"}, &tools)
	return tools, err
}

// CallTool calls a tool with arguments given in JSON.
func (c *Client) CallTool(name, arguments string) (result Result, err error) {
	err = c.do(command{Op: "callTool", Name: name, Arguments: json.RawMessage(arguments)}, &result)
	return result, err
}

func (c *Client) do(cmd command, value any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := json.NewEncoder(c.node.stdin).Encode(cmd); err != nil {
		return err
	}
	line, err := c.node.readLine()
	if err != nil {
		return err
	}
	var reply struct {
		Value json.RawMessage
		Error *Error
	}
	if err := json.Unmarshal(line, &reply); err != nil {
		return err
	}
	if reply.Error != nil {
		return reply.Error
	}
	return json.Unmarshal(reply.Value, value)
}
