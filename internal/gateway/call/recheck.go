package call

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

func changedError(what i18n.Message) error { return fault.NewFrom(fault.Conflict, what) }

// confirmRoute refuses, with the reason, a call whose caller no longer reaches that tool through that account.
func (s *Service) confirmRoute(ctx context.Context, q *db.Queries, row *db.Call) (*agent.Route, op.Actor, error) {
	caller, err := identity.Authority(ctx, q, row.CallerKind, row.CallerID, row.OrganizationID)
	if fault.Is(err, fault.Unauthenticated) {
		return nil, caller, changedError(callerGone)
	} else if err != nil {
		return nil, caller, err
	}
	account, err := q.CallAccount(ctx, row.ID)
	if err != nil {
		return nil, caller, err
	}
	var route *agent.Route
	if isAgentless(row) {
		route, err = s.agents.AgentlessRoute(ctx, q, caller, row.ConnectionID, row.ServerTool)
	} else {
		route, err = s.agents.Confirm(ctx, q, caller, row.AgentID, row.ConnectionID, account.AccountName, row.ServerTool)
	}
	if err == nil && route.Account.Generation != row.ConnectionGeneration {
		err = changedError(accountChanged)
	}
	return route, caller, err
}

// recheck also refuses a call that is no longer what was accepted and shown, or that would not be cleared now.
func (s *Service) recheck(ctx context.Context, q *db.Queries, row *db.Call) (*agent.Route, error) {
	route, caller, err := s.confirmRoute(ctx, q, row)
	if err != nil {
		return nil, err
	}
	switch definition, err := fingerprint(route.Tool); {
	case err != nil:
		return nil, err
	case !bytes.Equal(definition, row.DefinitionHash):
		return nil, changedError(i18n.New("call.tool_changed"))
	case wasHeld(row) && route.DraftChanged:
		return nil, changedError(i18n.New("call.draft_changed"))
	case wasHeld(row) && !slices.EqualFunc(route.Panels(), panelsOf(row), policy.Approvers.Equal):
		return nil, changedError(i18n.New("call.approvers_changed"))
	case row.Repeatable && row.Repeats > 0 && !route.SafeToRepeat():
		return nil, changedError(i18n.New("call.no_longer_repeatable"))
	}
	var arguments json.RawMessage
	if route.HasRules() {
		if arguments, err = s.loadArguments(ctx, q, row); err != nil {
			return nil, err
		}
	}
	switch ruling, err := judge(ctx, q, caller, route, arguments); {
	case err != nil:
		return nil, err
	case ruling.Verdict == policy.Deny:
		return nil, changedError(ruling.Reason)
	case ruling.Verdict == policy.Hold && !wasHeld(row):
		return nil, changedError(i18n.New("call.now_needs_approval"))
	}
	return route, nil
}

func (s *Service) loadArguments(ctx context.Context, q *db.Queries, row *db.Call) (json.RawMessage, error) {
	sealed, err := q.CallArguments(ctx, row.ID)
	if err != nil {
		return nil, err
	}
	arguments, err := s.unseal(row, argumentsField, sealed)
	if err != nil {
		s.log.ErrorContext(ctx, "a call's arguments cannot be read", "error", err)
		return nil, changedError(i18n.New("call.arguments_unreadable"))
	}
	return arguments, nil
}
