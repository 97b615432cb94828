package api_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestSecretsAndArgumentsAreNowhereInTheClear(t *testing.T) {
	t.Parallel()
	const token, header, argument = "marker-token-81c2", "marker-header-5fe0", "marker-argument-33ab"
	sluice := apptest.Start(t, "SLUICE_LOG_LEVEL=debug")
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{Token: token})
	s.ChangeConnection(object{"headers": object{"X-Api-Key": header}})
	arguments := `{"text":"` + argument + `"}`

	s.Bot.Submit(s.Agent, "notes_read", arguments).Want(200)
	succeeded := s.Hold(arguments)
	s.Owner.Approve(succeeded)
	s.Bot.AwaitCall(succeeded, "succeeded")
	s.Server.OnCall(func(c *mcpserver.Call) {
		c.Error(-32000, "refused "+c.Header.Get("Authorization")+" "+c.Header.Get("X-Api-Key")+" "+c.Arguments)
	})
	failed := s.Hold(arguments)
	s.Owner.Approve(failed)
	assert.Contains(t, string(s.Bot.AwaitCall(failed, "failed").Result), "refused Bearer [secret] [secret]")

	connection := "/mcp-connections/" + s.Connection.ID
	for _, path := range []string{"/mcp-connections", connection, connection + "/calls", "/audit-events", "/api-keys", "/me"} {
		assert.NotContains(t, s.Owner.Get(path).Want(200).Body, token, header, argument, s.Bot.Key)
	}
	sluice.WantNoLeak(t, []string{succeeded.ID, failed.ID}, token, header, argument,
		s.Bot.Key, s.Owner.Session, apptest.Password, sluice.Setting("SLUICE_MASTER_KEY"))
}

func TestASecretCopiedToAnotherRowDoesNotOpen(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Token: "the-token"})
	elsewhere := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable})
	thief := s.Owner.Connect("thief", elsewhere.URL, object{"auth_token": "another"})
	apptest.Shared(t).Query(t, "UPDATE connections SET credential = (SELECT credential FROM connections WHERE id = $1) WHERE id = $2", s.Connection.ID, thief.ID)
	before := elsewhere.Count()

	assert.Contains(t, s.Owner.Check(thief).Error, "cannot be read")
	assert.Equal(t, "the requests that the other server got", elsewhere.Count()-before, 0)
}

func TestAnApproversNotesAreNowhereInTheClear(t *testing.T) {
	t.Parallel()
	const marker = "marker-note-4e07"
	sluice := apptest.Start(t, "SLUICE_LOG_LEVEL=debug")
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	decide := func(held apptest.Call, approved bool, note string) {
		s.Owner.Post("/approvals/"+held.ID, object{"approved": approved, "note": marker + note}).Want(200)
	}
	settle := func(unknown apptest.Call, outcome string) {
		s.Bot.AwaitCall(unknown, "outcome_unknown")
		s.Owner.Post("/calls/"+unknown.ID+"/settle", object{"outcome": outcome, "note": marker + outcome}).Want(200)
	}
	approved, rejected, settled, repeated := s.Hold(`{"n":1}`), s.Hold(`{"n":2}`), s.Hold(`{"n":3}`), s.Hold(`{"n":4}`)

	decide(approved, true, "yes")
	assert.Equal(t, "an approval's note", s.Bot.AwaitCall(approved, "succeeded").Note, marker+"yes")
	decide(rejected, false, "no")
	assert.Equal(t, "a rejection's note", s.Bot.AwaitCall(rejected, "rejected").Note, marker+"no")

	s.Server.OnCall(mcpserver.RunThenDrop)
	decide(settled, true, "")
	settle(settled, "done")
	assert.Equal(t, "a settlement's note", s.Bot.ReadCall(settled.ID).Note, marker+"done")
	decide(repeated, true, "")
	settle(repeated, "send_again")
	assert.Equal(t, "the note of a call that was sent again", s.Bot.ReadCall(repeated.ID).Note, marker+"send_again")

	sluice.WantNoLeak(t, []string{approved.ID, rejected.ID}, marker)
}
