package mcp_test

import (
	"bufio"
	"net/http"
	"strings"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// listen opens a stream of notices. The channel is closed when it ends.
func listen(m *apptest.MCPClient, wanted object) <-chan string {
	m.T.Helper()
	c, body := m.Message("subscriptions/listen", object{"notifications": wanted})
	request, err := http.NewRequestWithContext(m.T.Context(), http.MethodPost, m.Instance.URL+m.Path, strings.NewReader(body))
	assert.NoError(m.T, err)
	response, err := c.RoundTrip(request) //nolint:bodyclose // The reader closes it.
	assert.NoError(m.T, err)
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

// callToEnd calls a tool that needs no approval, and collects its result if the call outlasts the request.
func callToEnd(m *apptest.MCPClient, tool, arguments string) apptest.ToolResult {
	m.T.Helper()
	result := m.Call(tool, arguments)
	if result.Meta.Call.Status == "running" {
		return m.Collect(result.Meta.Call)
	}
	return result
}
