package credit_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAPricedCallReservesAndThenSettlesOrReleases(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.SetPrice(10, 45)
	ran, rejected, cancelled, expired := s.Hold(`{"n":1}`), s.Hold(`{}`), s.Hold(`{}`), s.Hold(`{}`)
	s.WantLedger(apptest.Credits{Available: 5, Reserved: 40})
	s.Bot.Submit(s.Agent, "notes_write", `{}`).Refused(402, "costs 10 credits", "has 5 available")
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.NewEra).Call("notes_write", `{}`).Text(), "has 5 available")
	assert.Equal(t, "what approvers were asked", len(s.Owner.Notifications()), 4)

	s.Owner.Approve(ran)
	s.Bot.AwaitCall(ran, "succeeded")
	s.Owner.Vote(rejected, object{"approved": false}).Want(200)
	s.Bot.Post("/calls/"+cancelled.ID+"/cancel", object{}).Want(200)
	apptest.Shared(t).Query(t, "UPDATE calls SET due_at = now(), expires_at = now() WHERE id = $1", expired.ID)
	s.Bot.AwaitCall(expired, "expired")
	s.WantLedger(apptest.Credits{Available: 35, Reserved: 0})

	s.Server.OnCall(func(c *mcpserver.Call) { c.Status(http.StatusForbidden) })
	refused := s.Hold(`{}`)
	s.Owner.Approve(refused)
	s.Bot.AwaitCall(refused, "failed")
	s.WantLedger(apptest.Credits{Available: 35, Reserved: 0})
}

func TestAnUnknownOutcomeKeepsItsCreditsUntilItIsSettled(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.SetPrice(10, 30)
	done, notDone, again := s.LoseAnswer(`{}`), s.LoseAnswer(`{}`), s.LoseAnswer(`{}`)
	s.WantLedger(apptest.Credits{Available: 0, Reserved: 30})
	s.Owner.Settle(done, "done").Want(200)
	s.WantLedger(apptest.Credits{Available: 0, Reserved: 20})
	s.Owner.Settle(notDone, "not_done").Want(200)
	s.WantLedger(apptest.Credits{Available: 10, Reserved: 10})
	s.Owner.Settle(again, "send_again").Want(200)
	s.Bot.AwaitCall(again, "succeeded")
	s.WantLedger(apptest.Credits{Available: 10, Reserved: 0})
}

func TestWhoeverManagesCreditsSettlesForApproversWhoHaveLeft(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	admin, approver := s.Owner.NewMember("admin"), s.Owner.NewMember("member")
	s.SetPrice(10, 10)
	s.ChangeConnection(apptest.Approvers(apptest.MemberIDs(approver)))
	lost := s.LoseAnswer(`{}`)
	s.Owner.Delete("/members/" + approver.ID).Want(204)

	assert.Contains(t, admin.Page("/approvals/unknown").Want(200).Body, lost.ID+"/settle")
	admin.Get("/approvals/" + lost.ID).Refused(404)
	admin.Settle(lost, "send_again").Refused(404)
	admin.Settle(lost, "not_done").Want(200)
	s.WantLedger(apptest.Credits{Available: 10, Reserved: 0})
}

func TestCapsBindAMemberAndAnAgentForTheMonth(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.SetPrice(10, 100)
	other := s.Owner.NewMember("member")
	s.Owner.NewKey("agents:run", "credits:manage").Put("/members/"+s.Owner.ID+"/credit-cap",
		object{"monthly": 1000}).Refused(403, "agents:run")
	s.Owner.Put("/members/"+s.Owner.ID+"/credit-cap", object{"monthly": 15}).Want(200)
	s.Owner.Put("/agents/"+s.Agent.ID+"/credit-cap", object{"monthly": 20}).Want(200)

	s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", `{}`))
	s.Owner.Submit(s.Agent, "notes_write", `{}`).Refused(402, "member's cap", "leaves 5")
	other.AwaitSuccess(other.Submit(s.Agent, "notes_write", `{}`))
	other.Submit(s.Agent, "notes_write", `{}`).Refused(402, "agent's cap")
	other.Submit(s.Agent, "notes_read", `{}`).Want(200)

	apptest.Shared(t).Query(t, "UPDATE credit_usage SET month = month - interval '1 month' WHERE organization_id = $1",
		s.Owner.OrganizationID)
	s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", `{}`))
	s.WantLedger(apptest.Credits{Available: 70, Reserved: 0})
}

func TestTheLedgerCannotBeRewritten(t *testing.T) {
	t.Parallel()
	conn, err := pgx.Connect(t.Context(), apptest.Shared(t).Setting("SLUICE_DATABASE_URL"))
	assert.NoError(t, err)
	defer conn.Close(t.Context())
	for _, statement := range []string{"UPDATE credit_entries SET amount = 1 WHERE false", "DELETE FROM credit_entries WHERE false"} {
		_, err := conn.Exec(t.Context(), statement)
		assert.Contains(t, fmt.Sprint(err), "append-only")
	}
}
