package e2e

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// kindsTaken is the kinds of the messages that a receiver got, in order, with a message that came twice named once.
func (r *receiver) kindsTaken(t testing.TB) (kinds []string) {
	t.Helper()
	lastID := ""
	for _, request := range r.got(t, 0) {
		if id := request.header.Get("webhook-id"); id != lastID {
			kinds = append(kinds, decode[struct{ Type string }](t, request.body).Type)
			lastID = id
		}
	}
	return kinds
}

func TestARecoveryWaitsForItsAlert(t *testing.T) {
	t.Parallel()
	mail, chat := newMailServer(t), newReceiver(t)
	mailDoor := newGate(t, mail.address)
	chatAddress, _, _ := strings.Cut(strings.TrimPrefix(chat.URL, "http://"), "/")
	chatDoor := newGate(t, chatAddress)
	sluice := start(t, mailSettings("smtp://"+mailDoor.address)...)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	s.owner.webhook("http://" + chatDoor.address)

	// The alert meets closed doors, and its next try is far off.
	s.server.Stop()
	sluice.sweep(t)
	alert := s.owner.hears("mcp_server_down")[0]
	sluice.stop(t)
	sluice.query(t, "UPDATE deliveries SET tries = tries + 1, due_at = now() + interval '1 hour'")
	mailDoor.open.Store(true)
	chatDoor.open.Store(true)
	sluice.run(t)

	s.server.Restart()
	sluice.sweep(t)
	recovery := s.owner.hears("mcp_server_down", "mcp_server_recovered")[1]
	testkit.Eventually(t, "a worker to look at the recovery", func() bool {
		const untouched = "SELECT '' FROM deliveries WHERE notice_id = $1 AND (due_at <= created_at OR tries > 0)"
		return len(sluice.query(t, untouched, recovery.ID)) == 0
	})

	// Other news is not held back.
	s.hold(`{}`)
	testkit.Eventually(t, "the request for approval to be sent", func() bool {
		return len(sluice.query(t, "SELECT '' FROM deliveries WHERE notice_id NOT IN ($1, $2)", alert.ID, recovery.ID)) == 0
	})

	// Only the sending of the alert can end this pause of the recovery.
	sluice.query(t, "UPDATE deliveries SET due_at = now() + interval '1 hour' WHERE notice_id = $1", recovery.ID)
	sluice.query(t, "UPDATE deliveries SET due_at = now() - interval '3 minutes' WHERE notice_id = $1", alert.ID)
	sluice.runNow(t, "Housekeeping")
	sluice.delivered(t)

	equal(t, "the chat", chat.kindsTaken(t), []string{"approval_requested", "mcp_server_down", "mcp_server_recovered"})
	equal(t, "the mail", mail.subjects(adminEmail), []string{
		"notes_write waits for approval", "Team notes (notes) is not answering", "Team notes (notes) is answering again",
	})
}
