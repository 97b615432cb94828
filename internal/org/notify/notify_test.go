package notify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAHeldCallIsToldToThoseWhoMayDecideIt(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	operator := s.Owner.NewMember("operator")
	asker := s.Owner.NewMember("member")
	bystander := s.Owner.NewMember("builder")
	held := apptest.As[apptest.Call](asker.Submit(s.Agent, "notes_write", `{"text":"marker-argument"}`), 202)

	for _, person := range []*apptest.Client{s.Owner, operator, asker} {
		n := person.AwaitNotifications("approval_requested")[0]
		assert.Equal(t, "the notification's call and link", []string{n.CallID, n.URL}, []string{held.ID, held.ApprovalURL})
		assert.Contains(t, n.Title+n.Body, "notes_write", asker.Email, "Support", "Team notes")
		assert.NotContains(t, person.Get("/notifications").Body, "marker-argument")
	}
	bystander.AwaitNotifications()

	operator.Approve(held)
	assert.Contains(t, asker.AwaitNotifications("approval_requested", "call_ended")[1].Title, "succeeded")
	operator.AwaitNotifications("approval_requested")
}

func TestACallerThatWaitsIsNotToldOfTheEnd(t *testing.T) {
	t.Parallel()
	const grace = 2 * time.Second
	var s *apptest.Scene
	var held apptest.Call
	testkit.Eventually(t, "a caller that is answered within the grace", func() bool {
		s = apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
		held = s.Hold(`{}`)
		var answeredAt time.Time
		testkit.Together(2, func(i int) bool {
			if i == 0 {
				s.Owner.Approve(held)
			} else {
				s.Bot.AwaitCall(held, "succeeded")
				answeredAt = time.Now()
			}
			return true
		})
		ended := apptest.As[struct {
			At time.Time `json:"ended_at"`
		}](s.Owner.Get("/calls/"+held.ID), 200)
		return answeredAt.Sub(ended.At) < grace
	})
	apptest.AwaitWorkflow(t, "call/"+held.ID, "collected")
	s.Owner.AwaitNotifications("approval_requested")
}

func TestMarkingReadStopsAtWhatWasSeen(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.Hold(`{"n":1}`)
	seen := s.Owner.AwaitNotifications("approval_requested")[0]
	s.Hold(`{"n":2}`)
	unread := func(r apptest.Reply) int { return apptest.As[struct{ Unread int }](r, 200).Unread }
	assert.Equal(t, "unread at first", unread(s.Owner.Get("/notifications/count")), 2)
	assert.Equal(t, "unread after the first", unread(s.Owner.Post("/notifications/read", object{"up_to": seen.ID})), 1)
	assert.Equal(t, "unread after all", unread(s.Owner.Post("/notifications/read", object{})), 0)
}

func TestEachPersonSwitchesEachKindOffPerChannel(t *testing.T) {
	t.Parallel()
	mail := apptest.NewMailServer(t)
	sluice := apptest.Start(t, apptest.MailSettings("smtp://"+mail.Address)...)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	noMail := s.Owner.NewMember("operator")
	noApp := s.Owner.NewMember("operator")
	otherKind := s.Owner.NewMember("operator")
	choose := func(person *apptest.Client, choice object) apptest.Reply {
		return person.Patch("/me/notification-settings", object{"kinds": []object{choice}})
	}
	choose(noMail, object{"kind": "approval_requested", "email": false}).Want(200)
	choose(noApp, object{"kind": "approval_requested", "in_app": false, "email": false}).Want(200)
	choose(noApp, object{"kind": "approval_requested", "email": true}).Want(200)
	choose(otherKind, object{"kind": "mcp_server_down", "in_app": false, "email": false}).Want(200)
	choose(otherKind, object{"kind": "gossip", "email": false}).Invalid("kinds[0].kind", "approval_requested")

	s.Hold(`{}`)
	sluice.AwaitDeliveries(t)
	noMail.AwaitNotifications("approval_requested")
	noApp.AwaitNotifications()
	otherKind.AwaitNotifications("approval_requested")
	for person, want := range map[*apptest.Client]bool{noMail: false, noApp: true, otherKind: true} {
		assert.Equal(t, "whether mail came",
			slices.Contains(mail.Subjects(person.Email), "notes_write waits for approval"), want)
	}
}

func TestAMailServerThatIsDownDelaysMailAndLosesNone(t *testing.T) {
	t.Parallel()
	mail := apptest.NewMailServer(t)
	door := apptest.NewGate(t, mail.Address)
	sluice := apptest.Start(t, apptest.MailSettings("smtp://"+door.Address)...)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	guest := apptest.NewEmail("guest")
	s.Owner.Post("/invitations", object{"email": guest, "role": "admin"}).Want(201) // The next takes its place.
	invitation := apptest.As[apptest.Created](s.Owner.NewKey("members:manage", "agents:view",
		"members:view").Post("/invitations", object{"email": guest, "role": "viewer"}), 201)
	assert.Equal(t, "the token that a key gets", invitation.Token, "")
	held := s.Hold(`{"text":"marker-argument"}`)
	s.Owner.AwaitNotifications("approval_requested")
	testkit.Eventually(t, "a second try of both",
		func() bool { return len(sluice.Query(t, "SELECT id::text FROM deliveries WHERE tries > 1")) == 2 })
	stored := sluice.Dump(t)
	delivery := sluice.Query(t, "SELECT id::text FROM deliveries WHERE user_id IS NOT NULL")[0]

	sluice.Stop(t)
	door.Open.Store(true)
	sluice.Start(t)
	sluice.AwaitDeliveries(t)
	apptest.AwaitWorkflow(t, "notify/"+delivery, "retried")

	assert.Equal(t, "the owner's mail", mail.Subjects(apptest.AdminEmail), []string{"notes_write waits for approval"})
	asked := mail.Inbox(apptest.AdminEmail)[0].Text
	assert.Contains(t, asked, held.ApprovalURL, "/notifications/settings")
	assert.NotContains(t, asked, "marker-argument")

	assert.Equal(t, "the guest's mail", len(mail.Inbox(guest)), 1)
	token := regexp.MustCompile(`/invitation\?token=(\w+)`).FindStringSubmatch(mail.Inbox(guest)[0].Text)[1]
	sluice.Anonymous(t).Post("/invitations/accept", object{"token": token, "password": apptest.Password}).Want(200)
	assert.NotContains(t, stored+sluice.Histories(t)+sluice.Log.String(), token, apptest.Hex(token))
}

func TestTextInMailStaysTextOverAnAuthenticatedConnection(t *testing.T) {
	t.Parallel()
	pair := testkit.CertificateFile(t)
	users := filepath.Join(t.TempDir(), "users")
	assert.NoError(t, os.WriteFile(users, []byte("sluice:marker/p@ss\n"), 0o600))
	mail := apptest.NewMailServer(t, "--smtp-tls-cert", pair, "--smtp-tls-key",
		pair, "--smtp-require-starttls", "--smtp-auth-file", users)
	sluice := apptest.Start(t, append(apptest.MailSettings("smtp://sluice:marker%2Fp%40ss@"+mail.Address),
		"SLUICE_CA_FILE="+pair)...)
	owner := sluice.Administrator(t)
	server := mcpserver.New(t, mcpserver.Options{})
	c := owner.Connect("notes", server.URL,
		object{"label": "Żółw <b>\r\nBcc: thief@example.com\r\n.\r\nx\u202e=?utf-8?b?4oCu?="})

	server.Stop()
	sluice.Sweep(t)
	sluice.AwaitDeliveries(t)
	letters := mail.Inbox(apptest.AdminEmail)
	assert.Equal(t, "the number of letters", len(letters), 1)
	assert.Equal(t, "the subject", strings.Join(strings.Fields(letters[0].Subject), " "),
		"Żółw <b> Bcc: thief@example.com . x = ?utf-8?b?4oCu?= (notes) is not answering")
	assert.Equal(t, "other recipients and markup",
		len(letters[0].To)-1+len(letters[0].Cc)+len(letters[0].Bcc)+len(letters[0].HTML), 0)
	assert.Contains(t, letters[0].Text, "/mcp-servers/"+c.ID+"/health")
	assert.NotContains(t, sluice.Log.String(), "marker")
}
