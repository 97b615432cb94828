package chaos

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

var outages = map[string]func(*valve){"refused": (*valve).refuse, "a black hole": (*valve).blackHole}

func TestWithoutPostgresSluiceRefusesWith503AndRecoversByItself(t *testing.T) {
	t.Parallel()
	for name, cut := range outages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const allowance = 100
			postgres, databaseURL := valveBefore(t, testkit.MigratedDatabase(t), nil)
			sluice := apptest.NewInstance(t, apptest.UsualSettings, apptest.StoreSettings(t, databaseURL),
				[]string{fmt.Sprint("SLUICE_API_RATE=", allowance)}).StartForTest(t)
			s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
			held := s.Hold(`{"text":"before"}`)

			cut(postgres)
			// More requests than the pool has connections, and with a cookie, which no cache answers.
			for _, r := range testkit.Together(20, func(int) apptest.Reply { return s.Owner.Get("/approvals") }) {
				r.Refused(503, "cannot reach its database")
			}
			testkit.Eventually(t, "keys to be believed no longer",
				func() bool { return s.Bot.MCP(s.Agent, apptest.NewEra).Request("tools/list", object{}).Status == 503 })
			// More requests than a stranger may make, which is what a key that cannot be looked up resembles.
			for range allowance {
				for _, r := range []apptest.Reply{
					s.Bot.Submit(s.Agent, "notes_write", `{}`),
					s.Bot.MCP(s.Agent, apptest.OldEra).Request("tools/call", apptest.ToolCall("notes_read", `{}`)),
					s.Bot.MCP(s.Agent, apptest.NewEra).Request("tools/call", apptest.ToolCall("notes_write", `{}`)),
				} {
					r.Refused(503, "cannot reach its database")
					if r.Header.Get("Retry-After") == "" {
						t.Fatalf("%s has no Retry-After", r.Request)
					}
				}
			}
			s.Bot.Send("GET", "/readyz", nil).Want(503)
			s.Bot.Send("GET", "/healthz", nil).Want(200)
			assert.Equal(t, "the calls that reached the server", s.Server.Count("tools/call"), 0)
			// The line comes once a minute, and a slow machine may take a few.
			if lines := strings.Count(sluice.Log.String(), "requests are refused while Postgres cannot be reached"); lines < 1 || lines > 5 {
				t.Errorf("%d lines of the log tell of the refusals", lines)
			}

			postgres.open()
			waitUntil(t, "Sluice to be ready again", sluice.Ready)
			assert.Equal(t, "a read", s.Bot.MCP(s.Agent, apptest.NewEra).Call("notes_read", `{}`).Text(), "read {}")
			s.Owner.Approve(held)
			s.Bot.AwaitCall(held, "succeeded")
			s.WantEffects(`{"text":"before"}`)
		})
	}
}

func TestAnswersThatComeWhilePostgresIsAwayAreLoggedWhenItIsBack(t *testing.T) {
	t.Parallel()
	postgres, databaseURL := valveBefore(t, testkit.MigratedDatabase(t), nil)
	sluice := apptest.NewInstance(t, apptest.UsualSettings, apptest.StoreSettings(t, databaseURL)).StartForTest(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	ungated := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	arrived, release := s.Stall()
	s.Owner.Approve(s.Hold(`{"text":"held"}`))
	testkit.Receive(t, "the approved call", arrived)
	direct := make(chan apptest.Reply, 1)
	go func() { direct <- s.Bot.Submit(ungated, "notes_write", `{"text":"direct"}`) }()
	testkit.Receive(t, "the direct call", arrived)

	postgres.refuse()
	release()
	assert.Equal(t, "the direct call", apptest.As[apptest.Call](testkit.Receive(t, "its reply", direct), 200).Status, "succeeded")

	postgres.open()
	testkit.Eventually(t, "both calls to be logged as succeeded", func() bool {
		r := s.Owner.Get("/calls?status=succeeded")
		return r.Status == 200 && len(apptest.As[apptest.List[apptest.Call]](r, 200).Items) == 2
	})
	s.WantEffects(`{"text":"held"}`, `{"text":"direct"}`)
}

func TestAProcessThatVanishesWithOpenTransactionsDoesNotKeepTheirLock(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	// Each of a caller's held calls takes one lock. If these had it in turn, that would outlast the test's timeout.
	const transactions = 15
	var queued atomic.Int32
	postgres, databaseURL := valveBefore(t, sluice.Setting("SLUICE_DATABASE_URL"), inspectSQL(func(m sqlMoment) bool {
		switch m {
		case sqlMoment{"Lock", beforePostgres}:
			queued.Add(1)
		case sqlMoment{"CreateCallPayload", beforePostgres}:
			<-t.Context().Done()
		}
		return true
	}))
	other := sluice.StartReplica(t, "SLUICE_ROLES=api", "SLUICE_DATABASE_URL="+databaseURL)
	queued.Store(0)
	for range transactions {
		go s.Bot.On(other).Try("POST", "/api/v1/agents/"+s.Agent.ID+"/calls", `{"tool":"notes_write"}`) //nolint:errcheck // It dies with its process.
	}
	testkit.Eventually(t, "the transactions to queue", func() bool { return queued.Load() >= transactions })
	postgres.blackHole()
	other.Kill()

	var accepted apptest.Reply
	waitUntil(t, "the lock", func() bool {
		accepted = s.Bot.Submit(s.Agent, "notes_write", `{"text":"after"}`)
		return accepted.Status != http.StatusServiceUnavailable
	})
	held := apptest.As[apptest.Call](accepted, 202)
	assert.Equal(t, "the approvals", len(s.Owner.PendingApprovals()), 1)
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{"text":"after"}`)
}

func TestTheLogEndsADirectWriteWhoseProcessDied(t *testing.T) {
	t.Parallel()
	// Without a worker, there is no housekeeping to do it.
	sluice := apptest.Start(t, "SLUICE_ROLES=api")
	s := sluice.Administrator(t).NewScene("none", mcpserver.Options{})
	arrived, _ := s.Stall()
	go s.Bot.Try("POST", "/api/v1/agents/"+s.Agent.ID+"/calls", `{"tool":"notes_write"}`) //nolint:errcheck // It dies with Sluice.
	testkit.Receive(t, "the call", arrived)
	sluice.Kill()
	sluice.Query(t, "UPDATE calls SET due_at = now()")
	sluice.Start(t)
	assert.Equal(t, "the calls whose outcome is unknown",
		len(apptest.As[apptest.List[apptest.Call]](s.Owner.Get("/calls?status=outcome_unknown"), 200).Items), 1)
}

func TestWhenTemporalGoesAwayDirectCallsKeepWorkingAndTheRestFollow(t *testing.T) {
	t.Parallel()
	for name, cut := range outages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			temporal := newValve(t, testkit.Engine(t).TemporalAddress, nil)
			sluice := apptest.Start(t, "SLUICE_TEMPORAL_ADDRESS="+temporal.address)
			s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
			ungated := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
			before := s.Hold(`{"n":0}`)
			s.Owner.Approve(before)
			s.Bot.AwaitCall(before, "succeeded")

			cut(temporal)
			held := s.Hold(`{"n":4}`)
			s.Owner.Approve(held)
			assert.Equal(t, "a write over REST",
				apptest.As[apptest.Call](s.Bot.Submit(ungated, "notes_write", `{"n":1}`), http.StatusOK).Status, "succeeded")
			for i, e := range apptest.Eras {
				arguments := fmt.Sprintf(`{"n":%d}`, i+2)
				assert.Equal(t, "a write over MCP", s.Bot.MCP(ungated, e).Call("notes_write", arguments).Text(), "write "+arguments)
				assert.Equal(t, "a read over MCP", s.Bot.MCP(s.Agent, e).Call("notes_read", `{}`).Text(), "read {}")
			}
			assert.Equal(t, "whether Sluice is ready", sluice.Ready(), true)
			assert.Equal(t, "the approved call", s.Bot.ReadCall(held.ID).Status, "running")

			temporal.open()
			s.Bot.AwaitCall(held, "succeeded")
			s.WantEffects(`{"n":0}`, `{"n":1}`, `{"n":2}`, `{"n":3}`, `{"n":4}`)
		})
	}
}
