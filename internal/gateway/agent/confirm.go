package agent

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/connection"
)

// The refusals of Confirm that are permanent.
var (
	WasDeleted           = i18n.New("agent.was_deleted")
	ConnectionWasDeleted = i18n.New("agent.connection_was_deleted")
)

// conflict refuses a call because of something that has changed since the call was made.
func conflict(change i18n.Message) error { return fault.NewFrom(fault.Conflict, change) }

// Confirm checks that an agent still serves a server's tool to a caller. It reads through q, and uses no cache. If the
// tool is no longer served, the refusal says what changed. The name is the server's name in the agent, from which its
// prefix was made.
func (s *Service) Confirm(
	ctx context.Context, q *db.Queries, caller op.Actor, agentID, connectionID uuid.UUID, name, serverTool string,
) (*Route, error) {
	agent, err := s.read(ctx, q, agentKey{caller.OrganizationID, agentID})
	if fault.Is(err, fault.NotFound) {
		return nil, conflict(WasDeleted)
	}
	if err != nil {
		return nil, err
	}
	mayRun := caller.Can(op.AgentsRun) && caller.Reaches(agentID) && agent.isVisibleTo(caller)
	if !mayRun {
		return nil, conflict(i18n.New("agent.caller_lost_access"))
	}

	account, err := s.accountFor(ctx, q, caller, connectionID)
	if fault.Is(err, fault.NotFound) {
		return nil, conflict(ConnectionWasDeleted)
	}
	if err != nil {
		return nil, err
	}
	spec := agent.Published
	if !agent.servesPublishedTo(caller.PinnedAgent) {
		pinned, watched, err := s.pinnedSpec(ctx, q, caller)
		if err != nil {
			return nil, err
		}
		spec = pinned
		if watched != nil && watched.ID == account.ID {
			account = watched
		}
	}

	target := bindingTarget{connection: connectionID}
	if account.Side == connection.Personal {
		target = bindingTarget{service: account.Service}
	}
	binding, isBound := spec.findBinding(target)
	if account.Enabled && !isBound {
		return nil, conflict(i18n.New("agent.connection_unbound"))
	}
	srv := &server{binding: binding, account: account, name: name}
	if binding.prefixed() {
		srv.prefix = toolname.Prefix(name)
	}
	srv.prepare()
	tool, refusal := srv.allowedTool(serverTool)
	if !refusal.IsZero() {
		return nil, conflict(refusal)
	}
	route := srv.route(srv.source(agentID, spec), tool)
	route.DraftChanged = agent.draftChangedSince(caller.PinnedAgent)
	return route, nil
}

// allowedTool finds a tool that the account and its binding still allow, or says why there is no such tool.
func (srv *server) allowedTool(serverTool string) (tool mcp.Tool, refusal i18n.Message) {
	account := srv.account
	switch {
	case !account.Enabled:
		return tool, i18n.New("agent.connection_switched_off")
	case account.Offer == nil:
		return tool, i18n.New("agent.connection_url_changed")
	case !account.Allowed.Matcher()(serverTool), !srv.binding.AllowedTools.Matcher()(serverTool):
		return tool, i18n.New("agent.tool_disallowed")
	case account.Pending(serverTool) == connection.BlockChanged:
		return tool, i18n.New("agent.tool_changed")
	}
	tool, found := account.Tool(serverTool)
	if !found {
		return tool, i18n.New("agent.tool_withdrawn")
	}
	return tool, i18n.Message{}
}

// accountFor reads the account behind a connection for a caller. The id may be that of the platform's account.
func (s *Service) accountFor(
	ctx context.Context, q *db.Queries, caller op.Actor, id uuid.UUID,
) (*connection.Account, error) {
	if id != s.platform().ID {
		return s.connections.Account(ctx, q, caller, id)
	}
	if !caller.Can(op.AccountsUse) {
		return nil, fault.New(fault.Conflict, "agent.caller_no_person")
	}
	return s.platform(), nil
}
