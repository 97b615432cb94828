package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/google/uuid"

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

func showWebhooks(v *visit) error {
	hooks, err := listAll(v, notify.ListWebhooks)
	if err != nil {
		return err
	}
	return v.notificationsTab(webhooksURL, ui.Add(text.T(v.ctx, "webhooks.new"), webhooksURL+"/new"), webhooksPage(hooks))
}

func showNewWebhook(v *visit) error {
	if err := admit(v, notify.CreateWebhook); err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "webhooks.new"), newWebhookPage(v.form(webhooksURL+"/new", url.Values{"kinds": kindValues(notify.Kinds())})))
}

func createWebhook(v *visit) error {
	f := v.posted
	hook, err := invoke(v, notify.CreateWebhook, notify.NewWebhook{
		URL: f.Get("url"), Name: f.Get("name"), Format: notify.Format(f.Get("format")), Kinds: readKinds(f),
	})
	if err != nil {
		return v.refused(err, showNewWebhook)
	}
	return v.page(hook.Name, createdWebhookPage(hook))
}

func showWebhook(v *visit) error {
	hooks, err := listAll(v, notify.ListWebhooks)
	i := slices.IndexFunc(hooks, func(hook notify.Webhook) bool { return hook.ID == v.id() })
	if i < 0 {
		return cmp.Or[error](err, fault.Missing("webhook"))
	}
	hook := hooks[i]
	return v.page(hook.Name, webhookPage(hook, v.form(webhookURL(hook.ID), url.Values{"name": {hook.Name}, "kinds": kindValues(hook.Kinds)})))
}

func saveWebhook(v *visit) error {
	if _, err := invoke(v, notify.UpdateWebhook, notify.WebhookChange{ID: v.id(), Name: v.posted.Get("name"), Kinds: readKinds(v.posted)}); err != nil {
		return v.refused(err, showWebhook)
	}
	return v.done(webhooksURL, "done.saved")
}

func testWebhook(v *visit) error {
	switch result, err := invoke(v, notify.TestWebhook, op.ByID{ID: v.id()}); {
	case err != nil:
		return v.refused(err, showWebhook)
	case !result.OK:
		return v.redirect(webhookURL(v.id()))
	}
	return v.done(webhookURL(v.id()), "done.webhook_tested")
}

func deleteWebhook(v *visit) error {
	if _, err := invoke(v, notify.DeleteWebhook, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showWebhooks)
	}
	return v.done(webhooksURL, "done.webhook_deleted")
}
