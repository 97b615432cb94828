package connection_test

import (
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
)

// lastReply calls a tool, waits for the call to end, and returns the whole reply, which may be a JSON-RPC error.
func lastReply(m *apptest.MCPClient, tool, arguments string) (last apptest.Reply) {
	m.T.Helper()
	params := apptest.ToolCall(tool, arguments)
	testkit.Eventually(m.T, "a call of "+tool+" to end", func() bool {
		last = m.Request("tools/call", params)
		if last.RPC().Error != nil {
			return true
		}
		now := apptest.ResultOf[apptest.ToolResult](last).Meta.Call
		params = apptest.ToolCall("sluice_wait", apptest.CallID(now))
		return now.Status != "running"
	})
	return last
}
