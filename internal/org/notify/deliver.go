package notify

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// sendTimeout is within the lease, so no delivery is under way twice.
	sendTimeout   = 15 * time.Second
	deliveryLease = 20 * time.Second
	// slotTimeout keeps deliveries that wait behind a hanging server from filling the worker.
	slotTimeout         = time.Second
	slotsPerDestination = 4
	maxBackoff          = 10 * time.Minute
	// webhookRetryPeriod is how long a webhook is tried. Mail is tried for good.
	webhookRetryPeriod = 24 * time.Hour
	// mailHoldPeriod is how long a mail that is not taken holds back later mail about its connection.
	mailHoldPeriod = 24 * time.Hour
)

// errPermanent is wrapped by the error of a delivery that no later try can mend.
var errPermanent = errors.New("it will not be tried again")

// Deliver tries each of a notice's deliveries that is due. Any number of attempts may run at once. One that dies after
// sending leaves its message to be sent again, under the same id.
func (s *Service) Deliver(ctx context.Context, notice uuid.UUID) (flow.Step, error) {
	waiting, err := s.db.Deliveries(ctx, mailHoldPeriod, notice)
	if err != nil {
		return flow.Step{}, err
	}
	var tries errgroup.Group
	for _, d := range waiting {
		if !d.DueAt.After(d.Now) {
			tries.Go(func() error { return s.attempt(ctx, d) })
		}
	}
	if err := tries.Wait(); err != nil {
		return flow.Step{}, err
	}
	if waiting, err = s.db.Deliveries(ctx, mailHoldPeriod, notice); len(waiting) == 0 {
		return flow.Step{Done: true}, err
	}
	return flow.Step{Wait: max(waiting[0].DueAt.Sub(waiting[0].Now), slotTimeout)}, nil
}

func (s *Service) attempt(ctx context.Context, d db.DeliveriesRow) error {
	if d.IsBehind {
		return s.postpone(ctx, d)
	}
	stored, _ := s.slots.LoadOrStore(*cmp.Or(d.WebhookID, &uuid.Nil), make(chan struct{}, slotsPerDestination))
	slots, _ := stored.(chan struct{})
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-time.After(slotTimeout):
		return s.postpone(ctx, d)
	}
	row, err := s.db.ClaimDelivery(ctx, deliveryLease, d.ID)
	if store.NoRows(err) {
		return nil
	} else if err != nil {
		return err
	}
	// A worker that is stopping still records what it has sent.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryLease)
	defer cancel()
	failure, age := s.send(ctx, &row), time.Since(row.CreatedAt)
	switch {
	case failure == nil:
	case errors.Is(failure, errPermanent), row.WebhookID != nil && age > webhookRetryPeriod:
		s.log.WarnContext(ctx, "a notification was given up", "delivery", row.ID, "error", failure)
	default:
		if row.Tries == 1 {
			s.log.WarnContext(ctx, "a notification is delayed, and will be tried again", "delivery", row.ID, "error", failure)
		}
		return s.db.PostponeDelivery(ctx, backoff(age), row.ID, row.Tries)
	}
	return s.finish(ctx, &row)
}

// postpone puts off a delivery whose turn has not come, without counting a try.
func (s *Service) postpone(ctx context.Context, d db.DeliveriesRow) error {
	return s.db.PostponeDelivery(ctx, backoff(d.Now.Sub(d.CreatedAt)), d.ID, d.Tries)
}

// finish deletes a delivery that was sent or given up, and wakes the delivery that waited behind it.
func (s *Service) finish(ctx context.Context, row *db.Delivery) error {
	if row.ConnectionID == nil {
		return s.db.DeleteDelivery(ctx, row.ID)
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.DeleteDelivery(ctx, row.ID); err != nil {
			return err
		}
		notices, err := tx.HastenNextDelivery(ctx, row.ConnectionID, row.WebhookID, row.UserID)
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Notify, notices...)
	})
}

// backoff grows with the outage, so a short one delays a message by little more than its own length.
func backoff(age time.Duration) time.Duration { return min(time.Second+age/4, maxBackoff) }

func (s *Service) send(ctx context.Context, row *db.Delivery) error {
	var m message
	plain, err := s.vault.Open(messagePlace(row.OrganizationID, row.ID), row.Message)
	if err == nil {
		err = rawjson.Unmarshal(plain, &m)
	}
	switch {
	case err != nil:
		return errors.Join(err, errPermanent)
	case row.WebhookID != nil:
		hook, err := s.db.Webhook(ctx, row.OrganizationID, *row.WebhookID)
		if err != nil {
			return err
		}
		return s.post(ctx, &hook, row.ID, row.CreatedAt, m)
	case s.mailer == nil:
		return errors.New("this worker has no SLUICE_SMTP_URL")
	case m.Kind != "":
		footer := i18n.New("notify.mail_footer", "Link", s.publicURL+"/notifications/settings")
		return s.mailer.send(ctx, row.ID, m, "\n-- \n"+i18n.Match(m.Language).Render(footer)+"\n")
	}
	return s.mailer.send(ctx, row.ID, m, "")
}
