package token

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
)

func workflowOf(connection uuid.UUID, version int32) flow.Message {
	return flow.Message{Workflow: flow.Refresh, Subject: fmt.Sprintf("%s/%d", connection, version)}
}

// RefreshAhead is one try of the Refresh workflow, whose subject is a connection and a version of its token. It is
// done when that version is no longer the one that is due.
func (s *Service) RefreshAhead(ctx context.Context, subject string) (flow.Step, error) {
	done := flow.Step{Done: true}
	idText, versionText, _ := strings.Cut(subject, "/")
	connection, _ := uuid.Parse(idText) // A subject of another form names no grant.
	rows, err := s.db.GrantsOf(ctx, []uuid.UUID{connection})
	if len(rows) == 0 {
		return done, err
	}
	g := rows[0].Grant
	if strconv.Itoa(int(g.Version)) != versionText || !past(g.RenewAt) {
		return done, nil
	}
	_, err = s.refreshOnce(ctx, target{connection: connection, grant: g.ID, version: g.Version})
	if failure, ok := errors.AsType[*Error](err); ok && !failure.Final && failure != errReplaced {
		return flow.Step{Wait: max(failure.RetryAfter, time.Second)}, nil
	}
	return done, nil
}

// WakeDue starts the Refresh workflow of every grant that is due and that no call has asked to renew.
func (s *Service) WakeDue(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		due, err := tx.DueGrants(ctx)
		for _, g := range due {
			if err := tx.Wake(ctx, workflowOf(g.ConnectionID, g.Version)); err != nil {
				return err
			}
		}
		return err
	})
}
