package agent

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/connection"
)

// AgentlessRoute is Confirm for a caller that uses a tool of the organization without an agent. The route has no
// AgentName.
//
// The connection's own rules and approvers apply. Its prices do not, since such a caller does its own charging.
func (s *Service) AgentlessRoute(
	ctx context.Context, q *db.Queries, caller op.Actor, connectionID uuid.UUID, serverTool string,
) (*Route, error) {
	accounts, err := s.connections.SharedAccounts(ctx, q, caller.OrganizationID, connectionID)
	if err != nil {
		return nil, err
	}
	account := accounts[connectionID]
	if account == nil {
		return nil, conflict(ConnectionWasDeleted)
	}
	binding := Binding{Account: connection.Shared, Approval: HoldNone}
	srv := &server{binding: binding, account: account, name: account.Name}
	srv.prepare()
	tool, refusal := srv.allowedTool(account.ToolNames.Own(serverTool))
	if !refusal.IsZero() {
		return nil, conflict(refusal)
	}
	// The account was read just above and is in no cache, so it is safe to change.
	account.Prices = nil
	route := srv.route(&Source{Account: account, Name: account.Name}, tool)
	route.Name = toolname.Prefix(account.Name) + tool.Name
	return route, nil
}
