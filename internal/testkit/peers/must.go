package peers

import (
	"testing"
)

// MustCall calls a tool, and ends the test if the client reports an error.
func MustCall(t testing.TB, c *Client, tool, arguments string) Result {
	t.Helper()
	result, err := c.CallTool(tool, arguments)
	if err != nil {
		t.Fatalf("call %s: %v", tool, err)
	}
	return result
}
