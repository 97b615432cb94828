package call

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
)

// callPlatform runs one of Sluice's own tools for an agent that binds the platform.
func (s *Service) callPlatform(
	ctx context.Context, from sender, route *agent.Route, arguments json.RawMessage,
) outcome {
	actor, err := delegate(ctx, s.db.Queries, from, route)
	if err != nil {
		_, refused := errors.AsType[*fault.Error](err)
		return outcome{status: Failed, cause: i18n.New("call.membership_unconfirmed"), notRun: true, retryable: !refused}
	}
	actor.CallerID = from.id
	result := s.platform.Call(ctx, actor, route.Tool.Name, arguments)
	return outcomeOf(route, result, nil)
}

// delegate returns the actor as which an agent uses the platform's tools. It has the authority that the caller's
// credential has now.
func delegate(ctx context.Context, q *db.Queries, from sender, route *agent.Route) (op.Actor, error) {
	actor, err := identity.DelegateAuthority(ctx, q, from.kind, from.id, from.organization)
	if err != nil {
		return op.Actor{}, err
	}
	actor.Label = i18n.New("call.through_agent", "Caller", from.label, "Agent", route.AgentName)
	actor.Via = route.AgentID
	return actor, nil
}

// pinArguments makes the arguments of a platform tool name the very draft that an approver will be shown, and returns a
// sentence about that draft. It refuses once the draft has changed. It also refuses a call that its caller has no
// permission for, so that nobody is asked to approve it. The arguments for any other server are returned as they are.
func (s *Service) pinArguments(
	ctx context.Context, q *db.Queries, from sender, route *agent.Route, arguments json.RawMessage,
) (json.RawMessage, i18n.Message, error) {
	if route.Account.Side != connection.Platform {
		return arguments, i18n.Message{}, nil
	}
	actor, err := delegate(ctx, q, from, route)
	if err != nil {
		return nil, i18n.Message{}, err
	}
	endpoint := s.platform.Endpoint(route.Tool.Name)
	if len(endpoint.Needs) > 0 && !slices.ContainsFunc(endpoint.Needs, actor.Can) {
		return nil, i18n.Message{}, op.Lacks(endpoint.Needs...)
	}
	if !endpoint.Tool.PinsDraft {
		return arguments, i18n.Message{}, nil
	}
	return s.agents.PinDraft(ctx, q, actor, arguments)
}
