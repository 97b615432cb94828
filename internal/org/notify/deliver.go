package notify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// sendTimeout is shorter than deliveryLease, so that no delivery is in progress twice at the same time.
	sendTimeout = 15 * time.Second
	// deliveryLease keeps a second try away while a worker that Temporal has lost sight of may still be sending.
	// Otherwise that worker's alert could arrive after the recovery.
	deliveryLease = 20 * time.Second
	// mailHoldPeriod is how long an undelivered mail holds back later mail about the same connection.
	mailHoldPeriod = 24 * time.Hour

	// slotsPerDestination is how many deliveries one process sends at once to a webhook, or to the mail server.
	slotsPerDestination = 4
	// slotsPerOrganization is how many it sends at once to all of an organization's webhooks.
	slotsPerOrganization = 16
)

// errNoSuchMailbox is wrapped by the error of a mail that would fail again on every retry.
var errNoSuchMailbox = errors.New("it will not be tried again")

// DeliveryState says how old a delivery is, and whether its turn has come.
func (s *Service) DeliveryState(ctx context.Context, id uuid.UUID) (flow.DeliveryState, error) {
	turn, err := s.db.DeliveryTurn(ctx, mailHoldPeriod, id)
	if store.NoRows(err) {
		return flow.DeliveryState{Gone: true}, nil
	}
	if err != nil {
		return flow.DeliveryState{}, fmt.Errorf("read the delivery: %w", err)
	}
	return flow.DeliveryState{IsBehind: turn.IsBehind, ToWebhook: turn.WebhookID != nil, Age: turn.Age}, nil
}

// Deliver makes one try at a delivery, and deletes the delivery once it is sent. A failure at the destination is an
// outcome, and not an error. If a worker dies just after sending, the message is sent again under the same id.
func (s *Service) Deliver(ctx context.Context, id uuid.UUID) (flow.DeliveryOutcome, error) {
	delivery, err := s.db.Delivery(ctx, id)
	if store.NoRows(err) {
		return flow.DeliveryDone, nil
	}
	if err != nil {
		return "", fmt.Errorf("read the delivery: %w", err)
	}
	content, err := s.openMessage(&delivery)
	if err != nil {
		return "", fmt.Errorf("%w: %w", flow.ErrPermanent, err)
	}

	release, ok := s.takeSlot(&delivery)
	if !ok {
		return flow.DeliveryBusy, nil
	}
	defer release()
	delivery.Tries, err = s.db.ClaimDelivery(ctx, deliveryLease, id)
	if store.NoRows(err) {
		return flow.DeliveryBusy, nil
	}
	if err != nil {
		return "", fmt.Errorf("claim the delivery: %w", err)
	}

	// A worker that is stopping still records what it has sent.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryLease)
	defer cancel()
	if failure := s.send(ctx, &delivery, content); failure != nil {
		return s.recordFailure(ctx, &delivery, failure)
	}
	return flow.DeliveryDone, s.db.Transact(ctx, func(tx *store.Tx) error {
		_, err := deleteDelivery(ctx, tx, id)
		return err
	})
}

// takeSlot takes a slot of the delivery's destination, and for a webhook a slot of its organization too. It never
// waits, so that a destination which hangs cannot fill the worker.
func (s *Service) takeSlot(delivery *db.Delivery) (release func(), ok bool) {
	if delivery.WebhookID == nil {
		mailServer := uuid.Nil
		return s.destinationSlots.TryTake(mailServer)
	}
	releaseDestination, ok := s.destinationSlots.TryTake(*delivery.WebhookID)
	if !ok {
		return nil, false
	}
	releaseOrganization, ok := s.organizationSlots.TryTake(delivery.OrganizationID)
	if !ok {
		releaseDestination()
		return nil, false
	}
	return func() {
		releaseOrganization()
		releaseDestination()
	}, true
}

// recordFailure logs a try that failed, and ends its lease.
func (s *Service) recordFailure(
	ctx context.Context, delivery *db.Delivery, failure error,
) (flow.DeliveryOutcome, error) {
	if errors.Is(failure, errNoSuchMailbox) {
		s.log.WarnContext(ctx, "a mail was refused", "delivery", delivery.ID, "error", failure)
		return flow.DeliveryRejected, nil
	}
	if delivery.Tries == 1 {
		s.log.WarnContext(ctx, "a notification is delayed, and will be tried again",
			"delivery", delivery.ID, "error", failure)
	}
	if err := s.db.ReleaseDelivery(ctx, delivery.ID, delivery.Tries); err != nil {
		return "", fmt.Errorf("release the delivery: %w", err)
	}
	return flow.DeliveryFailed, nil
}

// Drop deletes a delivery that its destination will not take. A webhook goes on showing its last error.
func (s *Service) Drop(ctx context.Context, id uuid.UUID) error {
	s.log.WarnContext(ctx, "a notification was given up", "delivery", id)
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		_, err := deleteDelivery(ctx, tx, id)
		return err
	})
}

// ExpireMail deletes a mail that the mail server has not taken for days, and tells the administrators.
func (s *Service) ExpireMail(ctx context.Context, id uuid.UUID) error {
	s.log.WarnContext(ctx, "a notification was given up", "delivery", id)
	return s.dropAndTell(ctx, id, i18n.New("notify.mail_expired_title"), i18n.New("notify.mail_expired_body"))
}

// GiveUp deletes a delivery that Sluice itself cannot send, and tells the administrators.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	return s.dropAndTell(ctx, id, i18n.New("notify.given_up_title"), i18n.New("notify.given_up_body"))
}

// dropAndTell deletes a delivery. It tells the administrators in the console only, since a mail about the failure could
// fail in the same way, and so on without end.
func (s *Service) dropAndTell(ctx context.Context, id uuid.UUID, title, body i18n.Message) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		deleted, err := deleteDelivery(ctx, tx, id)
		if err != nil || deleted == nil {
			return err
		}
		return s.Send(ctx, tx, Notice{
			Kind:         WorkFailed,
			Organization: deleted.OrganizationID,
			Roles:        []string{string(db.RoleOwner), string(db.RoleAdmin)},
			Title:        title,
			Body:         body,
			Path:         "/notifications",
			consoleOnly:  true,
		})
	})
}

// deleteDelivery deletes a delivery, and signals the delivery that waits behind it. It returns the deleted row, or nil
// if there was none.
func deleteDelivery(ctx context.Context, tx *store.Tx, id uuid.UUID) (*db.Delivery, error) {
	deleted, err := tx.DeleteDelivery(ctx, id)
	if store.NoRows(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("delete the delivery: %w", err)
	}
	if deleted.ConnectionID == nil {
		return &deleted, nil
	}
	next, err := tx.NextDelivery(ctx, db.NextDeliveryParams{
		ConnectionID: deleted.ConnectionID,
		WebhookID:    deleted.WebhookID,
		UserID:       deleted.UserID,
		After:        deleted.CreatedAt,
	})
	if err != nil {
		return nil, fmt.Errorf("find the next delivery: %w", err)
	}
	return &deleted, tx.Signal(ctx, flow.Notify, flow.EarlierMessageEnded, next...)
}

// send sends a delivery's message to its webhook, or else by mail.
func (s *Service) send(ctx context.Context, delivery *db.Delivery, content message) error {
	if delivery.WebhookID != nil {
		hook, err := s.db.Webhook(ctx, delivery.OrganizationID, *delivery.WebhookID)
		if err != nil {
			return fmt.Errorf("read the webhook: %w", err)
		}
		return s.post(ctx, &hook, delivery.ID, delivery.CreatedAt, content)
	}
	if s.mailer == nil {
		return errors.New("this worker has no SLUICE_SMTP_URL")
	}
	return s.mailer.send(ctx, delivery.ID, content, s.mailFooter(content))
}

// mailFooter links to the reader's notification settings. An invitation has no kind and gets no footer, since it cannot
// be switched off.
func (s *Service) mailFooter(content message) string {
	if content.Kind == "" {
		return ""
	}
	footer := i18n.New("notify.mail_footer", "Link", s.publicURL+"/notifications/settings")
	return "\n-- \n" + i18n.Match(content.Language).Render(footer) + "\n"
}
