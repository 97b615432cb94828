package call

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// AgentlessRequest asks for a tool of one of the organization's connections, through no agent. It is for work that
// Sluice does itself. Such a call is always durable. Only the functions in this file show its result, since the code
// that made the call decides how much of the result the member may see.
type AgentlessRequest struct {
	Actor op.Actor
	// Label stands in the place of the agent's name, on approval cards and in logs.
	Label        string
	ConnectionID uuid.UUID
	// Tool is the server's own name for the tool.
	Tool           string
	Arguments      json.RawMessage
	IdempotencyKey string
	// WakeWorkflow is as in [Request].
	WakeWorkflow string
}

func isAgentless(row *db.Call) bool { return row.AgentID == uuid.Nil }

// StartAgentless is Start for a call through no agent.
func (s *Service) StartAgentless(ctx context.Context, in AgentlessRequest) (Call, error) {
	route, err := s.agents.AgentlessRoute(ctx, s.db.Queries, in.Actor, in.ConnectionID, in.Tool)
	if err != nil {
		return Call{}, err
	}
	// A server that is down is no reason to refuse, since the call will wait for it.
	if _, err := s.connections.Probe(ctx, route.Account); err != nil {
		return Call{}, err
	}
	// The probe may have found that the tool changed, so the route is read again.
	route, err = s.agents.AgentlessRoute(ctx, s.db.Queries, in.Actor, in.ConnectionID, in.Tool)
	if err != nil {
		return Call{}, err
	}
	route.AgentName = in.Label
	r := Request{
		Actor:          in.Actor,
		Tool:           route.Name,
		Arguments:      in.Arguments,
		IdempotencyKey: in.IdempotencyKey,
		WakeWorkflow:   in.WakeWorkflow,
	}
	if err := r.assignID(route); err != nil {
		return Call{}, err
	}
	if err := s.applyPolicy(ctx, &r, route); err != nil {
		return Call{}, err
	}
	row, _, err := s.accept(ctx, &r, route)
	if err != nil {
		return Call{}, err
	}
	return s.ReadWithResult(ctx, row.ID)
}

// refuseEndedCaller refuses an agentless call whose caller, such as a research job, has ended. It runs under the lock
// that WithdrawByKey takes, so a caller that ends either finds its call there, or never gets one.
func refuseEndedCaller(ctx context.Context, tx *store.Tx, r *Request) error {
	if r.AgentID != uuid.Nil {
		return nil
	}
	_, err := identity.Authority(ctx, tx.Queries, r.Actor.Kind, r.Actor.ID, r.Actor.OrganizationID)
	return err
}

// ReadWithResult reads a call as it stands now. It checks no permission, so the id must be of the reader's own call.
func (s *Service) ReadWithResult(ctx context.Context, id uuid.UUID) (Call, error) {
	current, err := s.readCurrent(ctx, id)
	if err != nil {
		return Call{}, err
	}
	return s.showWithResult(ctx, current.Call)
}

// ReadByKey reads the call that a caller made under an idempotency key. If there is none, [store.NoRows] is true of the
// error.
func (s *Service) ReadByKey(ctx context.Context, caller op.Actor, key string) (Call, error) {
	row, err := s.db.CallByKey(ctx, caller.OrganizationID, caller.ID, key)
	if err != nil {
		return Call{}, fmt.Errorf("look up an idempotency key: %w", err)
	}
	return s.ReadWithResult(ctx, row.ID)
}

// WithdrawByKey is WithdrawAll for the transaction that ends a caller. If the call under the key has been sent and is
// not known to have failed, it returns that call's id, and whether the call's answer is on record.
func (s *Service) WithdrawByKey(
	ctx context.Context, tx *store.Tx, organization, callerID uuid.UUID, key string, reason i18n.Message,
) (sent *uuid.UUID, answered bool, err error) {
	// A call that is being accepted is either seen here, or finds that its caller has ended.
	if err := lockCaller(ctx, tx, callerID); err != nil {
		return nil, false, err
	}
	if err := s.WithdrawAll(ctx, tx, callerID, reason); err != nil {
		return nil, false, err
	}
	row, err := tx.CallByKey(ctx, organization, callerID, key)
	if store.NoRows(err) {
		return nil, false, nil
	}
	if err != nil {
		return nil, false, fmt.Errorf("look up an idempotency key: %w", err)
	}
	switch {
	case row.Status == Running, row.Status == OutcomeUnknown, row.SettledBy != nil:
		return &row.ID, false, nil
	case row.Status == Succeeded:
		return &row.ID, true, nil
	}
	return nil, false, nil
}
