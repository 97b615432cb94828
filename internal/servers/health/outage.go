package health

import (
	"context"
	"fmt"
	"time"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

const (
	// A strike is a failed probe, counted since the server last answered. A failure begins an outage only when a second
	// probe has confirmed it.
	strikesForOutage = 2
	// failurePause is the least time between a failure and its confirmation. It is a little under confirmPause, to
	// allow for two clocks.
	failurePause = confirmPause * 9 / 10
	// rateLimitPause is the same for a 429, which is an outage only if it lasts. It is under the default interval of
	// the sweep, so that two sweeps confirm it.
	rateLimitPause = 10 * time.Minute
)

// Cause is what keeps agents from a connection's tools during an outage.
type Cause = db.OutageCause

// The causes.
const (
	CauseServer     Cause = "server"
	CauseProvider   Cause = "provider"
	CauseCredential Cause = "credential"
)

// onProbed records what a check found, which may open or end an outage.
func (s *Service) onProbed(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	switch probe.Finding {
	case connection.Working:
		return s.recordSuccess(ctx, tx, probe)
	case connection.AccessRefused:
		return s.recordRefusal(ctx, tx, probe)
	case connection.RateLimited:
		return s.recordFailure(ctx, tx, probe, CauseServer, rateLimitPause)
	case connection.ServerFailing:
		return s.recordFailure(ctx, tx, probe, CauseServer, failurePause)
	case connection.ProviderFailing:
		return s.recordFailure(ctx, tx, probe, CauseProvider, failurePause)
	case connection.CredentialUnusable:
		return recordUnusableCredential(ctx, tx, probe)
	}
	return nil
}

func (s *Service) recordSuccess(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	if err := countAnswer(ctx, tx, probe); err != nil {
		return err
	}
	return s.endOutage(ctx, tx, probe)
}

// recordRefusal handles a 401 or a 403. The server has answered, so an outage of the server ends. An outage with any
// other cause goes on, with the credential as its cause.
func (s *Service) recordRefusal(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	if err := countAnswer(ctx, tx, probe); err != nil {
		return err
	}
	cause, err := tx.OpenOutageCause(ctx, probe.Account.ID)
	if store.NoRows(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if cause == CauseServer {
		return s.endOutage(ctx, tx, probe)
	}
	_, err = recordOutage(ctx, tx, probe, CauseCredential)
	return err
}

// recordFailure counts a failure. It begins an outage if the failure confirms an earlier failure that is at least pause
// old.
func (s *Service) recordFailure(
	ctx context.Context, tx *store.Tx, probe connection.Probed, cause Cause, pause time.Duration,
) error {
	if err := countFailure(ctx, tx, probe); err != nil {
		return err
	}
	strikes, err := tx.RecordStrike(ctx, probe.Account.ID, probe.Took, pause)
	if store.NoRows(err) {
		return nil // The server has answered since, or the failure came too soon after the first.
	}
	if err != nil {
		return fmt.Errorf("count the failed probe: %w", err)
	}
	if strikes < strikesForOutage {
		return nil
	}
	changed, err := recordOutage(ctx, tx, probe, cause)
	if err != nil {
		return err
	}
	if !changed {
		return nil
	}
	return s.alertDown(ctx, tx, probe, cause)
}

// recordUnusableCredential begins an outage at once, since the failure cannot pass by itself. It sends no alert, since
// the connection has asked for authorization already.
func recordUnusableCredential(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	neverWorked := probe.Account.Offer == nil
	if neverWorked {
		// Waiting for a first sign-in begins no outage. But an outage from before the URL was changed goes on.
		_, err := tx.OpenOutageCause(ctx, probe.Account.ID)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("read the open outage: %w", err)
		}
	}
	if err := countFailure(ctx, tx, probe); err != nil {
		return err
	}
	_, err := recordOutage(ctx, tx, probe, CauseCredential)
	return err
}

// recordOutage begins an outage, or gives the open outage a new cause. It reports false if the open outage already had
// that cause.
func recordOutage(ctx context.Context, tx *store.Tx, probe connection.Probed, cause Cause) (changed bool, err error) {
	rows, err := tx.RecordOutage(ctx, db.RecordOutageParams{
		ID:           store.NewID(),
		ConnectionID: probe.Account.ID,
		Cause:        cause,
		Error:        i18n.FromError(probe.Failure),
	})
	if err != nil {
		return false, fmt.Errorf("store the outage: %w", err)
	}
	return rows > 0, nil
}

// endOutage ends the connection's outage, if it has one, and announces the recovery.
func (s *Service) endOutage(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	ended, err := tx.EndOutage(ctx, probe.Account.ID)
	if err != nil {
		return fmt.Errorf("end the outage: %w", err)
	}
	if len(ended) == 0 {
		return nil
	}
	return s.alertRecovered(ctx, tx, probe, ended[0])
}

// countAnswer clears the connection's strikes, and adds an answered probe to the current hour.
func countAnswer(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	if err := tx.RecordAnswer(ctx, probe.Account.ID); err != nil {
		return fmt.Errorf("store the server's answer: %w", err)
	}
	return tx.AddToHour(ctx, db.AddToHourParams{
		ConnectionID: probe.Account.ID,
		Answered:     1,
		TotalMs:      probe.Took.Milliseconds(),
	})
}

// countFailure adds a failed probe to the current hour.
func countFailure(ctx context.Context, tx *store.Tx, probe connection.Probed) error {
	return tx.AddToHour(ctx, db.AddToHourParams{ConnectionID: probe.Account.ID, Failed: 1})
}
