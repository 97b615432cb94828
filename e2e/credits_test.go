package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

type credits struct{ Available, Reserved int }

// price grants credits, and has each write cost some.
func (s *scene) price(each, granted int) {
	s.owner.t.Helper()
	s.change(object{"prices": object{"write": each}})
	s.owner.post("/credits/grants", object{"amount": granted}).want(201)
}

// has checks the balance, and that the ledger adds up to it.
func (s *scene) has(want credits) {
	t := s.owner.t
	t.Helper()
	equal(t, "the balance", as[credits](s.owner.get("/credits"), 200), want)
	sums := map[string]int{}
	for page := (list[creditEntry]{}); ; {
		page = as[list[creditEntry]](s.owner.get("/credits/ledger?limit=200&cursor="+page.NextCursor), 200)
		for _, entry := range page.Items {
			sums[entry.Kind] += entry.Amount
		}
		if page.NextCursor == "" {
			break
		}
	}
	equal(t, "the ledger's sums", credits{sums["grant"] - sums["reserve"] + sums["release"], sums["reserve"] - sums["settle"] - sums["release"]}, want)
}

type creditEntry struct {
	Kind   string
	Amount int
}

func TestAPricedCallReservesAndThenSettlesOrReleases(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.price(10, 45)
	ran, rejected, cancelled, expired := s.hold(`{"n":1}`), s.hold(`{}`), s.hold(`{}`), s.hold(`{}`)
	s.has(credits{5, 40})
	s.bot.submit(s.agent, "notes_write", `{}`).refused(402, "costs 10 credits", "has 5 available")
	contains(t, s.bot.mcp(s.agent, newEra).call("notes_write", `{}`).text(), "has 5 available")
	equal(t, "what approvers were asked", len(s.owner.told()), 4)

	s.owner.approve(ran)
	s.bot.await(ran, "succeeded")
	s.owner.vote(rejected, object{"approved": false}).want(200)
	s.bot.post("/calls/"+cancelled.ID+"/cancel", object{}).want(200)
	shared(t).query(t, "UPDATE calls SET due_at = now(), expires_at = now() WHERE id = $1", expired.ID)
	s.bot.await(expired, "expired")
	s.has(credits{35, 0})

	s.server.OnCall(func(c *mcpserver.Call) { c.Status(http.StatusForbidden) })
	refused := s.hold(`{}`)
	s.owner.approve(refused)
	s.bot.await(refused, "failed")
	s.has(credits{35, 0})
}

func TestAnUnknownOutcomeKeepsItsCreditsUntilItIsSettled(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.price(10, 30)
	done, notDone, again := s.lose(`{}`), s.lose(`{}`), s.lose(`{}`)
	s.has(credits{0, 30})
	s.owner.settle(done, "done").want(200)
	s.has(credits{0, 20})
	s.owner.settle(notDone, "not_done").want(200)
	s.has(credits{10, 10})
	s.owner.settle(again, "send_again").want(200)
	s.bot.await(again, "succeeded")
	s.has(credits{10, 0})
}

func TestWhoeverManagesCreditsSettlesForApproversWhoHaveLeft(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	admin, approver := s.owner.member("admin"), s.owner.member("member")
	s.price(10, 10)
	s.change(approvers(named(approver)))
	lost := s.lose(`{}`)
	s.owner.delete("/members/" + approver.ID).want(204)

	contains(t, admin.page("/approvals/unknown").want(200).Body, lost.ID+"/settle")
	admin.get("/approvals/" + lost.ID).refused(404)
	admin.settle(lost, "send_again").refused(404)
	admin.settle(lost, "not_done").want(200)
	s.has(credits{10, 0})
}

func TestCapsBindAMemberAndAnAgentForTheMonth(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.price(10, 100)
	other := s.owner.member("member")
	s.owner.key("agents:run", "credits:manage").put("/members/"+s.owner.ID+"/credit-cap", object{"monthly": 1000}).refused(403, "agents:run")
	s.owner.put("/members/"+s.owner.ID+"/credit-cap", object{"monthly": 15}).want(200)
	s.owner.put("/agents/"+s.agent.ID+"/credit-cap", object{"monthly": 20}).want(200)

	s.bot.runs(s.bot.submit(s.agent, "notes_write", `{}`))
	s.owner.submit(s.agent, "notes_write", `{}`).refused(402, "member's cap", "leaves 5")
	other.runs(other.submit(s.agent, "notes_write", `{}`))
	other.submit(s.agent, "notes_write", `{}`).refused(402, "agent's cap")
	other.submit(s.agent, "notes_read", `{}`).want(200)

	shared(t).query(t, "UPDATE credit_usage SET month = month - interval '1 month' WHERE organization_id = $1", s.owner.OrganizationID)
	s.bot.runs(s.bot.submit(s.agent, "notes_write", `{}`))
	s.has(credits{70, 0})
}

func TestTheLedgerCannotBeRewritten(t *testing.T) {
	t.Parallel()
	conn, err := pgx.Connect(t.Context(), shared(t).setting("SLUICE_DATABASE_URL"))
	must(t, err)
	defer conn.Close(t.Context())
	for _, statement := range []string{"UPDATE credit_entries SET amount = 1 WHERE false", "DELETE FROM credit_entries WHERE false"} {
		_, err := conn.Exec(t.Context(), statement)
		contains(t, fmt.Sprint(err), "append-only")
	}
}

func TestSimultaneousPricedCallsNeverOverspendThroughACrash(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	const callers, calls, price, limit, granted = 4, 200, 3, 150, 1000
	sluice := start(t)
	s := sluice.scene(t, "none", mcpserver.Options{})
	s.price(price, granted)
	s.owner.put("/agents/"+s.agent.ID+"/credit-cap", object{"monthly": limit}).want(200)
	bots := together(callers, func(int) *client { return s.owner.key("agents:run") })
	burst := func() []reply {
		return together(calls, func(i int) reply {
			r, _ := bots[i%callers].with("Idempotency-Key", fmt.Sprint(i)).try("POST", "/api/v1/agents/"+s.agent.ID+"/calls", object{"tool": "notes_write", "arguments": object{"n": i}})
			return r
		})
	}

	arrived, release := s.stall()
	cutOff := make(chan []reply)
	go func() { cutOff <- burst() }()
	receive(t, "a call to reach the server", arrived)
	sluice.kill()
	receive(t, "the requests to fail", cutOff)
	s.server.OnCall(nil)
	release()
	sluice.run(t)

	statuses, accepted := map[string]int{}, 0
	for _, r := range burst() {
		if r.Status != http.StatusPaymentRequired {
			var c call
			testkit.Eventually(t, "a call to end", func() bool {
				c = s.owner.read(decode[call](t, r.Body).ID)
				return c.Status != "running"
			})
			statuses[c.Status]++
			accepted++
		}
	}
	ran, unknown := len(s.server.Effects()), statuses["outcome_unknown"]
	equal(t, "the calls that the cap let through", accepted, limit/price)
	if unknown == 0 || statuses["succeeded"]+unknown != accepted || ran <= statuses["succeeded"] || ran > accepted {
		t.Errorf("the server ran %d, and the calls ended as %v", ran, statuses)
	}
	s.has(credits{granted - limit, unknown * price})
}
