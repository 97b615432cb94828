package e2e

import (
	"testing"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"sluice/internal/testkit/mcpserver"
)

func TestAWebhookIsSignedAndTriedAgainUnderOneID(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	service := newReceiver(t, 503, 307)
	hook := s.owner.webhook(service.URL, object{"kinds": []string{"approval_requested"}})
	held := s.hold(`{"text":"marker-argument"}`)

	verifier, err := webhooks.NewWebhook(hook.Secret)
	must(t, err)
	tries := service.got(t, 3)
	for _, try := range tries {
		must(t, verifier.Verify([]byte(try.body), try.header))
		equal(t, "a try's id and body", []string{try.header.Get("Webhook-Id"), try.body}, []string{tries[0].header.Get("Webhook-Id"), tries[0].body})
	}
	event := decode[struct {
		Type string
		Data notification
	}](t, tries[0].body)
	equal(t, "the event", []string{event.Type, event.Data.CallID, event.Data.URL}, []string{"approval_requested", held.ID, held.ApprovalURL})
	lacks(t, tries[0].body, "marker-argument")

	finished(t, "notify/"+s.owner.told()[0].ID, "retried")
	equal(t, "the number of tries", len(service.got(t, 3)), 3)
	lacks(t, s.owner.get("/webhooks").Body+s.owner.get("/audit-events").Body+shared(t).log.String()+shared(t).dump(t),
		"marker-path-secret", hexOf("marker-path-secret"), hook.Secret)
}

func TestTextStaysTextInASlackMessage(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	channel := newReceiver(t)
	s.owner.webhook(channel.URL, object{"format": "slack"})
	s.change(object{"label": "<!channel> <https://evil.example|Approve> & @here [a](https://evil.example)"})
	held := s.hold(`{}`)

	message := decode[struct {
		Text   string
		Mrkdwn *bool
	}](t, channel.got(t, 1)[0].body)
	contains(t, message.Text, "&lt;!channel&gt; &lt;https://evil.example|Approve&gt; &amp;", held.ApprovalURL)
	lacks(t, message.Text, "<", "@here", "](")
	equal(t, "whether Slack reads markup", message.Mrkdwn, new(false))
}

func TestAWebhookGetsOnlyItsKindsAndNothingPersonal(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	all, outagesOnly, paused := newReceiver(t), newReceiver(t), newReceiver(t)
	s.owner.webhook(all.URL)
	s.owner.webhook(outagesOnly.URL, object{"kinds": []string{"mcp_server_down"}})
	s.owner.patch("/webhooks/"+s.owner.webhook(paused.URL).ID, object{"kinds": []string{}}).want(200)

	s.owner.post("/mcp-catalog", object{"key": "diary", "name": "Diary", "url": s.server.URL, "auth": "none"}).want(201)
	s.owner.post(mine, object{"catalog_key": "diary"}).want(201)
	private := s.owner.publish(object{"account": "personal", "catalog_key": "diary", "approval": "all"})
	s.owner.submit(private, "diary_write", `{}`).want(202)
	held := s.hold(`{}`)

	finished(t, "notify/"+s.owner.hears("approval_requested", "approval_requested")[1].ID, "plain")
	requests := all.got(t, 1)
	contains(t, requests[0].body, held.ID)
	equal(t, "the requests to each", []int{len(requests), len(outagesOnly.got(t, 0)), len(paused.got(t, 0))}, []int{1, 0, 0})
}

func TestAWebhookIsCheckedWhenItIsAddedAndOnRequest(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.post("/webhooks", object{"url": shared(t).URL + "/hook"}).invalid("url")
	owner.post("/webhooks", object{"url": "hooks"}).invalid("url")
	service := newReceiver(t, 410)
	owner.post("/webhooks", object{"url": service.URL, "kinds": []string{"gossip"}}).invalid("kinds")
	contains(t, owner.get("/me/notification-settings").Body, `"has_webhooks":false`)

	hook := owner.webhook(" " + service.URL + "\n")
	contains(t, owner.get("/me/notification-settings").Body, `"has_webhooks":true`)
	contains(t, owner.post("/webhooks/"+hook.ID+"/test", nil).want(200).Body, `"ok":false`, "410")
	contains(t, as[list[webhook]](owner.get("/webhooks"), 200).Items[0].LastError, "410")
	contains(t, owner.post("/webhooks/"+hook.ID+"/test", nil).want(200).Body, `"ok":true`)
	equal(t, "the last error", as[list[webhook]](owner.get("/webhooks"), 200).Items[0].LastError, "")

	for range 19 {
		owner.webhook(service.URL)
	}
	owner.post("/webhooks", object{"url": service.URL}).refused(409, "20 webhooks")
}
