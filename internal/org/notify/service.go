// Package notify tells people about things that need their attention: in the console, by mail, and through an
// organization's webhooks.
//
// Read notice.go first. Send stores a notice in the same transaction as the change that it is about, and queues a
// delivery for each mail and webhook (queue.go). Each delivery has a Notify workflow, whose steps are in
// deliver.go.
package notify

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/core/op"
	"sluice/internal/core/share"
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
	// These limit the deliveries that this process has in progress: by webhook or mail server, and by organization.
	destinationSlots, organizationSlots *share.Limit
}

// New returns the service.
func New(cfg Config) *Service {
	return &Service{
		db:        cfg.DB,
		vault:     cfg.Vault,
		guard:     cfg.Guard,
		mailer:    cfg.Mailer,
		publicURL: cfg.PublicURL,
		log:       cfg.Log,

		destinationSlots:  share.New(slotsPerDestination),
		organizationSlots: share.New(slotsPerOrganization),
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

// CleanUp deletes old notifications, and the records of notices that may be repeated again.
func (s *Service) CleanUp(ctx context.Context) error {
	if err := s.db.DeleteOldFailureNotices(ctx, repeatPeriod); err != nil {
		return fmt.Errorf("delete the old records of failure notices: %w", err)
	}
	return s.db.DeleteOldNotifications(ctx, retention)
}
