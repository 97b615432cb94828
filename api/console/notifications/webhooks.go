package notifications

import (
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

func showWebhooks(r *page.Request) error {
	hooks, err := page.ListAll(r, notify.ListWebhooks)
	if err != nil {
		return err
	}
	return showTab(r, webhooksURL, ui.Add(text.T(r.Ctx, "webhooks.new"), webhooksURL+"/new"), webhooksPage(hooks))
}

func showNewWebhook(r *page.Request) error {
	if err := page.Admit(r, notify.CreateWebhook); err != nil {
		return err
	}
	body := newWebhookPage(r.Form(webhooksURL+"/new", url.Values{"kinds": kindValues(notify.Kinds())}))
	return r.Show(text.T(r.Ctx, "webhooks.new"), body)
}

func createWebhook(r *page.Request) error {
	f := r.Posted
	hook, err := page.Invoke(r, notify.CreateWebhook, notify.NewWebhook{
		URL:    f.Get("url"),
		Name:   f.Get("name"),
		Format: notify.Format(f.Get("format")),
		Kinds:  readKinds(f),
	})
	if err != nil {
		return r.Refused(err, showNewWebhook)
	}
	return r.Show(hook.Name, createdWebhookPage(hook))
}

func showWebhook(r *page.Request) error {
	hooks, err := page.ListAll(r, notify.ListWebhooks)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(hooks, func(hook notify.Webhook) bool { return hook.ID == r.ID() })
	if i < 0 {
		return fault.Missing("webhook")
	}
	hook := hooks[i]
	f := r.Form(webhookURL(hook.ID), url.Values{"name": {hook.Name}, "kinds": kindValues(hook.Kinds)})
	return r.Show(hook.Name, webhookPage(hook, f))
}

func saveWebhook(r *page.Request) error {
	in := notify.WebhookChange{ID: r.ID(), Name: r.Posted.Get("name"), Kinds: readKinds(r.Posted)}
	if _, err := page.Invoke(r, notify.UpdateWebhook, in); err != nil {
		return r.Refused(err, showWebhook)
	}
	return r.Done(webhooksURL, "done.saved")
}

func testWebhook(r *page.Request) error {
	result, err := page.Invoke(r, notify.TestWebhook, op.ByID{ID: r.ID()})
	if err != nil {
		return r.Refused(err, showWebhook)
	}
	if !result.OK {
		return r.Redirect(webhookURL(r.ID()))
	}
	return r.Done(webhookURL(r.ID()), "done.webhook_tested")
}

func deleteWebhook(r *page.Request) error {
	if _, err := page.Invoke(r, notify.DeleteWebhook, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showWebhooks)
	}
	return r.Done(webhooksURL, "done.webhook_deleted")
}
