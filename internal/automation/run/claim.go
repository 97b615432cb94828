package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Temporal begins another attempt at a step whenever it misses a heartbeat, though the first attempt may be alive. A turn
// costs money, and so may a tool. So the attempt that requests a turn or uses its tools holds a claim on the run, which
// is a lease in Postgres, and finishes its work whatever Temporal says. Other attempts leave a claimed run alone.

// errTurnTaken means that another attempt has claimed or stored the turn, or that the run has ended.
var errTurnTaken = errors.New("another attempt has taken the turn")

// IsClaimed reports whether an attempt is at work on a run.
func (s *Service) IsClaimed(ctx context.Context, id uuid.UUID) (bool, error) {
	row, err := s.DB.Run(ctx, id)
	if store.NoRows(err) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("read the run: %w", err)
	}
	return isClaimed(&row.Run), nil
}

func isClaimed(run *db.Run) bool {
	return run.ClaimedUntil != nil && time.Now().Before(*run.ClaimedUntil)
}

// claimTurn takes the claim, counts the request, and keeps the claim until releaseClaim.
func (a *attempt) claimTurn(ctx context.Context, tx *store.Tx) error {
	failingSince, err := tx.BeginRunRequest(ctx, a.DB.Lease, a.run.ID, a.run.Steps)
	if store.NoRows(err) {
		return errTurnTaken
	}
	if err != nil {
		return err
	}
	a.run.FailingSince = failingSince
	// The transaction may be tried more than once.
	if a.stopRenewing == nil {
		a.keepClaim()
	}
	return nil
}

// claimTools takes the claim, and keeps it until releaseClaim. It reports false if another attempt was first.
func (a *attempt) claimTools(ctx context.Context) (bool, error) {
	claimed, err := a.DB.ClaimRun(ctx, a.DB.Lease, a.run.ID, a.run.Steps)
	if err != nil {
		return false, fmt.Errorf("claim the run: %w", err)
	}
	if claimed == 0 {
		return false, nil
	}
	a.keepClaim()
	return true, nil
}

func (a *attempt) keepClaim() {
	a.stopRenewing = store.KeepAlive(a.DB.RenewInterval(), func(ctx context.Context) {
		// After a failure the next renewal tries again.
		_ = a.DB.RenewRunClaim(ctx, a.DB.Lease, a.run.ID, a.run.Steps)
	})
}

// releaseClaim gives up this attempt's claim, if it has one, so that the next attempt can begin at once.
func (a *attempt) releaseClaim(ctx context.Context) {
	if a.stopRenewing == nil {
		return
	}
	a.stopRenewing()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), a.DB.RenewInterval())
	defer cancel()
	// After a failure the lease ends by itself.
	_ = a.DB.ReleaseRunClaim(ctx, a.run.ID, a.run.Steps)
}
