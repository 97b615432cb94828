package e2e

import (
	"encoding/base64"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// keeps checks that no secret is in the log, the database or a workflow's history. It first waits for the histories to
// mention each of the ids, which shows that they are being read.
func (s *instance) keeps(t testing.TB, ids []string, secrets ...string) {
	t.Helper()
	var histories string
	for _, id := range ids {
		testkit.Eventually(t, "a history that mentions "+id, func() bool {
			histories = s.histories(t)
			return strings.Contains(histories, id)
		})
	}
	for place, text := range map[string]string{"the log": s.log.String(), "the database": s.dump(t), "a history": histories} {
		for _, secret := range secrets {
			for _, form := range []string{secret, hexOf(secret), base64.RawStdEncoding.EncodeToString([]byte(secret))} {
				if at := strings.Index(text, form); at >= 0 {
					t.Errorf("%s holds %s: %.400q", place, secret, text[max(0, at-200):])
				}
			}
		}
	}
}

func TestSecretsAndArgumentsAreNowhereInTheClear(t *testing.T) {
	t.Parallel()
	const token, header, argument = "marker-token-81c2", "marker-header-5fe0", "marker-argument-33ab"
	sluice := start(t, "SLUICE_LOG_LEVEL=debug")
	s := sluice.administrator(t).scene("writes", mcpserver.Options{Token: token})
	s.change(object{"headers": object{"X-Api-Key": header}})
	arguments := `{"text":"` + argument + `"}`

	s.bot.submit(s.agent, "notes_read", arguments).want(200)
	succeeded := s.hold(arguments)
	s.owner.approve(succeeded)
	s.bot.await(succeeded, "succeeded")
	s.server.OnCall(func(c *mcpserver.Call) {
		c.Error(-32000, "refused "+c.Header.Get("Authorization")+" "+c.Header.Get("X-Api-Key")+" "+c.Arguments)
	})
	failed := s.hold(arguments)
	s.owner.approve(failed)
	contains(t, string(s.bot.await(failed, "failed").Result), "refused Bearer [secret] [secret]")

	connection := "/mcp-connections/" + s.connection.ID
	for _, path := range []string{"/mcp-connections", connection, connection + "/calls", "/audit-events", "/api-keys", "/me"} {
		lacks(t, s.owner.get(path).want(200).Body, token, header, argument, s.bot.Key)
	}
	sluice.keeps(t, []string{succeeded.ID, failed.ID}, token, header, argument, s.bot.Key, s.owner.Session, password, sluice.setting("SLUICE_MASTER_KEY"))
}

func TestASecretCopiedToAnotherRowDoesNotOpen(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Token: "the-token"})
	elsewhere := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable})
	thief := s.owner.connect("thief", elsewhere.URL, object{"auth_token": "another"})
	shared(t).query(t, "UPDATE connections SET credential = (SELECT credential FROM connections WHERE id = $1) WHERE id = $2", s.connection.ID, thief.ID)
	before := elsewhere.Count()

	contains(t, s.owner.check(thief).Error, "cannot be read")
	equal(t, "the requests that the other server got", elsewhere.Count()-before, 0)
}

func TestAnApproversNotesAreNowhereInTheClear(t *testing.T) {
	t.Parallel()
	const marker = "marker-note-4e07"
	sluice := start(t, "SLUICE_LOG_LEVEL=debug")
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	decide := func(held call, approved bool, note string) {
		s.owner.post("/approvals/"+held.ID, object{"approved": approved, "note": marker + note}).want(200)
	}
	settle := func(unknown call, outcome string) {
		s.bot.await(unknown, "outcome_unknown")
		s.owner.post("/calls/"+unknown.ID+"/settle", object{"outcome": outcome, "note": marker + outcome}).want(200)
	}
	approved, rejected, settled, repeated := s.hold(`{"n":1}`), s.hold(`{"n":2}`), s.hold(`{"n":3}`), s.hold(`{"n":4}`)

	decide(approved, true, "yes")
	equal(t, "an approval's note", s.bot.await(approved, "succeeded").Note, marker+"yes")
	decide(rejected, false, "no")
	equal(t, "a rejection's note", s.bot.await(rejected, "rejected").Note, marker+"no")

	s.server.OnCall(mcpserver.RunThenDrop)
	decide(settled, true, "")
	settle(settled, "done")
	equal(t, "a settlement's note", s.bot.read(settled.ID).Note, marker+"done")
	decide(repeated, true, "")
	settle(repeated, "send_again")
	equal(t, "the note of a call that was sent again", s.bot.read(repeated.ID).Note, marker+"send_again")

	sluice.keeps(t, []string{approved.ID, rejected.ID}, marker)
}
