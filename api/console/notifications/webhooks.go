package notifications

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/notify"
)

const webhooksURL = notificationsURL + "/webhooks"

func webhookURL(id uuid.UUID) string { return webhooksURL + "/" + id.String() }

func kindValues(kinds []notify.Kind) []string {
	return op.Map(kinds, func(kind notify.Kind) string { return string(kind) })
}

func readKinds(f *ui.Form) []notify.Kind {
	return op.Map(f.Values["kinds"], func(kind string) notify.Kind { return notify.Kind(kind) })
}

func showWebhooks(v *page.Request) error {
	hooks, err := page.ListAll(v, notify.ListWebhooks)
	if err != nil {
		return err
	}
	return showTab(v, webhooksURL, ui.Add(text.T(v.Ctx, "webhooks.new"), webhooksURL+"/new"), webhooksPage(hooks))
}

func showNewWebhook(v *page.Request) error {
	if err := page.Admit(v, notify.CreateWebhook); err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "webhooks.new"), newWebhookPage(v.Form(webhooksURL+"/new", url.Values{"kinds": kindValues(notify.Kinds())})))
}

func createWebhook(v *page.Request) error {
	f := v.Posted
	hook, err := page.Invoke(v, notify.CreateWebhook, notify.NewWebhook{
		URL: f.Get("url"), Name: f.Get("name"), Format: notify.Format(f.Get("format")), Kinds: readKinds(f),
	})
	if err != nil {
		return v.Refused(err, showNewWebhook)
	}
	return v.Show(hook.Name, createdWebhookPage(hook))
}

func showWebhook(v *page.Request) error {
	hooks, err := page.ListAll(v, notify.ListWebhooks)
	i := slices.IndexFunc(hooks, func(hook notify.Webhook) bool { return hook.ID == v.ID() })
	if i < 0 {
		return cmp.Or[error](err, fault.Missing("webhook"))
	}
	hook := hooks[i]
	return v.Show(hook.Name, webhookPage(hook, v.Form(webhookURL(hook.ID), url.Values{"name": {hook.Name}, "kinds": kindValues(hook.Kinds)})))
}

func saveWebhook(v *page.Request) error {
	if _, err := page.Invoke(v, notify.UpdateWebhook, notify.WebhookChange{ID: v.ID(), Name: v.Posted.Get("name"), Kinds: readKinds(v.Posted)}); err != nil {
		return v.Refused(err, showWebhook)
	}
	return v.Done(webhooksURL, "done.saved")
}

func testWebhook(v *page.Request) error {
	switch result, err := page.Invoke(v, notify.TestWebhook, op.ByID{ID: v.ID()}); {
	case err != nil:
		return v.Refused(err, showWebhook)
	case !result.OK:
		return v.Redirect(webhookURL(v.ID()))
	}
	return v.Done(webhookURL(v.ID()), "done.webhook_tested")
}

func deleteWebhook(v *page.Request) error {
	if _, err := page.Invoke(v, notify.DeleteWebhook, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showWebhooks)
	}
	return v.Done(webhooksURL, "done.webhook_deleted")
}
