package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

var outages = map[string]func(*valve){"refused": (*valve).refuse, "a black hole": (*valve).swallow}

func TestWithoutPostgresSluiceRefusesWith503AndRecoversByItself(t *testing.T) {
	t.Parallel()
	for name, cut := range outages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const allowance = 100
			postgres, databaseURL := valveBefore(t, testkit.Database(t), nil)
			sluice := newInstance(t, usualSettings, outsideStores(t, databaseURL), []string{fmt.Sprint("SLUICE_API_RATE=", allowance)}).runFor(t)
			s := sluice.administrator(t).scene("writes", mcpserver.Options{})
			held := s.hold(`{"text":"before"}`)

			cut(postgres)
			// More requests than the pool has connections, and with a cookie, which no cache answers.
			for _, r := range together(20, func(int) reply { return s.owner.get("/approvals") }) {
				r.refused(503, "cannot reach its database")
			}
			testkit.Eventually(t, "keys to be believed no longer", func() bool { return s.bot.mcp(s.agent, newEra).request("tools/list", object{}).Status == 503 })
			// More requests than a stranger may make, which is what a key that cannot be looked up resembles.
			for range allowance {
				for _, r := range []reply{
					s.bot.submit(s.agent, "notes_write", `{}`),
					s.bot.mcp(s.agent, oldEra).request("tools/call", toolCall("notes_read", `{}`)),
					s.bot.mcp(s.agent, newEra).request("tools/call", toolCall("notes_write", `{}`)),
				} {
					if r.refused(503, "cannot reach its database"); r.Header.Get("Retry-After") == "" {
						t.Fatalf("%s has no Retry-After", r.request)
					}
				}
			}
			s.bot.send("GET", "/readyz", nil).want(503)
			s.bot.send("GET", "/healthz", nil).want(200)
			equal(t, "the calls that reached the server", s.server.Count("tools/call"), 0)
			// The line comes once a minute, and a slow machine may take a few.
			if lines := strings.Count(sluice.log.String(), "requests are refused while Postgres cannot be reached"); lines < 1 || lines > 5 {
				t.Errorf("%d lines of the log tell of the refusals", lines)
			}

			postgres.open()
			patiently(t, "Sluice to be ready again", sluice.ready)
			equal(t, "a read", s.bot.mcp(s.agent, newEra).call("notes_read", `{}`).text(), "read {}")
			s.owner.approve(held)
			s.bot.await(held, "succeeded")
			s.effects(`{"text":"before"}`)
		})
	}
}

func TestAnswersThatComeWhilePostgresIsAwayAreLoggedWhenItIsBack(t *testing.T) {
	t.Parallel()
	postgres, databaseURL := valveBefore(t, testkit.Database(t), nil)
	sluice := newInstance(t, usualSettings, outsideStores(t, databaseURL)).runFor(t)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	ungated := s.owner.publish(bind(s.connection, "none"))
	arrived, release := s.stall()
	s.owner.approve(s.hold(`{"text":"held"}`))
	receive(t, "the approved call", arrived)
	direct := make(chan reply, 1)
	go func() { direct <- s.bot.submit(ungated, "notes_write", `{"text":"direct"}`) }()
	receive(t, "the direct call", arrived)

	postgres.refuse()
	release()
	equal(t, "the direct call", as[call](receive(t, "its reply", direct), 200).Status, "succeeded")

	postgres.open()
	testkit.Eventually(t, "both calls to be logged as succeeded", func() bool {
		r := s.owner.get("/calls?status=succeeded")
		return r.Status == 200 && len(as[list[call]](r, 200).Items) == 2
	})
	s.effects(`{"text":"held"}`, `{"text":"direct"}`)
}

func TestAProcessThatVanishesWithOpenTransactionsDoesNotKeepTheirLock(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	// Each of a caller's held calls takes one lock. If these had it in turn, that would outlast the test's patience.
	const transactions = 15
	var queued atomic.Int32
	postgres, databaseURL := valveBefore(t, sluice.setting("SLUICE_DATABASE_URL"), inspectSQL(func(m sqlMoment) bool {
		switch m {
		case sqlMoment{"Lock", beforePostgres}:
			queued.Add(1)
		case sqlMoment{"CreateCallPayload", beforePostgres}:
			<-t.Context().Done()
		}
		return true
	}))
	other := sluice.replica(t, "SLUICE_ROLES=api", "SLUICE_DATABASE_URL="+databaseURL)
	queued.Store(0)
	for range transactions {
		go s.bot.on(other).try("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_write"}`) //nolint:errcheck // It dies with its process.
	}
	testkit.Eventually(t, "the transactions to queue", func() bool { return queued.Load() >= transactions })
	postgres.swallow()
	other.kill()

	var accepted reply
	patiently(t, "the lock", func() bool {
		accepted = s.bot.submit(s.agent, "notes_write", `{"text":"after"}`)
		return accepted.Status != http.StatusServiceUnavailable
	})
	held := as[call](accepted, 202)
	equal(t, "the approvals", len(s.owner.pending()), 1)
	s.owner.approve(held)
	s.bot.await(held, "succeeded")
	s.effects(`{"text":"after"}`)
}

func TestTheLogEndsADirectWriteWhoseProcessDied(t *testing.T) {
	t.Parallel()
	// Without a worker, there is no housekeeping to do it.
	sluice := start(t, "SLUICE_ROLES=api")
	s := sluice.administrator(t).scene("none", mcpserver.Options{})
	arrived, _ := s.stall()
	go s.bot.try("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_write"}`) //nolint:errcheck // It dies with Sluice.
	receive(t, "the call", arrived)
	sluice.kill()
	sluice.query(t, "UPDATE calls SET due_at = now()")
	sluice.run(t)
	equal(t, "the calls whose outcome is unknown", len(as[list[call]](s.owner.get("/calls?status=outcome_unknown"), 200).Items), 1)
}

func TestWhenTemporalGoesAwayDirectCallsKeepWorkingAndTheRestFollow(t *testing.T) {
	t.Parallel()
	for name, cut := range outages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			temporal := newValve(t, testkit.Engine(t).TemporalAddress, nil)
			sluice := start(t, "SLUICE_TEMPORAL_ADDRESS="+temporal.address)
			s := sluice.administrator(t).scene("writes", mcpserver.Options{})
			ungated := s.owner.publish(bind(s.connection, "none"))
			before := s.hold(`{"n":0}`)
			s.owner.approve(before)
			s.bot.await(before, "succeeded")

			cut(temporal)
			held := s.hold(`{"n":4}`)
			s.owner.approve(held)
			equal(t, "a write over REST", as[call](s.bot.submit(ungated, "notes_write", `{"n":1}`), http.StatusOK).Status, "succeeded")
			for i, e := range eras {
				arguments := fmt.Sprintf(`{"n":%d}`, i+2)
				equal(t, "a write over MCP", s.bot.mcp(ungated, e).call("notes_write", arguments).text(), "write "+arguments)
				equal(t, "a read over MCP", s.bot.mcp(s.agent, e).call("notes_read", `{}`).text(), "read {}")
			}
			equal(t, "whether Sluice is ready", sluice.ready(), true)
			equal(t, "the approved call", s.bot.read(held.ID).Status, "running")

			temporal.open()
			s.bot.await(held, "succeeded")
			s.effects(`{"n":0}`, `{"n":1}`, `{"n":2}`, `{"n":3}`, `{"n":4}`)
		})
	}
}
