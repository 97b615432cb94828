package routine

import (
	"context"
	"errors"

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

var errNewSignIn = fault.New(fault.Conflict, "routine.new_sign_in")

// checkAuthority reads whom a routine runs as, and a watch's account. It refuses, with the reason, once either is lost.
func (s *Service) checkAuthority(ctx context.Context, q *db.Queries, row *db.Routine) (creator op.Actor, account *connection.Account, err error) {
	if creator, err = identity.Authority(ctx, q, row.CreatorKind, row.CreatorID, row.OrganizationID); err != nil {
		return creator, nil, err
	}
	if _, err = s.Agents.Find(ctx, q, creator, row.AgentID); fault.Is(err, fault.NotFound) || !creator.Can(op.AgentsRun) {
		return creator, nil, fault.New(fault.Forbidden, "routine.runner_lost_access")
	} else if err != nil || !isWatch(row) {
		return creator, nil, err
	}
	switch account, err = s.Connections.Account(ctx, q, creator, *row.ConnectionID); {
	case fault.Is(err, fault.NotFound):
		err = fault.New(fault.Conflict, "routine.account_deleted")
	case err == nil && account.Generation != row.ConsentedGeneration:
		err = errNewSignIn
	}
	return creator, account, err
}

// disableAllUnauthorized disables an organization's routines that could not run any more, so that people hear of it before the next
// firing. Safety does not rest on it: each firing checks again.
func (s *Service) disableAllUnauthorized(ctx context.Context, organization uuid.UUID) (struct{}, error) {
	rows, err := s.DB.LiveRoutines(ctx, organization)
	// Routines of one creator over one agent and account stand or fall together.
	sound := map[[3]uuid.UUID]bool{}
	for _, row := range rows {
		footing := [3]uuid.UUID{row.CreatorID, row.AgentID}
		if isWatch(&row) {
			footing[2] = row.ID
		}
		if sound[footing] {
			continue
		}
		if _, _, err := s.checkAuthority(ctx, s.DB.Queries, &row); err == nil {
			sound[footing] = true
		} else if err := s.disableIfUnauthorized(ctx, row.ID); err != nil {
			return struct{}{}, err
		}
	}
	return struct{}{}, err
}

func (s *Service) disableIfUnauthorized(ctx context.Context, id uuid.UUID) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockRoutine(ctx, id)
		if status := row.Status; err == nil && (status == Active || status == Paused) {
			_, _, err = s.checkAuthority(ctx, tx.Queries, &row)
		}
		if loss, lost := errors.AsType[*fault.Error](err); lost {
			return s.disable(ctx, tx, &row, loss)
		} else if store.NoRows(err) {
			return nil
		}
		return err
	})
}

// disable tells the routine's member, and for one that is no watch the administrators, who may take it over.
func (s *Service) disable(ctx context.Context, tx *store.Tx, row *db.Routine, loss *fault.Error) error {
	row.Status, row.Error, row.Revision = Disabled, loss.Message, row.Revision+1
	if loss == errNewSignIn {
		row.Status = AwaitingConsent
	}
	n := noticeOf(notify.RoutineDisabled, row, pathOf(row))
	n.Title = i18n.New("routine.stopped_title", "Name", row.Name)
	n.Body = i18n.New("routine.ran_as", "Name", row.Creator, "Cause", loss.Message)
	if !isWatch(row) {
		n.Roles = identity.Administrators()
	}
	if err := s.Notices.Send(ctx, tx, n); err != nil {
		return err
	}
	return reschedule(ctx, tx, row)
}
