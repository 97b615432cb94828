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

	// The alert meets closed doors, and then cannot be claimed for an hour.
	s.Server.Stop()
	sluice.Sweep(t)
	s.Owner.AwaitNotifications("mcp_server_down")
	sluice.Stop(t)
	alerts := sluice.Query(t,
		"UPDATE deliveries SET tries = tries + 1, claimed_until = now() + interval '1 hour' RETURNING id::text")
	mailDoor.Open.Store(true)
	chatDoor.Open.Store(true)
	sluice.Start(t)

	s.Server.Restart()
	sluice.Sweep(t)
	s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered")
	recoveries := sluice.Query(t, "SELECT id::text FROM deliveries WHERE id <> ALL ($1::uuid[]) AND tries = 0", alerts)
	assert.Equal(t, "the recoveries that wait", len(recoveries), 2)
	for _, id := range recoveries {
		apptest.AwaitTimer(t, "notify/"+id)
	}

	// Other news is not held back.
	s.Hold(`{}`)
	testkit.Eventually(t, "the request for approval to be sent", func() bool {
		return len(sluice.Query(t, "SELECT '' FROM deliveries WHERE connection_id IS NULL")) == 0
	})

	// The recoveries sleep for 10 minutes, so only the sending of the alerts can wake them in time.
	sluice.Query(t, "UPDATE deliveries SET claimed_until = now()")
	sluice.AwaitDeliveries(t)
	apptest.AwaitWorkflow(t, "notify/"+recoveries[0], "behind")

	assert.Equal(t, "the chat", kindsTaken(t, chat), []string{
		"approval_requested",
		"mcp_server_down",
		"mcp_server_recovered",
	})
	assert.Equal(t, "the mail", mail.Subjects(apptest.AdminEmail), []string{
		"notes_write waits for approval", "Team notes (notes) is not answering", "Team notes (notes) is answering again",
	})
}
