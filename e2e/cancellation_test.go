package e2e

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// session is a client that has opened with initialize, and sends back the session id that it was given.
func (m *mcpClient) session() *mcpClient {
	m.t.Helper()
	hello := object{"protocolVersion": m.era, "capabilities": object{}, "clientInfo": object{"name": "e2e", "version": "1"}}
	opened := *m
	opened.client = m.with("Mcp-Session-Id", m.request("initialize", hello).want(200).Header.Get("Mcp-Session-Id"))
	return &opened
}

// begin sends a body in the background. The answer comes on the channel, unless drop has closed the connection.
func (c *client) begin(path, body string) (answer <-chan string, drop func()) {
	c.t.Helper()
	ctx, drop := context.WithCancel(c.t.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.instance.URL+path, strings.NewReader(body))
	must(c.t, err)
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
func (m *mcpClient) beginCall(tool, arguments string) (answer <-chan string, drop func()) {
	c, body := m.message("tools/call", toolCall(tool, arguments))
	return c.begin(m.path, body)
}

func cancellation(requestID any) object {
	return object{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": object{"requestId": requestID, "reason": "Esc"}}
}

// pressEsc cancels a request through the process that the client is not waiting at.
func (m *mcpClient) pressEsc(requestID any) {
	m.t.Helper()
	elsewhere := m.on(shared(m.t)).with("Accept", "application/json, text/event-stream").with("Mcp-Protocol-Version", string(oldEra))
	elsewhere.send("POST", m.path, cancellation(requestID)).want(202)
}

// waitedFor returns the scene's one held call, once a request waits for it.
func (s *scene) waitedFor() call {
	t := s.owner.t
	t.Helper()
	var pending []approval
	testkit.Eventually(t, "a request to wait for a held call", func() bool {
		pending = s.owner.pending()
		return len(pending) == 1 && len(shared(t).query(t, "SELECT id::text FROM call_waiters WHERE call_id = $1 AND waits_until > now()", pending[0].ID)) > 0
	})
	return call{ID: pending[0].ID}
}

func TestCancellingARequestWithdrawsItsCall(t *testing.T) {
	t.Parallel()
	waitsLong := shared(t).replica(t, "SLUICE_APPROVAL_WAIT=1h")
	scenario := func(name string, steps func(t *testing.T, s *scene, m *mcpClient)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := shared(t).scene(t, "writes", mcpserver.Options{})
			steps(t, s, s.bot.on(waitsLong).mcp(s.agent, oldEra))
		})
	}

	scenario("through another process", func(t *testing.T, s *scene, m *mcpClient) {
		answer, _ := m.beginCall("notes_write", `{"n":1}`)
		testkit.Eventually(t, "the call to be held", func() bool { return len(s.owner.pending()) == 1 })
		held := s.owner.pending()[0]
		m.pressEsc(1)
		contains(t, receive(t, "the answer", answer), `"status":"cancelled"`)
		s.owner.decide(held, true).refused(409, "cancelled")
		contains(t, strings.Join(s.owner.auditActions(), "\n"), "cancel_call done by Support bot")

		m.beginCall("notes_write", `{"n":1}`)
		again := s.waitedFor()
		s.owner.approve(again)
		s.bot.await(again, "succeeded")
		s.effects(`{"n":1}`)
	})

	scenario("during sluice_wait", func(t *testing.T, s *scene, m *mcpClient) {
		held := s.bot.mcp(s.agent, oldEra).hold("notes_write", `{}`)
		m.pressEsc(1)
		equal(t, "the call of a request that was answered", s.bot.read(held.ID).Status, "awaiting_approval")

		m.beginCall("sluice_wait", callID(held))
		s.waitedFor()
		m.pressEsc(1)
		equal(t, "the call", s.bot.read(held.ID).Status, "cancelled")
	})

	scenario("of the new era", func(t *testing.T, s *scene, m *mcpClient) {
		m.client.mcp(s.agent, newEra).beginCall("notes_write", `{}`)
		held := s.waitedFor()
		s.owner.key("agents:view").mcp(s.agent, oldEra).pressEsc(1)
		m.pressEsc(1)
		equal(t, "the call", s.bot.read(held.ID).Status, "cancelled")
	})

	scenario("but no other request's", func(t *testing.T, s *scene, m *mcpClient) {
		first, second := m.session(), m.session()
		first.beginCall("notes_write", `{}`)
		held := s.waitedFor()
		first.pressEsc(2)
		first.pressEsc("1")
		second.pressEsc(1)
		stranger := s.owner.key("agents:run").with("Mcp-Session-Id", first.header.Get("Mcp-Session-Id"))
		stranger.mcp(s.agent, oldEra).pressEsc(1)
		equal(t, "the call", s.bot.read(held.ID).Status, "awaiting_approval")
		first.pressEsc(1)
		equal(t, "the call", s.bot.read(held.ID).Status, "cancelled")
	})

	scenario("when the cancellation overtakes it", func(t *testing.T, s *scene, m *mcpClient) {
		// Accepting a call takes this lock, so the request stops just short of being stored.
		locked := shared(t).holdLock(t, "calls of "+s.bot.ID)
		answer, _ := m.beginCall("notes_write", `{}`)
		locked.awaitContender()
		m.pressEsc(1)
		locked.release()
		contains(t, receive(t, "the answer", answer), `"status":"cancelled"`)
	})

	scenario("in a batch", func(t *testing.T, s *scene, m *mcpClient) {
		batcher := m.with("Accept", "application/json, text/event-stream").with("Mcp-Protocol-Version", "2025-03-26")
		batcher.begin(m.path, encode([]object{{"jsonrpc": "2.0", "id": "a", "method": "tools/call", "params": toolCall("notes_write", `{"n": 1}`)}}))
		held := s.waitedFor()
		batcher.send("POST", m.path, []object{cancellation("a")}).want(202)
		equal(t, "the call", s.bot.read(held.ID).Status, "cancelled")
	})

	scenario("but a dropped connection only marks the card", func(t *testing.T, s *scene, m *mcpClient) {
		_, drop := m.beginCall("notes_write", `{}`)
		held := s.waitedFor()
		isMarked := func() bool { return strings.Contains(s.owner.get("/approvals/"+held.ID).Body, "stopped_waiting_at") }
		equal(t, "the mark while the caller waits", isMarked(), false)
		drop()
		testkit.Eventually(t, "the mark", isMarked)
		b := shared(t).browser(t).become(s.owner)
		b.open("/approvals/"+held.ID, 200)
		b.sees("The caller stopped waiting.", "Approve")

		_, drop = m.beginCall("sluice_wait", callID(held))
		s.waitedFor()
		equal(t, "the mark once the caller is back", isMarked(), false)
		drop()
		testkit.Eventually(t, "the mark", isMarked)
		m.pressEsc(1)
		equal(t, "the call, cancelled after the connection was closed", s.bot.read(held.ID).Status, "cancelled")
	})
}
