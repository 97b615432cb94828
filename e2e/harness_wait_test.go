package e2e

import (
	"testing"
	"time"

	"sluice/internal/testkit"
)

// Every wait that Sluice offers has a limit, after which it says where things stand. These helpers ask again, as a
// client would, so that no test rests on one wait being enough.

func (c call) isOpen() bool { return c.Status == "running" || c.Status == "awaiting_approval" }

// ended waits for a call to end, with any status.
func (c *client) ended(started call) (now call) {
	c.t.Helper()
	testkit.Eventually(c.t, "the call "+started.ID+" to end", func() bool {
		now = as[call](c.get("/calls/"+started.ID+"?wait=30s"), 200)
		return !now.isOpen()
	})
	return now
}

// runs takes the reply to a call that needs no approval, such as a keyed or priced call, and waits for it to succeed.
// The reply is a 202 if the call outlasted the request.
func (c *client) runs(submitted reply) call {
	c.t.Helper()
	if submitted.Status != 202 {
		return c.await(as[call](submitted, 200), "succeeded")
	}
	started := as[call](submitted, 202)
	equal(c.t, "the status of a call that needs no approval", started.Status, "running")
	return c.await(started, "succeeded")
}

// collect calls sluice_wait until the call has ended, and returns the last result.
func (m *mcpClient) collect(c call) (result toolResult) {
	m.t.Helper()
	testkit.Eventually(m.t, "the result of the call "+c.ID, func() bool {
		result = m.wait(c)
		return !result.Meta.Call.isOpen()
	})
	return result
}

// callToEnd calls a tool that needs no approval, and collects its result if the call outlasts the request.
func (m *mcpClient) callToEnd(tool, arguments string) toolResult {
	m.t.Helper()
	result := m.call(tool, arguments)
	if result.Meta.Call.Status == "running" {
		return m.collect(result.Meta.Call)
	}
	return result
}

// lastReply is like callToEnd, but returns the whole reply, which may be a JSON-RPC error.
func (m *mcpClient) lastReply(tool, arguments string) (last reply) {
	m.t.Helper()
	params := toolCall(tool, arguments)
	testkit.Eventually(m.t, "a call of "+tool+" to end", func() bool {
		last = m.request("tools/call", params)
		if last.rpc().Error != nil {
			return true
		}
		now := resultOf[toolResult](last).Meta.Call
		params = toolCall("sluice_wait", callID(now))
		return now.Status != "running"
	})
	return last
}

// exhaust makes requests until one is refused for its rate. An allowance refills while it is spent, so those that pass
// must be at least its size, and at most that and the refill.
func exhaust(t testing.TB, perMinute int, request func() (refused bool)) {
	t.Helper()
	began, passed := time.Now(), 0
	for ; !request(); passed++ {
		if refill := int(time.Since(began).Minutes() * float64(perMinute)); passed >= perMinute+refill {
			t.Fatalf("%d requests passed a limit of %d a minute in %s", passed+1, perMinute, time.Since(began))
		}
	}
	if passed < perMinute {
		t.Errorf("only %d requests passed a limit of %d a minute", passed, perMinute)
	}
}

// disconnected waits until Postgres has noticed that every process of the deployment is gone.
func (s *instance) disconnected(t testing.TB) {
	t.Helper()
	const others = `SELECT pid::text FROM pg_stat_activity
		WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`
	testkit.Eventually(t, "the sessions in Postgres to end", func() bool { return len(s.query(t, others)) == 0 })
}
