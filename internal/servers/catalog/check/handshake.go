package check

import (
	"context"
	"errors"
	"fmt"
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
	batchSize               = 128
	maxConcurrentHandshakes = 32
	handshakeTimeout        = 10 * time.Second
	// busy is the outcome of a handshake that was rate limited or cancelled. The server's entry stays as it was.
	busy catalog.Outcome = "busy"
	// offlineThreshold is how many servers must fail, with none answering, before the fault is taken to be in Sluice's
	// own network.
	offlineThreshold = 20
)

// Advance checks one batch of entries, or ends the check if none is left. It is safe to repeat.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	check, err := s.Latest(ctx)
	if fault.Is(err, fault.NotFound) {
		return flow.Step{Done: true}, nil
	}
	if err != nil {
		return flow.Step{}, err
	}
	if check.ID != id || check.Status != Running {
		return flow.Step{Done: true}, nil
	}
	if check.Checked == check.Total {
		return flow.Step{Done: true}, s.finish(ctx, check)
	}

	entries, err := s.db.NextToCheck(ctx, batchSize)
	if err != nil {
		return flow.Step{}, fmt.Errorf("list the next entries to check: %w", err)
	}
	var handshakes errgroup.Group
	handshakes.SetLimit(maxConcurrentHandshakes)
	for _, entry := range entries {
		handshakes.Go(func() error {
			finding := s.checkEntry(ctx, entry)
			return s.db.RecordFinding(ctx, finding)
		})
	}
	if err := handshakes.Wait(); err != nil {
		return flow.Step{}, fmt.Errorf("store a finding: %w", err)
	}
	return flow.Step{}, s.db.MoveCheck(ctx, id)
}

// finish ends a check, and copies its findings to the catalog's entries. If Sluice seems to be offline, the check fails
// and the catalog stays as it is.
func (s *Service) finish(ctx context.Context, check CatalogCheck) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if seemsOffline(check) {
			const reason = "Not one server answered, so Sluice may have no way out to the internet. " +
				"The catalog is unchanged."
			_, err := tx.EndCheck(ctx, Failed, reason, check.ID)
			return err
		}
		ended, err := tx.EndCheck(ctx, Succeeded, "", check.ID)
		if err != nil {
			return fmt.Errorf("end the check: %w", err)
		}
		if ended == 0 {
			// Another attempt has ended the check.
			return nil
		}
		return tx.ApplyFindings(ctx)
	})
}

// seemsOffline reports whether a check contacted many servers, and none of them answered.
func seemsOffline(check CatalogCheck) bool {
	var answered, unanswered int64
	for outcome, count := range check.Outcomes {
		switch {
		case outcome.Answered():
			answered += count
		case outcome != catalog.Duplicate:
			unanswered += count
		}
	}
	return answered == 0 && unanswered >= offlineThreshold
}

// checkEntry makes the handshake that a first connection without a credential would make. If the server may want a
// sign-in, it also looks for the server's OAuth metadata.
func (s *Service) checkEntry(ctx context.Context, entry db.NextToCheckRow) db.RecordFindingParams {
	finding := s.handshake(ctx, entry)

	// Some servers list their tools to anyone, and want a sign-in for every call.
	promisesOAuth := entry.Source == catalog.SourceCurated && entry.Auth == catalog.AuthOAuth
	mayWantSignIn := finding.Outcome == catalog.Token || (finding.Outcome == catalog.Open && promisesOAuth)
	if !mayWantSignIn {
		return finding
	}
	if _, err := s.protocol.Discover(ctx, entry.URL, oauth.Challenge{}); err != nil {
		finding.Detail = err.Error()
		return finding
	}
	finding.Outcome = catalog.SignIn
	finding.Detail = ""
	return finding
}

// handshake connects to an entry's server without a credential, and counts the tools that the server lists.
func (s *Service) handshake(ctx context.Context, entry db.NextToCheckRow) db.RecordFindingParams {
	target := mcp.Target{URL: entry.URL}
	if remote := catalog.RemoteOf(entry.Remote); remote != nil && remote.Type == "sse" {
		target.Transport = mcp.SSE
	}
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	server, err := s.servers.Describe(ctx, target)
	finding := db.RecordFindingParams{EntryID: entry.EntryID, URL: entry.URL, Outcome: outcomeOf(err)}
	if err != nil {
		finding.Detail = err.Error()
		return finding
	}
	for _, tool := range server.Tools {
		finding.Tools++
		if tool.ReadOnly {
			finding.ReadOnlyTools++
		}
	}
	return finding
}

// outcomeOf classifies the error of a handshake, which is nil for a server that let Sluice in.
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
