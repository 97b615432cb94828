package console

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

// openSession is a client that has opened with initialize, and sends back the session id that it was given.
func openSession(m *apptest.MCPClient) *apptest.MCPClient {
	m.T.Helper()
	hello := object{"protocolVersion": m.Era, "capabilities": object{}, "clientInfo": object{"name": "e2e", "version": "1"}}
	opened := *m
	opened.Client = m.WithHeader("Mcp-Session-Id", m.Request("initialize", hello).Want(200).Header.Get("Mcp-Session-Id"))
	return &opened
}

// beginRequest sends a body in the background. The answer comes on the channel, unless drop has closed the connection.
func beginRequest(c *apptest.Client, path, body string) (answer <-chan string, drop func()) {
	c.T.Helper()
	ctx, drop := context.WithCancel(c.T.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Instance.URL+path, strings.NewReader(body))
	assert.NoError(c.T, err)
	request.Header.Set("Content-Type", "application/json")
	answers := make(chan string, 1)
	go func() {
		response, err := c.RoundTrip(request)
		if err != nil {
			return
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body) // A cut answer fails the test that reads it.
		answers <- string(text)
	}()
	return answers, drop
}

// beginCall is begin for a call of a tool, under the request id 1.
func beginCall(m *apptest.MCPClient, tool, arguments string) (answer <-chan string, drop func()) {
	c, body := m.Message("tools/call", apptest.ToolCall(tool, arguments))
	return beginRequest(c, m.Path, body)
}

func cancellation(requestID any) object {
	return object{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": object{"requestId": requestID, "reason": "Esc"}}
}

// pressEsc cancels a request through the process that the client is not waiting at.
func pressEsc(m *apptest.MCPClient, requestID any) {
	m.T.Helper()
	elsewhere := m.On(apptest.Shared(m.T)).WithHeader("Accept",
		"application/json, text/event-stream").WithHeader("Mcp-Protocol-Version", string(apptest.OldEra))
	elsewhere.Send("POST", m.Path, cancellation(requestID)).Want(202)
}

// waitedFor returns the scene's one held call, once a request waits for it.
func waitedFor(s *apptest.Scene) apptest.Call {
	t := s.Owner.T
	t.Helper()
	var pending []apptest.Approval
	testkit.Eventually(t, "a request to wait for a held call", func() bool {
		pending = s.Owner.PendingApprovals()
		return len(pending) == 1 && len(apptest.Shared(t).Query(t, "SELECT id::text FROM call_waiters WHERE call_id = $1 AND waits_until > now()", pending[0].ID)) > 0
	})
	return apptest.Call{ID: pending[0].ID}
}

func TestCancellingARequestWithdrawsItsCall(t *testing.T) {
	t.Parallel()
	waitsLong := apptest.Shared(t).StartReplica(t, "SLUICE_APPROVAL_WAIT=1h")
	scenario := func(name string, steps func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
			steps(t, s, s.Bot.On(waitsLong).MCP(s.Agent, apptest.OldEra))
		})
	}

	scenario("through another process", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		answer, _ := beginCall(m, "notes_write", `{"n":1}`)
		testkit.Eventually(t, "the call to be held", func() bool { return len(s.Owner.PendingApprovals()) == 1 })
		held := s.Owner.PendingApprovals()[0]
		pressEsc(m, 1)
		assert.Contains(t, testkit.Receive(t, "the answer", answer), `"status":"cancelled"`)
		s.Owner.Decide(held, true).Refused(409, "cancelled")
		assert.Contains(t, strings.Join(s.Owner.AuditActions(), "\n"), "cancel_call done by Support bot")

		beginCall(m, "notes_write", `{"n":1}`)
		again := waitedFor(s)
		s.Owner.Approve(again)
		s.Bot.AwaitCall(again, "succeeded")
		s.WantEffects(`{"n":1}`)
	})

	scenario("during sluice_wait", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		held := s.Bot.MCP(s.Agent, apptest.OldEra).Hold("notes_write", `{}`)
		pressEsc(m, 1)
		assert.Equal(t, "the call of a request that was answered", s.Bot.ReadCall(held.ID).Status, "awaiting_approval")

		beginCall(m, "sluice_wait", apptest.CallID(held))
		waitedFor(s)
		pressEsc(m, 1)
		assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "cancelled")
	})

	scenario("of the new era", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		beginCall(m.MCP(s.Agent, apptest.NewEra), "notes_write", `{}`)
		held := waitedFor(s)
		pressEsc(s.Owner.NewKey("agents:view").MCP(s.Agent, apptest.OldEra), 1)
		pressEsc(m, 1)
		assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "cancelled")
	})

	scenario("but no other request's", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		first, second := openSession(m), openSession(m)
		beginCall(first, "notes_write", `{}`)
		held := waitedFor(s)
		pressEsc(first, 2)
		pressEsc(first, "1")
		pressEsc(second, 1)
		stranger := s.Owner.NewKey("agents:run").WithHeader("Mcp-Session-Id", first.Header.Get("Mcp-Session-Id"))
		pressEsc(stranger.MCP(s.Agent, apptest.OldEra), 1)
		assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "awaiting_approval")
		pressEsc(first, 1)
		assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "cancelled")
	})

	scenario("when the cancellation overtakes it", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		// Accepting a call takes this lock, so the request stops just short of being stored.
		locked := holdLock(t, apptest.Shared(t), "calls of "+s.Bot.ID)
		answer, _ := beginCall(m, "notes_write", `{}`)
		locked.awaitContender()
		pressEsc(m, 1)
		locked.release()
		assert.Contains(t, testkit.Receive(t, "the answer", answer), `"status":"cancelled"`)
	})

	scenario("in a batch", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		batcher := m.WithHeader("Accept", "application/json, text/event-stream").WithHeader("Mcp-Protocol-Version", "2025-03-26")
		beginRequest(batcher, m.Path,
			apptest.Encode([]object{{"jsonrpc": "2.0", "id": "a", "method": "tools/call", "params": apptest.ToolCall("notes_write", `{"n": 1}`)}}))
		held := waitedFor(s)
		batcher.Send("POST", m.Path, []object{cancellation("a")}).Want(202)
		assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "cancelled")
	})

	scenario("but a dropped connection only marks the card", func(t *testing.T, s *apptest.Scene, m *apptest.MCPClient) {
		_, drop := beginCall(m, "notes_write", `{}`)
		held := waitedFor(s)
		isMarked := func() bool { return strings.Contains(s.Owner.Get("/approvals/"+held.ID).Body, "stopped_waiting_at") }
		assert.Equal(t, "the mark while the caller waits", isMarked(), false)
		drop()
		testkit.Eventually(t, "the mark", isMarked)
		b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
		b.Open("/approvals/"+held.ID, 200)
		b.WantText("The caller stopped waiting.", "Approve")

		_, drop = beginCall(m, "sluice_wait", apptest.CallID(held))
		waitedFor(s)
		assert.Equal(t, "the mark once the caller is back", isMarked(), false)
		drop()
		testkit.Eventually(t, "the mark", isMarked)
		pressEsc(m, 1)
		assert.Equal(t, "the call, cancelled after the connection was closed", s.Bot.ReadCall(held.ID).Status, "cancelled")
	})
}
