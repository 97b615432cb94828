package notify

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

const maxWebhooks = 20

// Format is the shape of a webhook's body.
type Format = db.WebhookFormat

// The formats. Both are signed as Standard Webhooks.
const (
	Standard Format = "standard"
	Slack    Format = "slack"
)

// Webhook is an address that an organization's notices are posted to, without the address, which may be a credential.
type Webhook struct {
	ID          uuid.UUID    `json:"id"`
	Name        string       `json:"name"`
	Host        string       `json:"host"`
	Format      Format       `json:"format" enum:"standard,slack"`
	Kinds       []Kind       `json:"kinds"`
	LastTriedAt *time.Time   `json:"last_tried_at"`
	LastError   i18n.Message `json:"last_error,omitzero"`
	CreatedAt   time.Time    `json:"created_at"`
}

// NewWebhook is the input of CreateWebhook.
type NewWebhook struct {
	URL    string `json:"url" maxLength:"2048" writeOnly:"true"`
	Name   string `json:"name,omitzero" maxLength:"100" doc:"By default, the host."`
	Format Format `json:"format,omitzero" enum:"standard,slack" doc:"By default, slack at hooks.slack.com and standard elsewhere."`
	Kinds  []Kind `json:"kinds,omitzero" maxItems:"50" doc:"By default, all."`
}

// CreatedWebhook is a webhook with its signing secret, which is shown once.
type CreatedWebhook struct {
	Webhook
	Secret string `json:"secret"`
}

// WebhookChange is the input of UpdateWebhook.
type WebhookChange struct {
	ID    uuid.UUID `json:"id" path:"id"`
	Name  string    `json:"name,omitzero" maxLength:"100"`
	Kinds []Kind    `json:"kinds,omitzero" maxItems:"50" doc:"An empty list pauses the webhook."`
}

// WebhookResult is the output of TestWebhook.
type WebhookResult struct {
	OK    bool         `json:"ok"`
	Error i18n.Message `json:"error,omitzero"`
}

var webhookPermissions = []op.Permission{op.ConnectionsManage}

// The operations on webhooks. Only a person chooses where an organization's notices go.
var (
	ListWebhooks = op.Operation[op.Page, op.List[Webhook]]{
		Name: "list_webhooks", Route: "GET /webhooks", Needs: webhookPermissions, ReadOnly: true,
		Summary: "List the organization's webhooks.",
	}
	CreateWebhook = op.Operation[NewWebhook, CreatedWebhook]{
		Name: "create_webhook", Route: "POST /webhooks", Status: http.StatusCreated, Needs: webhookPermissions, Access: op.InPerson,
		Summary: "Have the organization's notifications posted to a URL.",
	}
	UpdateWebhook = op.Operation[WebhookChange, Webhook]{
		Name: "update_webhook", Route: "PATCH /webhooks/{id}", Needs: webhookPermissions, Access: op.InPerson,
		Summary: "Rename a webhook, or choose its kinds.",
	}
	DeleteWebhook = op.Operation[op.ByID, op.Nothing]{
		Name: "delete_webhook", Route: "DELETE /webhooks/{id}", Status: http.StatusNoContent, Needs: webhookPermissions, Access: op.InPerson,
		Summary: "Delete a webhook, and whatever has not been delivered to it.",
	}
	TestWebhook = op.Operation[op.ByID, WebhookResult]{
		Name: "test_webhook", Route: "POST /webhooks/{id}/test", Needs: webhookPermissions,
		Summary: "Post a message of the type test, once.",
	}
)

// webhookSecret is what is sealed. Its JSON is a stored format.
type webhookSecret struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
}

func webhookPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "webhooks.secret"}
}

func (s *Service) openWebhook(row *db.Webhook) (secret webhookSecret, err error) {
	plain, err := s.vault.Open(webhookPlace(row.OrganizationID, row.ID), row.Secret)
	if err == nil {
		err = rawjson.Unmarshal(plain, &secret)
	}
	return secret, err
}

func viewWebhook(row db.Webhook) Webhook {
	return Webhook{
		ID: row.ID, Name: row.Name, Host: row.Host, Format: row.Format, LastTriedAt: row.LastTriedAt, LastError: row.LastError,
		Kinds: op.Map(row.Kinds, func(kind string) Kind { return Kind(kind) }), CreatedAt: row.CreatedAt,
	}
}

// kindsColumn returns the column for a list of kinds.
func kindsColumn(kinds []Kind) ([]string, error) {
	column := []string{}
	for _, kind := range kinds {
		if !slices.Contains(Kinds(), kind) {
			return nil, fault.InvalidFrom("kinds", i18n.Verbatimf("The kinds are %v.", Kinds()))
		} else if !slices.Contains(column, string(kind)) {
			column = append(column, string(kind))
		}
	}
	return column, nil
}

func (s *Service) listWebhooks(ctx context.Context, r *op.Request, page op.Page) (op.List[Webhook], error) {
	rows, err := s.db.Webhooks(ctx, r.Actor.OrganizationID)
	return op.PageOf(page, op.Map(rows, viewWebhook)), err
}

func (s *Service) createWebhook(ctx context.Context, r *op.Request, in NewWebhook) (out CreatedWebhook, err error) {
	address, err := s.guard.Check(ctx, egress.General, op.TrimPasted(in.URL))
	if err != nil {
		return out, fault.InvalidFrom("url", egress.Explain(err))
	}
	if in.Kinds == nil {
		in.Kinds = Kinds()
	}
	if in.Format == "" && strings.EqualFold(address.Host, "hooks.slack.com") {
		in.Format = Slack
	}
	hook := db.CreateWebhookParams{
		ID: store.NewID(), OrganizationID: r.Actor.OrganizationID, Name: cmp.Or(strings.TrimSpace(in.Name), address.Host),
		Host: address.Host, Format: cmp.Or(in.Format, Standard),
	}
	if hook.Kinds, err = kindsColumn(in.Kinds); err != nil {
		return out, err
	}
	key := make([]byte, 32)
	rand.Read(key)
	out.Secret = "whsec_" + base64.StdEncoding.EncodeToString(key)
	plain, err := rawjson.Marshal(webhookSecret{URL: address.String(), Secret: out.Secret})
	if err != nil {
		return out, err
	}
	hook.Secret = s.vault.Seal(webhookPlace(hook.OrganizationID, hook.ID), plain)
	r.About(hook.ID, "%s at %s", hook.Name, hook.Host)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "webhooks of "+hook.OrganizationID.String()); err != nil {
			return err
		}
		if all, err := tx.Webhooks(ctx, hook.OrganizationID); err != nil {
			return err
		} else if len(all) >= maxWebhooks {
			return fault.New(fault.Conflict, "notify.too_many_webhooks", "Limit", maxWebhooks)
		}
		row, err := tx.CreateWebhook(ctx, hook)
		out.Webhook = viewWebhook(row)
		return err
	})
	return out, err
}

func (s *Service) updateWebhook(ctx context.Context, r *op.Request, in WebhookChange) (out Webhook, err error) {
	change := db.UpdateWebhookParams{OrganizationID: r.Actor.OrganizationID, ID: in.ID}
	if name := strings.TrimSpace(in.Name); name != "" {
		change.Name = &name
	}
	if in.Kinds != nil {
		if change.Kinds, err = kindsColumn(in.Kinds); err != nil {
			return out, err
		}
	}
	err = r.Commit(ctx, func(tx *store.Tx) error {
		row, err := tx.UpdateWebhook(ctx, change)
		if err != nil {
			return store.OrMissing(err, "webhook")
		}
		r.About(in.ID, "%s, for %v", row.Name, row.Kinds)
		out = viewWebhook(row)
		return nil
	})
	return out, err
}

func (s *Service) deleteWebhook(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		name, err := tx.DeleteWebhook(ctx, r.Actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "webhook")
		}
		r.About(in.ID, "%s", name)
		return nil
	})
}

func (s *Service) testWebhook(ctx context.Context, r *op.Request, in op.ByID) (WebhookResult, error) {
	var hook db.Webhook
	if err := r.Commit(ctx, func(tx *store.Tx) (err error) {
		hook, err = tx.Webhook(ctx, r.Actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "webhook")
		}
		r.About(in.ID, "%s", hook.Name)
		return nil
	}); err != nil {
		return WebhookResult{}, err
	}
	m := message{Kind: "test", Title: "A test from Sluice", Body: "This webhook works.", URL: s.publicURL + "/notifications/webhooks"}
	if failure := s.post(ctx, &hook, store.NewID(), time.Now(), m); failure != nil {
		return WebhookResult{Error: i18n.FromError(failure)}, nil
	}
	return WebhookResult{OK: true}, nil
}
