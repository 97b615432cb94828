package notify_test

import (
	"testing"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAWebhookIsSignedAndTriedAgainUnderOneID(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	service := apptest.NewWebhookReceiver(t, 503, 307)
	hook := s.Owner.NewWebhook(service.URL, object{"kinds": []string{"approval_requested"}})
	held := s.Hold(`{"text":"marker-argument"}`)

	verifier, err := webhooks.NewWebhook(hook.Secret)
	assert.NoError(t, err)
	tries := service.Await(t, 3)
	for _, try := range tries {
		assert.NoError(t, verifier.Verify([]byte(try.Body), try.Header))
		assert.Equal(t, "a try's id and body", []string{try.Header.Get("Webhook-Id"), try.Body},
			[]string{tries[0].Header.Get("Webhook-Id"), tries[0].Body})
	}
	event := apptest.Decode[struct {
		Type string
		Data apptest.Notification
	}](t, tries[0].Body)
	assert.Equal(t, "the event", []string{event.Type, event.Data.CallID, event.Data.URL},
		[]string{"approval_requested", held.ID, held.ApprovalURL})
	assert.NotContains(t, tries[0].Body, "marker-argument")

	apptest.AwaitWorkflow(t, "notify/"+tries[0].Header.Get("Webhook-Id"), "retried")
	assert.Equal(t, "the number of tries", len(service.Await(t, 3)), 3)
	assert.NotContains(t, s.Owner.Get("/webhooks").Body+s.Owner.Get("/audit-events").Body+apptest.Shared(t).Log.String()+apptest.Shared(t).Dump(t),
		"marker-path-secret", apptest.Hex("marker-path-secret"), hook.Secret)
}

func TestTextStaysTextInASlackMessage(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	channel := apptest.NewWebhookReceiver(t)
	s.Owner.NewWebhook(channel.URL, object{"format": "slack"})
	s.ChangeConnection(object{"label": "<!channel> <https://evil.example|Approve> & @here [a](https://evil.example)"})
	held := s.Hold(`{}`)

	message := apptest.Decode[struct {
		Text   string
		Mrkdwn *bool
	}](t, channel.Await(t, 1)[0].Body)
	assert.Contains(t, message.Text, "&lt;!channel&gt; &lt;https://evil.example|Approve&gt; &amp;", held.ApprovalURL)
	assert.NotContains(t, message.Text, "<", "@here", "](")
	assert.Equal(t, "whether Slack reads markup", message.Mrkdwn, new(false))
}

func TestAWebhookGetsOnlyItsKindsAndNothingPersonal(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	all := apptest.NewWebhookReceiver(t)
	outagesOnly := apptest.NewWebhookReceiver(t)
	paused := apptest.NewWebhookReceiver(t)
	s.Owner.NewWebhook(all.URL)
	s.Owner.NewWebhook(outagesOnly.URL, object{"kinds": []string{"mcp_server_down"}})
	s.Owner.Patch("/webhooks/"+s.Owner.NewWebhook(paused.URL).ID, object{"kinds": []string{}}).Want(200)

	s.Owner.Post("/mcp-catalog", object{"key": "diary", "name": "Diary", "url": s.Server.URL, "auth": "none"}).Want(201)
	s.Owner.Post(apptest.PersonalConnections, object{"catalog_key": "diary"}).Want(201)
	private := s.Owner.Publish(object{"account": "personal", "catalog_key": "diary", "approval": "all"})
	s.Owner.Submit(private, "diary_write", `{}`).Want(202)
	held := s.Hold(`{}`)

	s.Owner.AwaitNotifications("approval_requested", "approval_requested")
	apptest.AwaitWorkflow(t, "notify/"+all.Await(t, 1)[0].Header.Get("Webhook-Id"), "plain")
	testkit.Eventually(t, "every delivery", func() bool {
		const pending = "SELECT '' FROM deliveries WHERE organization_id = $1"
		return len(apptest.Shared(t).Query(t, pending, s.Owner.OrganizationID)) == 0
	})
	requests := all.Await(t, 1)
	assert.Contains(t, requests[0].Body, held.ID)
	assert.Equal(t, "the requests to each",
		[]int{len(requests), len(outagesOnly.Await(t, 0)), len(paused.Await(t, 0))}, []int{1, 0, 0})
}

func TestAWebhookIsCheckedWhenItIsAddedAndOnRequest(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	owner.Post("/webhooks", object{"url": apptest.Shared(t).URL + "/hook"}).Invalid("url")
	owner.Post("/webhooks", object{"url": "hooks"}).Invalid("url")
	service := apptest.NewWebhookReceiver(t, 410)
	owner.Post("/webhooks", object{"url": service.URL, "kinds": []string{"gossip"}}).Invalid("kinds")
	assert.Contains(t, owner.Get("/me/notification-settings").Body, `"has_webhooks":false`)

	hook := owner.NewWebhook(" " + service.URL + "\n")
	assert.Contains(t, owner.Get("/me/notification-settings").Body, `"has_webhooks":true`)
	assert.Contains(t, owner.Post("/webhooks/"+hook.ID+"/test", nil).Want(200).Body, `"ok":false`, "410")
	assert.Contains(t, apptest.As[apptest.List[apptest.Webhook]](owner.Get("/webhooks"), 200).Items[0].LastError, "410")
	assert.Contains(t, owner.Post("/webhooks/"+hook.ID+"/test", nil).Want(200).Body, `"ok":true`)
	assert.Equal(t, "the last error",
		apptest.As[apptest.List[apptest.Webhook]](owner.Get("/webhooks"), 200).Items[0].LastError, "")

	for range 19 {
		owner.NewWebhook(service.URL)
	}
	owner.Post("/webhooks", object{"url": service.URL}).Refused(409, "20 webhooks")
}
