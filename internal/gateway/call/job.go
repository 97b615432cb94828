package call

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

func byJob(row *db.Call) bool { return op.ActorKind(row.CallerKind) == op.Job }

// StartForJob is Start for a research job. Its call is always durable, and wakes the job when it ends.
func (s *Service) StartForJob(ctx context.Context, job op.Actor, key string, connectionID uuid.UUID, tool string, arguments json.RawMessage) (Call, error) {
	route, err := s.agents.ResearchRoute(ctx, s.db.Queries, job, connectionID, tool)
	if err != nil {
		return Call{}, err
	}
	// A server that is away is the call's to wait for. One that answers may have changed the tool.
	if _, err := s.connections.Probe(ctx, route.Account); err != nil {
		return Call{}, err
	}
	if route, err = s.agents.ResearchRoute(ctx, s.db.Queries, job, connectionID, tool); err != nil {
		return Call{}, err
	}
	r := Request{Actor: job, Tool: route.Name, Arguments: arguments, IdempotencyKey: key}
	if err := s.rule(ctx, &r, route); err != nil {
		return Call{}, err
	}
	row, _, err := s.accept(ctx, &r, route)
	return s.showToJob(ctx, row, err)
}

// refuseEndedJob runs under the lock that WithdrawOfJob takes, so a job that ends either finds its call or gets none.
func refuseEndedJob(ctx context.Context, tx *store.Tx, caller op.Actor) error {
	if caller.Kind != op.Job {
		return nil
	}
	_, err := identity.Authority(ctx, tx.Queries, op.Job, caller.ID, caller.OrganizationID)
	return err
}

// showToJob is showAgain with the result, which only the job itself may read.
func (s *Service) showToJob(ctx context.Context, row db.Call, err error) (Call, error) {
	if err != nil {
		return Call{}, err
	}
	now, err := s.current(ctx, row.ID)
	if err != nil {
		return Call{}, err
	}
	return s.showWhole(ctx, now.Call)
}

// OfJob reads the call that a job has made under a key. Where there is none, store.NoRows holds for its error.
func (s *Service) OfJob(ctx context.Context, job op.Actor, key string) (Call, error) {
	row, err := s.db.CallByKey(ctx, job.OrganizationID, job.ID, key)
	return s.showToJob(ctx, row, err)
}

// Doubted reads the call that WithdrawOfJob named.
func (s *Service) Doubted(ctx context.Context, id uuid.UUID) (Call, error) {
	return s.showToJob(ctx, db.Call{ID: id}, nil)
}

// WithdrawOfJob cancels the call that a job has made under a key, in the transaction that ends the job. If that has been
// sent and is not known to have failed, it returns its id, and whether its answer is on record.
func (s *Service) WithdrawOfJob(ctx context.Context, tx *store.Tx, organization, job uuid.UUID, key string) (sent *uuid.UUID, answered bool, _ error) {
	// A call that is being accepted is either seen here, or finds the job ended.
	if err := tx.Lock(ctx, "calls of "+job.String()); err != nil {
		return nil, false, err
	}
	withdrawn, err := tx.EndUnsentCallsOf(ctx, "Its search ended."+didNotRun, job)
	if err == nil {
		err = tx.WakeAll(ctx, flow.Call, withdrawn...)
	}
	if err != nil {
		return nil, false, err
	}
	row, err := tx.CallByKey(ctx, organization, job, key)
	switch status := Status(row.Status); {
	case store.NoRows(err):
		return nil, false, nil
	case status == Running, status == OutcomeUnknown, row.SettledBy != nil:
		return &row.ID, false, nil
	case status == Succeeded:
		return &row.ID, true, nil
	}
	return nil, false, err
}
