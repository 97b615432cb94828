package notify

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const maxWebhooks = 20

// Format is the shape of a webhook's body.
type Format = db.WebhookFormat

// The formats. Both are signed as Standard Webhooks.
const (
	Standard Format = "standard"
	Slack    Format = "slack"
)

// Webhook is a destination that an organization's notices are posted to. It leaves out the URL, which may be a
// credential.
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
		Name:     "list_webhooks",
		Route:    "GET /webhooks",
		Needs:    webhookPermissions,
		ReadOnly: true,
		Summary:  "List the organization's webhooks.",
	}
	CreateWebhook = op.Operation[NewWebhook, CreatedWebhook]{
		Name:    "create_webhook",
		Route:   "POST /webhooks",
		Status:  http.StatusCreated,
		Needs:   webhookPermissions,
		Access:  op.InPerson,
		Summary: "Have the organization's notifications posted to a URL.",
	}
	UpdateWebhook = op.Operation[WebhookChange, Webhook]{
		Name:    "update_webhook",
		Route:   "PATCH /webhooks/{id}",
		Needs:   webhookPermissions,
		Access:  op.InPerson,
		Summary: "Rename a webhook, or choose its kinds.",
	}
	DeleteWebhook = op.Operation[op.ByID, op.Nothing]{
		Name:    "delete_webhook",
		Route:   "DELETE /webhooks/{id}",
		Status:  http.StatusNoContent,
		Needs:   webhookPermissions,
		Access:  op.InPerson,
		Summary: "Delete a webhook, and whatever has not been delivered to it.",
	}
	TestWebhook = op.Operation[op.ByID, WebhookResult]{
		Name:    "test_webhook",
		Route:   "POST /webhooks/{id}/test",
		Needs:   webhookPermissions,
		Summary: "Post a message of the type test, once.",
	}
)

func viewWebhook(row db.Webhook) Webhook {
	return Webhook{
		ID:          row.ID,
		Name:        row.Name,
		Host:        row.Host,
		Format:      row.Format,
		LastTriedAt: row.LastTriedAt,
		LastError:   row.LastError,
		Kinds:       op.Map(row.Kinds, func(kind string) Kind { return Kind(kind) }),
		CreatedAt:   row.CreatedAt,
	}
}

// kindsColumn validates a list of kinds, and returns it as it is stored: without duplicates, and never nil.
func kindsColumn(kinds []Kind) ([]string, error) {
	column := []string{}
	for _, kind := range kinds {
		if !slices.Contains(Kinds(), kind) {
			return nil, unknownKind("kinds")
		}
		if !slices.Contains(column, string(kind)) {
			column = append(column, string(kind))
		}
	}
	return column, nil
}

func (s *Service) listWebhooks(ctx context.Context, r *op.Request, page op.Page) (op.List[Webhook], error) {
	rows, err := s.db.Webhooks(ctx, r.Actor.OrganizationID)
	if err != nil {
		return op.List[Webhook]{}, fmt.Errorf("list the webhooks: %w", err)
	}
	return op.PageOf(page, op.Map(rows, viewWebhook)), nil
}

func (s *Service) createWebhook(ctx context.Context, r *op.Request, in NewWebhook) (CreatedWebhook, error) {
	created := CreatedWebhook{Secret: newSigningSecret()}
	hook, err := s.prepareWebhook(ctx, r.Actor.OrganizationID, in, created.Secret)
	if err != nil {
		return CreatedWebhook{}, err
	}
	r.About(hook.ID, "%s at %s", hook.Name, hook.Host)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		// The lock keeps concurrent requests from passing the limit together.
		if err := tx.Lock(ctx, "webhooks of "+hook.OrganizationID.String()); err != nil {
			return fmt.Errorf("lock the webhooks: %w", err)
		}
		existing, err := tx.Webhooks(ctx, hook.OrganizationID)
		if err != nil {
			return fmt.Errorf("list the webhooks: %w", err)
		}
		if len(existing) >= maxWebhooks {
			return fault.New(fault.Conflict, "notify.too_many_webhooks", "Limit", maxWebhooks)
		}
		row, err := tx.CreateWebhook(ctx, hook)
		if err != nil {
			return fmt.Errorf("create the webhook: %w", err)
		}
		created.Webhook = viewWebhook(row)
		return nil
	})
	return created, err
}

// prepareWebhook validates a new webhook, fills in its defaults, and returns the row to store.
func (s *Service) prepareWebhook(
	ctx context.Context, organization uuid.UUID, in NewWebhook, signingSecret string,
) (db.CreateWebhookParams, error) {
	address, err := s.guard.Check(ctx, egress.General, op.TrimPasted(in.URL))
	if err != nil {
		return db.CreateWebhookParams{}, fault.InvalidFrom("url", egress.Explain(err))
	}
	if in.Kinds == nil {
		in.Kinds = Kinds()
	}
	if in.Format == "" && strings.EqualFold(address.Host, "hooks.slack.com") {
		in.Format = Slack
	}
	kinds, err := kindsColumn(in.Kinds)
	if err != nil {
		return db.CreateWebhookParams{}, err
	}
	id := store.NewID()
	sealed, err := s.sealWebhook(organization, id, webhookSecret{URL: address.String(), Secret: signingSecret})
	if err != nil {
		return db.CreateWebhookParams{}, err
	}
	return db.CreateWebhookParams{
		ID:             id,
		OrganizationID: organization,
		Name:           cmp.Or(strings.TrimSpace(in.Name), address.Host),
		Host:           address.Host,
		Format:         cmp.Or(in.Format, Standard),
		Kinds:          kinds,
		Secret:         sealed,
	}, nil
}

func (s *Service) updateWebhook(ctx context.Context, r *op.Request, in WebhookChange) (Webhook, error) {
	change := db.UpdateWebhookParams{OrganizationID: r.Actor.OrganizationID, ID: in.ID}
	if name := strings.TrimSpace(in.Name); name != "" {
		change.Name = &name
	}
	if in.Kinds != nil {
		kinds, err := kindsColumn(in.Kinds)
		if err != nil {
			return Webhook{}, err
		}
		change.Kinds = kinds
	}
	var updated Webhook
	err := r.Commit(ctx, func(tx *store.Tx) error {
		row, err := tx.UpdateWebhook(ctx, change)
		if err != nil {
			return store.OrMissing(err, "webhook")
		}
		r.About(in.ID, "%s, for %v", row.Name, row.Kinds)
		updated = viewWebhook(row)
		return nil
	})
	return updated, err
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

// testWebhook commits its audit event first, and posts afterwards, so that no transaction waits for the webhook.
func (s *Service) testWebhook(ctx context.Context, r *op.Request, in op.ByID) (WebhookResult, error) {
	var hook db.Webhook
	err := r.Commit(ctx, func(tx *store.Tx) error {
		var err error
		hook, err = tx.Webhook(ctx, r.Actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "webhook")
		}
		r.About(in.ID, "%s", hook.Name)
		return nil
	})
	if err != nil {
		return WebhookResult{}, err
	}
	content := message{
		Kind:  "test",
		Title: "A test from Sluice",
		Body:  "This webhook works.",
		URL:   s.publicURL + "/notifications/webhooks",
	}
	if failure := s.post(ctx, &hook, store.NewID(), time.Now(), content); failure != nil {
		return WebhookResult{Error: i18n.FromError(failure)}, nil
	}
	return WebhookResult{OK: true}, nil
}
