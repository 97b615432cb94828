package e2e

import (
	"bufio"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// era is a revision of MCP.
type era string

const (
	oldEra era = "2025-11-25"
	newEra era = "2026-07-28"
)

var eras = []era{oldEra, newEra}

// mcpClient writes JSON-RPC by hand, so that it rounds no number, drops no field and can send what an SDK would not.
type mcpClient struct {
	*client
	era  era
	path string
	// capabilities are what a new-era request declares.
	capabilities object
}

func (m *mcpClient) declaring(capabilities object) *mcpClient {
	changed := *m
	changed.capabilities = capabilities
	return &changed
}

// mcp is this caller at an agent's endpoint.
func (c *client) mcp(a agent, e era) *mcpClient {
	return &mcpClient{client: c, era: e, path: "/mcp/agents/" + a.Slug}
}

// goSDK connects the go-sdk's client for the length of the test.
func (c *client) goSDK(a agent, options *mcp.ClientOptions) *mcp.ClientSession {
	c.t.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: c.instance.URL + "/mcp/agents/" + a.Slug, HTTPClient: &http.Client{Transport: c}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, options).Connect(c.t.Context(), transport, nil)
	if err != nil {
		c.t.Fatalf("connect the go-sdk's client: %v", err)
	}
	c.t.Cleanup(func() { _ = session.Close() })
	return session
}

// message is a request's body, and a client with the headers that go with it.
func (m *mcpClient) message(method string, params object) (*client, string) {
	c := m.with("Accept", "application/json, text/event-stream").with("Mcp-Protocol-Version", string(m.era))
	if m.era == newEra {
		meta, _ := params["_meta"].(object)
		params = merge(params, object{"_meta": merge(object{
			"io.modelcontextprotocol/protocolVersion":    m.era,
			"io.modelcontextprotocol/clientInfo":         object{"name": "e2e", "version": "1"},
			"io.modelcontextprotocol/clientCapabilities": merge(object{}, m.capabilities),
		}, meta)})
		c = c.with("Mcp-Method", method)
		for _, member := range []string{"name", "uri", "taskId"} {
			if name, ok := params[member].(string); ok {
				c = c.with("Mcp-Name", name)
			}
		}
	}
	return c, encode(object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

// request sends one message. It may be called from any goroutine.
func (m *mcpClient) request(method string, params object) reply {
	m.t.Helper()
	c, body := m.message(method, params)
	return c.send("POST", m.path, body)
}

// listen opens a stream of notices. The channel is closed when it ends.
func (m *mcpClient) listen(wanted object) <-chan string {
	m.t.Helper()
	c, body := m.message("subscriptions/listen", object{"notifications": wanted})
	request, err := http.NewRequestWithContext(m.t.Context(), http.MethodPost, m.instance.URL+m.path, strings.NewReader(body))
	must(m.t, err)
	response, err := c.RoundTrip(request) //nolint:bodyclose // The reader closes it.
	must(m.t, err)
	notices := make(chan string, 100)
	go func() {
		defer close(notices)
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if data, is := strings.CutPrefix(lines.Text(), "data: "); is {
				notices <- data
			}
		}
	}()
	return notices
}

type rpcResponse struct {
	Result json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
}

// rpc is the JSON-RPC response in a reply, which comes last if the reply is an event stream.
func (r reply) rpc() rpcResponse {
	r.t.Helper()
	body := r.Body
	for line := range strings.Lines(r.Body) {
		if data, ok := strings.CutPrefix(line, "data:"); ok {
			body = data
		}
	}
	return decode[rpcResponse](r.t, body)
}

func resultOf[T any](r reply) T {
	r.t.Helper()
	response := r.want(200).rpc()
	if response.Error != nil {
		r.t.Fatalf("%s answered with the error %+v", r.request, *response.Error)
	}
	return decode[T](r.t, response.Result)
}

// instructions opens the conversation in the way of the era.
func (m *mcpClient) instructions() string {
	m.t.Helper()
	method, params := "server/discover", object{}
	if m.era == oldEra {
		method, params = "initialize", object{"protocolVersion": m.era, "capabilities": object{}, "clientInfo": object{"name": "e2e", "version": "1"}}
	}
	return resultOf[struct{ Instructions string }](m.request(method, params)).Instructions
}

// definitions maps each tool's name to its definition.
func (m *mcpClient) definitions() map[string]json.RawMessage {
	m.t.Helper()
	definitions := map[string]json.RawMessage{}
	for _, definition := range resultOf[struct{ Tools []json.RawMessage }](m.request("tools/list", object{})).Tools {
		name := decode[struct{ Name string }](m.t, definition).Name
		if definitions[name] != nil {
			m.t.Errorf("the tool %s is listed twice", name)
		}
		definitions[name] = definition
	}
	return definitions
}

// serves checks the names of the endpoint's tools, apart from Sluice's own three.
func (m *mcpClient) serves(want ...string) {
	m.t.Helper()
	var got []string
	for name := range m.definitions() {
		got = append(got, name)
	}
	want = slices.Concat(want, []string{"sluice_cancel", "sluice_list_calls", "sluice_wait"})
	slices.Sort(got)
	slices.Sort(want)
	equal(m.t, "the endpoint's tools", got, want)
}

type toolResult struct {
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
	IsError           bool
	Meta              struct {
		// Call has only an id, a status and perhaps a link.
		Call call `json:"sluice/call"`
	} `json:"_meta"`
}

func (r toolResult) text() string {
	var text strings.Builder
	for _, part := range r.Content {
		text.WriteString(part.Text)
	}
	return text.String()
}

// toolCall is the parameters of tools/call, with arguments in JSON.
func toolCall(tool, arguments string) object {
	return object{"name": tool, "arguments": json.RawMessage(arguments)}
}

func (m *mcpClient) call(tool, arguments string) toolResult {
	m.t.Helper()
	return resultOf[toolResult](m.request("tools/call", toolCall(tool, arguments)))
}

// hold calls a tool that must wait for approval.
func (m *mcpClient) hold(tool, arguments string) call {
	m.t.Helper()
	result := m.call(tool, arguments)
	if !result.IsError || result.Meta.Call.Status != "awaiting_approval" {
		m.t.Fatalf("%s was not held: %+v", tool, result)
	}
	return result.Meta.Call
}

func callID(c call) string { return `{"call_id":"` + c.ID + `"}` }

// wait asks once how a call stands. For the result of a call that may not have ended yet, use collect.
func (m *mcpClient) wait(c call) toolResult {
	m.t.Helper()
	return m.call("sluice_wait", callID(c))
}
