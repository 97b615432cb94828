package notify_test

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// kindsTaken is the kinds of the messages that a receiver got, in order, with a message that came twice named once.
func kindsTaken(t testing.TB, r *apptest.WebhookReceiver) (kinds []string) {
	t.Helper()
	lastID := ""
	for _, request := range r.Await(t, 0) {
		if id := request.Header.Get("webhook-id"); id != lastID {
			kinds = append(kinds, apptest.Decode[struct{ Type string }](t, request.Body).Type)
			lastID = id
		}
	}
	return kinds
}

func TestARecoveryWaitsForItsAlert(t *testing.T) {
	t.Parallel()
	mail := apptest.NewMailServer(t)
	chat := apptest.NewWebhookReceiver(t)
	mailDoor := apptest.NewGate(t, mail.Address)
	chatAddress, _, _ := strings.Cut(strings.TrimPrefix(chat.URL, "http://"), "/")
	chatDoor := apptest.NewGate(t, chatAddress)
	sluice := apptest.Start(t, apptest.MailSettings("smtp://"+mailDoor.Address)...)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	s.Owner.NewWebhook("http://" + chatDoor.Address)

	// The alert meets closed doors, and its next try is far off.
	s.Server.Stop()
	sluice.Sweep(t)
	alert := s.Owner.AwaitNotifications("mcp_server_down")[0]
	sluice.Stop(t)
	sluice.Query(t, "UPDATE deliveries SET tries = tries + 1, due_at = now() + interval '1 hour'")
	mailDoor.Open.Store(true)
	chatDoor.Open.Store(true)
	sluice.Start(t)

	s.Server.Restart()
	sluice.Sweep(t)
	recovery := s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered")[1]
	testkit.Eventually(t, "a worker to look at the recovery", func() bool {
		const untouched = "SELECT '' FROM deliveries WHERE notice_id = $1 AND (due_at <= created_at OR tries > 0)"
		return len(sluice.Query(t, untouched, recovery.ID)) == 0
	})

	// Other news is not held back.
	s.Hold(`{}`)
	testkit.Eventually(t, "the request for approval to be sent", func() bool {
		return len(sluice.Query(t, "SELECT '' FROM deliveries WHERE notice_id NOT IN ($1, $2)", alert.ID, recovery.ID)) == 0
	})

	// Only the sending of the alert can end this pause of the recovery.
	sluice.Query(t, "UPDATE deliveries SET due_at = now() + interval '1 hour' WHERE notice_id = $1", recovery.ID)
	sluice.Query(t, "UPDATE deliveries SET due_at = now() - interval '3 minutes' WHERE notice_id = $1", alert.ID)
	sluice.TriggerSchedule(t, "Housekeeping")
	sluice.AwaitDeliveries(t)

	assert.Equal(t, "the chat", kindsTaken(t, chat), []string{
		"approval_requested",
		"mcp_server_down",
		"mcp_server_recovered",
	})
	assert.Equal(t, "the mail", mail.Subjects(apptest.AdminEmail), []string{
		"notes_write waits for approval", "Team notes (notes) is not answering", "Team notes (notes) is answering again",
	})
}
