package apptest

import (
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
)

// Sizes for the tests of memory limits.
const (
	Mebibyte = 1 << 20
	// MemoryCap is RLIMIT_DATA, past which Go ends the process. A flood is twice that, so a process that keeps a flood dies.
	MemoryCap = 512 * Mebibyte
	FloodSize = 2 * MemoryCap
)

// NarrowTransport has a receive buffer of a fixed size. Otherwise the kernel may grow the buffer to hold a whole reply.
var NarrowTransport = &http.Transport{
	DisableKeepAlives: true,
	DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return conn, conn.(*net.TCPConn).SetReadBuffer(128 << 10)
	},
}

// UnreadReply is a reply of which only the headers have been read.
type UnreadReply struct {
	StatusCode int
	Body       io.ReadCloser
}

// LeaveUnread sends a request, and returns when its reply's headers have come. Nothing reads the body until the caller does.
// It may be called from any goroutine.
func (c *Client) LeaveUnread(method, path, body string) UnreadReply {
	c.T.Helper()
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.Instance.URL+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Header.Set("Content-Type", "application/json")
	maps.Copy(request.Header, c.Header)
	response, err := NarrowTransport.RoundTrip(request) //nolint:bodyclose // The caller closes it.
	if err != nil {
		c.T.Errorf("%s %s: %v", method, path, err)
		return UnreadReply{Body: http.NoBody}
	}
	return UnreadReply{response.StatusCode, response.Body}
}

// LeaveUnread is Client.LeaveUnread for an MCP request.
func (m *MCPClient) LeaveUnread(method string, params Object) UnreadReply {
	m.T.Helper()
	c, body := m.Message(method, params)
	return c.LeaveUnread("POST", m.Path, body)
}
