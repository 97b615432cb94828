package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestAHeldCallIsToldToThoseWhoMayDecideIt(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	operator, asker, bystander := s.owner.member("operator"), s.owner.member("member"), s.owner.member("builder")
	held := as[call](asker.submit(s.agent, "notes_write", `{"text":"marker-argument"}`), 202)

	for _, person := range []*client{s.owner, operator, asker} {
		n := person.hears("approval_requested")[0]
		equal(t, "the notification's call and link", []string{n.CallID, n.URL}, []string{held.ID, held.ApprovalURL})
		contains(t, n.Title+n.Body, "notes_write", asker.Email, "Support", "Team notes")
		lacks(t, person.get("/notifications").Body, "marker-argument")
	}
	bystander.hears()

	operator.approve(held)
	contains(t, asker.hears("approval_requested", "call_ended")[1].Title, "succeeded")
	operator.hears("approval_requested")
}

func TestACallerThatWaitsIsNotToldOfTheEnd(t *testing.T) {
	t.Parallel()
	const grace = 2 * time.Second
	var s *scene
	var held call
	testkit.Eventually(t, "a caller that is answered within the grace", func() bool {
		s = shared(t).scene(t, "writes", mcpserver.Options{})
		held = s.hold(`{}`)
		var answeredAt time.Time
		together(2, func(i int) bool {
			if i == 0 {
				s.owner.approve(held)
			} else {
				s.bot.await(held, "succeeded")
				answeredAt = time.Now()
			}
			return true
		})
		ended := as[struct {
			At time.Time `json:"ended_at"`
		}](s.owner.get("/calls/"+held.ID), 200)
		return answeredAt.Sub(ended.At) < grace
	})
	finished(t, "call/"+held.ID, "collected")
	s.owner.hears("approval_requested")
}

func TestMarkingReadStopsAtWhatWasSeen(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.hold(`{"n":1}`)
	seen := s.owner.hears("approval_requested")[0]
	s.hold(`{"n":2}`)
	unread := func(r reply) int { return as[struct{ Unread int }](r, 200).Unread }
	equal(t, "unread at first", unread(s.owner.get("/notifications/count")), 2)
	equal(t, "unread after the first", unread(s.owner.post("/notifications/read", object{"up_to": seen.ID})), 1)
	equal(t, "unread after all", unread(s.owner.post("/notifications/read", object{})), 0)
}

func TestEachPersonSwitchesEachKindOffPerChannel(t *testing.T) {
	t.Parallel()
	mail := newMailServer(t)
	sluice := start(t, mailSettings("smtp://"+mail.address)...)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	noMail, noApp, otherKind := s.owner.member("operator"), s.owner.member("operator"), s.owner.member("operator")
	choose := func(person *client, choice object) reply {
		return person.patch("/me/notification-settings", object{"kinds": []object{choice}})
	}
	choose(noMail, object{"kind": "approval_requested", "email": false}).want(200)
	choose(noApp, object{"kind": "approval_requested", "in_app": false, "email": false}).want(200)
	choose(noApp, object{"kind": "approval_requested", "email": true}).want(200)
	choose(otherKind, object{"kind": "mcp_server_down", "in_app": false, "email": false}).want(200)
	choose(otherKind, object{"kind": "gossip", "email": false}).invalid("kinds[0].kind", "approval_requested")

	s.hold(`{}`)
	sluice.delivered(t)
	noMail.hears("approval_requested")
	noApp.hears()
	otherKind.hears("approval_requested")
	for person, want := range map[*client]bool{noMail: false, noApp: true, otherKind: true} {
		equal(t, "whether mail came", slices.Contains(mail.subjects(person.Email), "notes_write waits for approval"), want)
	}
}

func TestAMailServerThatIsDownDelaysMailAndLosesNone(t *testing.T) {
	t.Parallel()
	mail := newMailServer(t)
	door := newGate(t, mail.address)
	sluice := start(t, mailSettings("smtp://"+door.address)...)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	guest := newEmail("guest")
	s.owner.post("/invitations", object{"email": guest, "role": "admin"}).want(201) // The next takes its place.
	invitation := as[link](s.owner.key("members:manage", "agents:view", "members:view").post("/invitations", object{"email": guest, "role": "viewer"}), 201)
	equal(t, "the token that a key gets", invitation.Token, "")
	held := s.hold(`{"text":"marker-argument"}`)
	notice := s.owner.hears("approval_requested")[0]
	testkit.Eventually(t, "a second try of both", func() bool { return len(sluice.query(t, "SELECT id::text FROM deliveries WHERE tries > 1")) == 2 })
	stored := sluice.dump(t)

	sluice.stop(t)
	door.open.Store(true)
	sluice.run(t)
	sluice.delivered(t)
	finished(t, "notify/"+notice.ID, "retried")

	equal(t, "the owner's mail", mail.subjects(adminEmail), []string{"notes_write waits for approval"})
	asked := mail.inbox(adminEmail)[0].Text
	contains(t, asked, held.ApprovalURL, "/notifications/settings")
	lacks(t, asked, "marker-argument")

	equal(t, "the guest's mail", len(mail.inbox(guest)), 1)
	token := regexp.MustCompile(`/invitation\?token=(\w+)`).FindStringSubmatch(mail.inbox(guest)[0].Text)[1]
	sluice.nobody(t).post("/invitations/accept", object{"token": token, "password": password}).want(200)
	lacks(t, stored+sluice.histories(t)+sluice.log.String(), token, hexOf(token))
}

func TestTextInMailStaysTextOverAnAuthenticatedConnection(t *testing.T) {
	t.Parallel()
	pair, users := certificateFile(t), filepath.Join(t.TempDir(), "users")
	must(t, os.WriteFile(users, []byte("sluice:marker/p@ss\n"), 0o600))
	mail := newMailServer(t, "--smtp-tls-cert", pair, "--smtp-tls-key", pair, "--smtp-require-starttls", "--smtp-auth-file", users)
	sluice := start(t, append(mailSettings("smtp://sluice:marker%2Fp%40ss@"+mail.address), "SLUICE_CA_FILE="+pair)...)
	owner, server := sluice.administrator(t), mcpserver.New(t, mcpserver.Options{})
	c := owner.connect("notes", server.URL, object{"label": "Żółw <b>\r\nBcc: thief@example.com\r\n.\r\nx\u202e=?utf-8?b?4oCu?="})

	server.Stop()
	sluice.sweep(t)
	sluice.delivered(t)
	letters := mail.inbox(adminEmail)
	equal(t, "the number of letters", len(letters), 1)
	equal(t, "the subject", strings.Join(strings.Fields(letters[0].Subject), " "), "Żółw <b> Bcc: thief@example.com . x = ?utf-8?b?4oCu?= (notes) is not answering")
	equal(t, "other recipients and markup", len(letters[0].To)-1+len(letters[0].Cc)+len(letters[0].Bcc)+len(letters[0].HTML), 0)
	contains(t, letters[0].Text, "/mcp-servers/"+c.ID+"/health")
	lacks(t, sluice.log.String(), "marker")
}
