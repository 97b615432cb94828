// Package notify tells people what needs them: in the console, by mail, and through an organization's webhooks. A
// notice commits with the change that it is about, and the Notify workflow carries whatever must leave Sluice.
package notify

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
)

// retention is how long a notification stays in its member's log.
const retention = 90 * 24 * time.Hour

// Config holds what the service needs.
type Config struct {
	DB    *store.DB
	Vault *vault.Vault
	Guard *egress.Guard
	// Mailer is nil where no mail server is set.
	Mailer    *Mailer
	PublicURL string
	Log       *slog.Logger
}

// Service records notices and delivers them.
type Service struct {
	db        *store.DB
	vault     *vault.Vault
	guard     *egress.Guard
	mailer    *Mailer
	publicURL string
	log       *slog.Logger
	// slots bound the deliveries under way in this process, for each webhook and, under uuid.Nil, for mail.
	slots sync.Map
}

// New returns the service.
func New(cfg Config) *Service {
	return &Service{
		db: cfg.DB, vault: cfg.Vault, guard: cfg.Guard, mailer: cfg.Mailer, publicURL: cfg.PublicURL, log: cfg.Log,
	}
}

// Register adds the operations on notifications and webhooks.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, List, s.list)
	op.Handle(p, CountUnread, s.countUnread)
	op.Handle(p, MarkRead, s.markRead)
	op.Handle(p, GetSettings, s.getSettings)
	op.Handle(p, SaveSettings, s.saveSettings)

	op.Handle(p, ListWebhooks, s.listWebhooks)
	op.Handle(p, CreateWebhook, s.createWebhook)
	op.Handle(p, UpdateWebhook, s.updateWebhook)
	op.Handle(p, DeleteWebhook, s.deleteWebhook)
	op.Handle(p, TestWebhook, s.testWebhook)
}

// CleanUp deletes old notifications, and wakes the workflow of any delivery that is overdue, which starts it again if it
// was lost.
func (s *Service) CleanUp(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueNotices(ctx)
		if err != nil {
			return err
		}
		if err := tx.WakeAll(ctx, flow.Notify, overdue...); err != nil {
			return err
		}
		return tx.DeleteOldNotifications(ctx, retention)
	})
}
