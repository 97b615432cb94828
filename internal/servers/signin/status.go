package signin

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// awaitTimeout is how long a request waits for the workflow. Browsers and clients allow a minute.
	awaitTimeout = 45 * time.Second
	// pollInterval is how often a waiting request reads the sign-in, in case an announcement was lost.
	pollInterval = 500 * time.Millisecond
)

// Status is where a sign-in stands.
type Status = db.ConsentStatus

// A sign-in passes through the first four statuses in order, and ends in one of the last three.
const (
	Preparing  = db.ConsentPreparing
	Waiting    = db.ConsentWaiting
	Exchanging = db.ConsentExchanging
	Checking   = db.ConsentChecking
	Succeeded  = db.ConsentSucceeded
	Failed     = db.ConsentFailed
	Expired    = db.ConsentExpired
)

// noProblem is the problem of a step that went well.
var noProblem fault.Field

var errNoWorker = fault.New(fault.Unavailable, "signin.not_ready")

// move takes a sign-in from the status that it was read with to the next status, and stores its details. It reports
// false if another step came first. A sign-in that ends loses its details.
func (s *Service) move(
	ctx context.Context, tx *store.Tx, attempt *signIn, next Status, problem fault.Field,
) (moved bool, err error) {
	var sealed []byte
	if !next.Ended() {
		sealed, err = s.sealDetails(attempt)
		if err != nil {
			return false, err
		}
	}
	updated, err := tx.MoveConsent(ctx, db.MoveConsentParams{
		ID:         attempt.ID,
		Current:    attempt.Status,
		Next:       next,
		Secret:     sealed,
		Error:      problem.Message,
		ErrorField: problem.Field,
	})
	if err != nil {
		return false, fmt.Errorf("move the sign-in to %s: %w", next, err)
	}
	if updated == 0 {
		return false, nil
	}
	if err := tx.Announce(ctx, attempt.ID.String()); err != nil {
		return false, err
	}
	return true, nil
}

// commitMove is move in a transaction of its own.
func (s *Service) commitMove(ctx context.Context, attempt *signIn, next Status, problem fault.Field) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		_, err := s.move(ctx, tx, attempt, next, problem)
		return err
	})
}

// moveAndSignal is move for a request, which must also tell the workflow to take the next step.
func (s *Service) moveAndSignal(
	ctx context.Context, tx *store.Tx, attempt *signIn, next Status, problem fault.Field, signal flow.Signal,
) error {
	moved, err := s.move(ctx, tx, attempt, next, problem)
	if err != nil {
		return err
	}
	if !moved {
		return nil
	}
	return tx.Signal(ctx, flow.Consent, signal, attempt.ID)
}

// await returns a sign-in once reached accepts its status. After awaitTimeout it returns the sign-in as it stands.
func (s *Service) await(ctx context.Context, id uuid.UUID, reached func(Status) bool) (*signIn, error) {
	announced, stopWatching := s.db.Watch(id.String())
	defer stopWatching()
	deadline := time.Now().Add(awaitTimeout)
	polls := time.Tick(pollInterval)
	for {
		attempt, err := s.read(ctx, id)
		if err != nil {
			return nil, err
		}
		if reached(attempt.Status) || time.Now().After(deadline) {
			return attempt, nil
		}
		select {
		case <-announced:
		case <-polls:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// awaitOrRefuse is like await, but turns a timeout, a failure or an expiry into an error for the request.
func (s *Service) awaitOrRefuse(ctx context.Context, id uuid.UUID, reached func(Status) bool) (*signIn, error) {
	attempt, err := s.await(ctx, id, reached)
	if err != nil {
		return nil, err
	}
	if !reached(attempt.Status) {
		return nil, errNoWorker
	}
	if attempt.Status != Failed && attempt.Status != Expired {
		return attempt, nil
	}
	if attempt.ErrorField != "" {
		return nil, fault.InvalidFrom(attempt.ErrorField, attempt.Error)
	}
	return nil, fault.NewFrom(fault.Conflict, attempt.Error)
}
