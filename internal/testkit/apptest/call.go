package apptest

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// Call is a tool call.
type Call struct {
	ID, Status, Tool, Error, Note string
	ApprovalURL                   string `json:"approval_url"`
	Result                        json.RawMessage
}

// Approval is a request to approve a call.
type Approval struct {
	ID, Tool       string
	CallID         string `json:"call_id"`
	Arguments      json.RawMessage
	AccountLabel   string `json:"account_label"`
	ExpiresAt      string `json:"expires_at"`
	IdenticalRanAt string `json:"identical_ran_at"`
}

// IsOpen reports whether the call has not ended.
func (c Call) IsOpen() bool { return c.Status == "running" || c.Status == "awaiting_approval" }

// Submit calls a tool over REST, with arguments in JSON.
func (c *Client) Submit(a Agent, tool, arguments string) Reply {
	c.T.Helper()
	return c.Post("/agents/"+a.ID+"/calls", `{"tool":`+Encode(tool)+`,"arguments":`+arguments+`}`)
}

// Outcome sends a call over REST, and says whether it ran, was held or was denied.
func (c *Client) Outcome(a Agent, tool, arguments string) string {
	c.T.Helper()
	r := c.Submit(a, tool, arguments)
	fate := map[int]string{200: "ran", 202: "held", 403: "denied"}[r.Status]
	if fate == "" {
		c.T.Errorf("%s answered %d: %s", r.Request, r.Status, r.Body)
	}
	return fate
}

// PendingApprovals lists the first approvals that wait for this caller's decision.
func (c *Client) PendingApprovals() []Approval {
	c.T.Helper()
	return As[List[Approval]](c.Get("/approvals?limit=200"), 200).Items
}

// ApprovalOf finds the pending approval of a call.
func (c *Client) ApprovalOf(held Call) Approval {
	c.T.Helper()
	for _, a := range c.PendingApprovals() {
		if a.CallID == held.ID {
			return a
		}
	}
	c.T.Fatalf("the call %s (%s) has no pending approval", held.ID, held.Status)
	return Approval{}
}

// Decide approves or rejects, and returns the reply.
func (c *Client) Decide(a Approval, approved bool) Reply {
	c.T.Helper()
	return c.Post("/approvals/"+a.ID, Object{"approved": approved})
}

// Approve approves a held call.
func (c *Client) Approve(held Call) {
	c.T.Helper()
	c.Decide(c.ApprovalOf(held), true).Want(200)
}

// Vote sends an approval of a held call, with more fields, and returns the reply.
func (c *Client) Vote(held Call, fields Object) Reply {
	c.T.Helper()
	return c.Post("/approvals/"+held.ID, Merge(Object{"approved": true}, fields))
}

// Settle says what became of a call whose outcome is unknown.
func (c *Client) Settle(lost Call, outcome string) Reply {
	c.T.Helper()
	return c.Post("/calls/"+lost.ID+"/settle", Object{"outcome": outcome})
}

// ReadCall returns a call as it stands.
func (c *Client) ReadCall(id string) Call {
	c.T.Helper()
	return As[Call](c.Get("/calls/"+id), 200)
}

// AwaitCall waits for a call to end, which it must do with the status.
func (c *Client) AwaitCall(started Call, status string) Call {
	c.T.Helper()
	ended := c.AwaitCallEnd(started)
	if ended.Status != status {
		c.T.Fatalf("the call is %s, want %s: %s", ended.Status, status, ended.Error)
	}
	return ended
}

// AwaitCallEnd waits for a call to end, with any status. Sluice limits each wait, so it asks again as a client would.
func (c *Client) AwaitCallEnd(started Call) (now Call) {
	c.T.Helper()
	testkit.Eventually(c.T, "the call "+started.ID+" to end", func() bool {
		now = As[Call](c.Get("/calls/"+started.ID+"?wait=30s"), 200)
		return !now.IsOpen()
	})
	return now
}

// AwaitSuccess takes the reply to a call that needs no approval, such as a keyed or priced call, and waits for it to succeed.
// The reply is a 202 if the call outlasted the request.
func (c *Client) AwaitSuccess(submitted Reply) Call {
	c.T.Helper()
	if submitted.Status != 202 {
		return c.AwaitCall(As[Call](submitted, 200), "succeeded")
	}
	started := As[Call](submitted, 202)
	assert.Equal(c.T, "the status of a call that needs no approval", started.Status, "running")
	return c.AwaitCall(started, "succeeded")
}

// IDAt is SQL for a new id that carries a time, which is SQL too.
func IDAt(moment string) string {
	return `(lpad(to_hex((extract(epoch FROM ` + moment + `) * 1000)::bigint), 12, '0') || right(md5(random()::text), 20))::uuid`
}

// Backdate copies a call into the past, count times. The age and the fields are SQL. Both may use n, the copy's number,
// and the fields may use at, its time. The copies are not in the traffic sums yet.
func (s *Instance) Backdate(t testing.TB, original Call, count int, age, fields string) {
	t.Helper()
	s.Query(t, fmt.Sprintf(`WITH copies AS (
			INSERT INTO calls SELECT copy.* FROM calls c, (SELECT n, now() - (%s) AS at FROM generate_series(1, $2) n) times,
			jsonb_populate_record(c, jsonb_build_object('id', %s, 'n', n, 'created_at', at, 'ended_at', at + interval '120 ms', 'joinable', false) || jsonb_build_object(%s)) copy
			WHERE c.id = $1 RETURNING id, organization_id)
		INSERT INTO unsummed_calls SELECT * FROM copies`, age, IDAt("at"), fields), original.ID, count)
}

// DecidedAfter gives Backdate the fields of a call that was approved after a wait, which is SQL.
func DecidedAfter(wait string) string {
	return `'expires_at', now(), 'decided_by', 'approver@example.com', 'decided_at', at + ` + wait + `, 'ended_at', at + interval '1 s' + ` + wait
}

// ExhaustRate makes requests until one is refused for its rate. The allowance refills meanwhile, so the number that
// pass must be at least perMinute, and at most perMinute plus the refill.
func ExhaustRate(t testing.TB, perMinute int, request func() (refused bool)) {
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
