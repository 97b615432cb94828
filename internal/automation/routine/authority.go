package routine

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// errNewSignIn means that a watch's account has been signed in to again since the owner consented to the watch.
var errNewSignIn = fault.New(fault.Conflict, "routine.new_sign_in")

// checkAuthority returns the actor that a routine runs as, and for a watch its account. If the routine has lost either,
// it returns a refusal that says why.
func (s *Service) checkAuthority(
	ctx context.Context, q *db.Queries, row *db.Routine,
) (op.Actor, *connection.Account, error) {
	creator, err := identity.Authority(ctx, q, row.CreatorKind, row.CreatorID, row.OrganizationID)
	if err != nil {
		return op.Actor{}, nil, err
	}
	_, err = s.Agents.Find(ctx, q, creator, row.AgentID)
	if fault.Is(err, fault.NotFound) || !creator.Can(op.AgentsRun) {
		return op.Actor{}, nil, fault.New(fault.Forbidden, "routine.runner_lost_access")
	}
	if err != nil {
		return op.Actor{}, nil, err
	}
	if !isWatch(row) {
		return creator, nil, nil
	}
	account, err := s.Connections.Account(ctx, q, creator, *row.ConnectionID)
	switch {
	case fault.Is(err, fault.NotFound):
		return op.Actor{}, nil, fault.New(fault.Conflict, "routine.account_deleted")
	case err != nil:
		return op.Actor{}, nil, err
	case account.Generation != row.ConsentedGeneration:
		return op.Actor{}, nil, errNewSignIn
	}
	return creator, account, nil
}

// authorityKey is the same for routines that must all get the same answer from checkAuthority.
type authorityKey struct {
	creator uuid.UUID
	agent   uuid.UUID
	// watch is set for a watch, since each watch has a consent of its own.
	watch uuid.UUID
}

// disableAllUnauthorized disables an organization's routines that can no longer run, so that people hear of it before
// the next firing. Safety does not depend on this, since each firing checks again.
func (s *Service) disableAllUnauthorized(ctx context.Context, organization uuid.UUID) (struct{}, error) {
	rows, err := s.DB.LiveRoutines(ctx, organization)
	if err != nil {
		return struct{}{}, fmt.Errorf("list the organization's routines: %w", err)
	}
	authorized := map[authorityKey]bool{}
	for _, row := range rows {
		key := authorityKey{creator: row.CreatorID, agent: row.AgentID}
		if isWatch(&row) {
			key.watch = row.ID
		}
		if authorized[key] {
			continue
		}
		if _, _, err := s.checkAuthority(ctx, s.DB.Queries, &row); err == nil {
			authorized[key] = true
			continue
		}
		if err := s.disableIfUnauthorized(ctx, row.ID); err != nil {
			return struct{}{}, err
		}
	}
	return struct{}{}, nil
}

// disableIfUnauthorized checks a routine's authority again under the routine's lock, and disables it if that is lost.
func (s *Service) disableIfUnauthorized(ctx context.Context, id uuid.UUID) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockRoutine(ctx, id)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("lock the routine: %w", err)
		}
		if !isLive(&row) {
			return nil
		}
		_, _, err = s.checkAuthority(ctx, tx.Queries, &row)
		if refusal, refused := errors.AsType[*fault.Error](err); refused {
			return s.disable(ctx, tx, &row, refusal)
		}
		return err
	})
}

// disable stops a routine that has lost its authority, and notifies its member. For a routine that is not a watch, it
// also notifies the administrators, who may take the routine over.
func (s *Service) disable(ctx context.Context, tx *store.Tx, row *db.Routine, cause *fault.Error) error {
	row.Status = Disabled
	if cause == errNewSignIn {
		row.Status = AwaitingConsent
	}
	row.Error = cause.Message
	row.Revision++

	notice := newNotice(notify.RoutineDisabled, row, pathOf(row))
	notice.Title = i18n.New("routine.stopped_title", "Name", row.Name)
	notice.Body = i18n.New("routine.ran_as", "Name", row.Creator, "Cause", cause.Message)
	if !isWatch(row) {
		notice.Roles = identity.Administrators()
	}
	if err := s.Notices.Send(ctx, tx, notice); err != nil {
		return err
	}
	return reschedule(ctx, tx, row)
}
