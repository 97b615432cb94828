package notify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// sendTimeout is shorter than deliveryLease, so that no delivery is in progress twice at the same time.
	sendTimeout = 15 * time.Second
	// deliveryLease is how long a claimed delivery is left alone by other workers.
	deliveryLease = 20 * time.Second
	// slotTimeout is how long a delivery waits for a slot. It is short, so that deliveries to a server that hangs
	// cannot fill the worker.
	slotTimeout         = time.Second
	slotsPerDestination = 4
	maxBackoff          = 10 * time.Minute
	// webhookRetryPeriod is how long a webhook's delivery is retried. Mail is retried without a limit.
	webhookRetryPeriod = 24 * time.Hour
	// mailHoldPeriod is how long an undelivered mail holds back later mail about the same connection.
	mailHoldPeriod = 24 * time.Hour
)

// errPermanent is wrapped by the error of a delivery that would fail again on every retry.
var errPermanent = errors.New("it will not be tried again")

// Deliver attempts each of a notice's deliveries that is due, and says how long to wait for the next. It is safe to run
// concurrently. If a worker dies just after sending, the message is sent again under the same id.
func (s *Service) Deliver(ctx context.Context, notice uuid.UUID) (flow.Step, error) {
	pending, err := s.db.Deliveries(ctx, mailHoldPeriod, notice)
	if err != nil {
		return flow.Step{}, fmt.Errorf("list the deliveries: %w", err)
	}
	var attempts errgroup.Group
	for _, delivery := range pending {
		isDue := !delivery.DueAt.After(delivery.Now)
		if isDue {
			attempts.Go(func() error { return s.attempt(ctx, delivery) })
		}
	}
	if err := attempts.Wait(); err != nil {
		return flow.Step{}, err
	}

	remaining, err := s.db.Deliveries(ctx, mailHoldPeriod, notice)
	if err != nil {
		return flow.Step{}, fmt.Errorf("list the remaining deliveries: %w", err)
	}
	if len(remaining) == 0 {
		return flow.Step{Done: true}, nil
	}
	next := remaining[0]
	return flow.Step{Wait: max(next.DueAt.Sub(next.Now), slotTimeout)}, nil
}

// attempt claims a delivery and sends it, if its turn has come and its destination has a free slot. A failure to send
// is recorded, and is not an error.
func (s *Service) attempt(ctx context.Context, delivery db.DeliveriesRow) error {
	if delivery.IsBehind {
		return s.postpone(ctx, delivery)
	}
	slots := s.slotsFor(delivery.WebhookID)
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-time.After(slotTimeout):
		return s.postpone(ctx, delivery)
	}
	claimed, err := s.db.ClaimDelivery(ctx, deliveryLease, delivery.ID)
	if store.NoRows(err) {
		// Another attempt has claimed or finished the delivery.
		return nil
	}
	if err != nil {
		return fmt.Errorf("claim the delivery: %w", err)
	}
	// A worker that is stopping still records what it has sent.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryLease)
	defer cancel()
	if failure := s.send(ctx, &claimed); failure != nil {
		return s.retryOrGiveUp(ctx, &claimed, failure)
	}
	return s.finish(ctx, &claimed)
}

// slotsFor returns the semaphore of a webhook, or of the mail server if the webhook is nil.
func (s *Service) slotsFor(webhook *uuid.UUID) chan struct{} {
	destination := uuid.Nil
	if webhook != nil {
		destination = *webhook
	}
	stored, _ := s.slots.LoadOrStore(destination, make(chan struct{}, slotsPerDestination))
	slots, _ := stored.(chan struct{})
	return slots
}

// retryOrGiveUp schedules another try of a failed delivery, or drops the delivery if there is no point in trying again.
func (s *Service) retryOrGiveUp(ctx context.Context, delivery *db.Delivery, failure error) error {
	age := time.Since(delivery.CreatedAt)
	tooOld := delivery.WebhookID != nil && age > webhookRetryPeriod
	if errors.Is(failure, errPermanent) || tooOld {
		s.log.WarnContext(ctx, "a notification was given up", "delivery", delivery.ID, "error", failure)
		return s.finish(ctx, delivery)
	}
	if delivery.Tries == 1 {
		s.log.WarnContext(ctx, "a notification is delayed, and will be tried again",
			"delivery", delivery.ID, "error", failure)
	}
	return s.db.PostponeDelivery(ctx, backoff(age), delivery.ID, delivery.Tries)
}

// postpone puts off a delivery whose turn has not come, without counting a try.
func (s *Service) postpone(ctx context.Context, delivery db.DeliveriesRow) error {
	age := delivery.Now.Sub(delivery.CreatedAt)
	return s.db.PostponeDelivery(ctx, backoff(age), delivery.ID, delivery.Tries)
}

// finish deletes a delivery that was sent or given up, and wakes the delivery that waited behind it.
func (s *Service) finish(ctx context.Context, delivery *db.Delivery) error {
	if delivery.ConnectionID == nil {
		return s.db.DeleteDelivery(ctx, delivery.ID)
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.DeleteDelivery(ctx, delivery.ID); err != nil {
			return fmt.Errorf("delete the delivery: %w", err)
		}
		notices, err := tx.HastenNextDelivery(ctx, delivery.ConnectionID, delivery.WebhookID, delivery.UserID)
		if err != nil {
			return fmt.Errorf("make the next delivery due: %w", err)
		}
		return tx.WakeAll(ctx, flow.Notify, notices...)
	})
}

// backoff returns the wait before the next try. It grows with the delivery's age, so that a short outage delays a
// message by little more than the outage itself.
func backoff(age time.Duration) time.Duration { return min(time.Second+age/4, maxBackoff) }

// send sends a delivery's message to its webhook, or else by mail.
func (s *Service) send(ctx context.Context, delivery *db.Delivery) error {
	content, err := s.openMessage(delivery)
	if err != nil {
		return errors.Join(err, errPermanent)
	}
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
