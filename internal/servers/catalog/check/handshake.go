package check

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/catalog"
)

const (
	batchSize        = 128
	atOnce           = 32
	handshakeTimeout = 10 * time.Second
	// busy is a server that asked for patience. Its entry stays as it was.
	busy catalog.Outcome = "busy"
	// offlineFrom is how many servers must be out of reach, with none answering, for the fault to be taken as Sluice's.
	offlineFrom = 20
)

// Advance checks one batch, or ends the check if none is left. It is safe to repeat.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	check, err := s.Latest(ctx)
	if fault.Is(err, fault.NotFound) || (err == nil && (check.ID != id || check.Status != Running)) {
		return flow.Step{Done: true}, nil
	} else if err != nil {
		return flow.Step{}, err
	}
	if check.Checked == check.Total {
		return flow.Step{Done: true}, s.conclude(ctx, check)
	}
	entries, err := s.db.NextToCheck(ctx, batchSize)
	if err != nil {
		return flow.Step{}, err
	}
	var handshakes errgroup.Group
	handshakes.SetLimit(atOnce)
	for _, entry := range entries {
		handshakes.Go(func() error { return s.db.RecordFinding(ctx, s.shakeHands(ctx, entry)) })
	}
	if err := handshakes.Wait(); err != nil {
		return flow.Step{}, err
	}
	return flow.Step{}, s.db.MoveCheck(ctx, id)
}

func (s *Service) conclude(ctx context.Context, check CatalogCheck) error {
	var answered, silent int64
	for outcome, count := range check.Outcomes {
		if outcome.Answered() {
			answered += count
		} else if outcome != catalog.Duplicate {
			silent += count
		}
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if answered == 0 && silent >= offlineFrom {
			_, err := tx.EndCheck(ctx, Failed, "Not one server answered, so Sluice may have no way out to the internet. The catalog is unchanged.", check.ID)
			return err
		}
		if ended, err := tx.EndCheck(ctx, Succeeded, "", check.ID); ended == 0 {
			return err
		}
		return tx.ApplyFindings(ctx)
	})
}

// shakeHands does what a first connection without a credential would.
func (s *Service) shakeHands(ctx context.Context, entry db.NextToCheckRow) db.RecordFindingParams {
	finding := db.RecordFindingParams{EntryID: entry.EntryID, URL: entry.URL}
	target := mcp.Target{URL: entry.URL}
	if remote := catalog.RemoteOf(entry.Remote); remote != nil && remote.Type == "sse" {
		target.Transport = mcp.SSE
	}
	bounded, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	server, err := s.servers.Describe(bounded, target)
	outcome := outcomeOf(err)
	if err != nil {
		finding.Detail = err.Error()
	} else {
		for _, tool := range server.Tools {
			if finding.Tools++; tool.ReadOnly {
				finding.ReadOnlyTools++
			}
		}
	}
	// Some servers list their tools to anyone, and want a sign-in for every call.
	if outcome == catalog.Token || (outcome == catalog.Open && entry.Source == catalog.SourceCurated && entry.Auth == catalog.AuthOAuth) {
		if _, err := s.protocol.Discover(ctx, entry.URL, oauth.Challenge{}); err == nil {
			outcome, finding.Detail = catalog.SignIn, ""
		} else {
			finding.Detail = err.Error()
		}
	}
	finding.Outcome = outcome
	return finding
}

func outcomeOf(err error) catalog.Outcome {
	failure, failed := errors.AsType[*mcp.Error](err)
	if !failed {
		return catalog.Open
	}
	switch failure.Kind {
	case mcp.Unauthorized, mcp.Forbidden:
		return catalog.Token
	case mcp.Blocked:
		return catalog.Refused
	case mcp.Unreachable, mcp.Timeout:
		return catalog.Unreachable
	case mcp.RateLimited, mcp.Cancelled:
		return busy
	}
	return catalog.Broken
}
