package apptest

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Era is a revision of MCP.
type Era string

// The revisions that Sluice serves.
const (
	OldEra Era = "2025-11-25"
	NewEra Era = "2026-07-28"
)

// Eras are both revisions.
var Eras = []Era{OldEra, NewEra}

// MCPClient writes JSON-RPC by hand, so that it rounds no number, drops no field and can send what an SDK would not.
type MCPClient struct {
	*Client
	Era  Era
	Path string
	// capabilities are what a new-era request declares.
	capabilities Object
}

// Declaring is the same client, declaring the capabilities.
func (m *MCPClient) Declaring(capabilities Object) *MCPClient {
	changed := *m
	changed.capabilities = capabilities
	return &changed
}

// MCP is this caller at an agent's endpoint.
func (c *Client) MCP(a Agent, e Era) *MCPClient {
	return &MCPClient{Client: c, Era: e, Path: "/mcp/agents/" + a.Slug}
}

// PlatformMCP is this caller at /mcp.
func (c *Client) PlatformMCP() *MCPClient { return &MCPClient{Client: c, Era: NewEra, Path: "/mcp"} }

// ResearchMCP is this caller at /mcp/research.
func (c *Client) ResearchMCP(e Era) *MCPClient {
	return &MCPClient{Client: c, Era: e, Path: "/mcp/research"}
}

// GoSDK connects the go-sdk's client for the length of the test.
func (c *Client) GoSDK(a Agent, options *mcp.ClientOptions) *mcp.ClientSession {
	c.T.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: c.Instance.URL + "/mcp/agents/" + a.Slug, HTTPClient: &http.Client{Transport: c}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, options).Connect(c.T.Context(), transport, nil)
	if err != nil {
		c.T.Fatalf("connect the go-sdk's client: %v", err)
	}
	c.T.Cleanup(func() { _ = session.Close() })
	return session
}

// Message returns a client with the headers for a request, and the request's body.
func (m *MCPClient) Message(method string, params Object) (*Client, string) {
	c := m.WithHeader("Accept", "application/json, text/event-stream").WithHeader("Mcp-Protocol-Version", string(m.Era))
	if m.Era == NewEra {
		meta, _ := params["_meta"].(Object)
		params = Merge(params, Object{"_meta": Merge(Object{
			"io.modelcontextprotocol/protocolVersion":    m.Era,
			"io.modelcontextprotocol/clientInfo":         Object{"name": "e2e", "version": "1"},
			"io.modelcontextprotocol/clientCapabilities": Merge(Object{}, m.capabilities),
		}, meta)})
		c = c.WithHeader("Mcp-Method", method)
		for _, member := range []string{"name", "uri", "taskId"} {
			if name, ok := params[member].(string); ok {
				c = c.WithHeader("Mcp-Name", name)
			}
		}
	}
	return c, Encode(Object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

// Request sends one message. It may be called from any goroutine.
func (m *MCPClient) Request(method string, params Object) Reply {
	m.T.Helper()
	c, body := m.Message(method, params)
	return c.Send("POST", m.Path, body)
}

// RPCResponse is a JSON-RPC response.
type RPCResponse struct {
	Result json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
}

// RPC is the JSON-RPC response in a reply, which comes last if the reply is an event stream.
func (r Reply) RPC() RPCResponse {
	r.T.Helper()
	body := r.Body
	for line := range strings.Lines(r.Body) {
		if data, ok := strings.CutPrefix(line, "data:"); ok {
			body = data
		}
	}
	return Decode[RPCResponse](r.T, body)
}

// ResultOf decodes the result of a JSON-RPC response, and ends the test if that is an error.
func ResultOf[T any](r Reply) T {
	r.T.Helper()
	response := r.Want(200).RPC()
	if response.Error != nil {
		r.T.Fatalf("%s answered with the error %+v", r.Request, *response.Error)
	}
	return Decode[T](r.T, response.Result)
}

// Instructions returns the endpoint's instructions, from initialize or server/discover as the era has it.
func (m *MCPClient) Instructions() string {
	m.T.Helper()
	method, params := "server/discover", Object{}
	if m.Era == OldEra {
		method, params = "initialize", Object{"protocolVersion": m.Era, "capabilities": Object{}, "clientInfo": Object{"name": "e2e", "version": "1"}}
	}
	return ResultOf[struct{ Instructions string }](m.Request(method, params)).Instructions
}
