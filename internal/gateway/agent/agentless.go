package agent

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/connection"
)

// AgentlessRoute is Confirm for a caller that reaches a tool of the organization's through no agent, as a research job
// does. The connection's own rules and approvers hold. Its prices do not, since that caller does its own charging.
func (s *Service) AgentlessRoute(ctx context.Context, q *db.Queries, caller op.Actor, connectionID uuid.UUID, serverTool string) (*Route, error) {
	accounts, err := s.connections.SharedAccounts(ctx, q, caller.OrganizationID, connectionID)
	if err != nil {
		return nil, err
	}
	account := accounts[connectionID]
	if account == nil {
		return nil, fault.NewFrom(fault.Conflict, ConnectionWasDeleted)
	}
	srv := &server{binding: Binding{Account: connection.Shared, Approval: HoldNone}, account: account, name: account.Name}
	srv.prepare()
	tool, whyNot := srv.allowedTool(account.ToolNames.Own(serverTool))
	if !whyNot.IsZero() {
		return nil, fault.NewFrom(fault.Conflict, whyNot)
	}
	// It was read just now, so nothing else has it.
	account.Prices = nil
	route := srv.route(&Source{AgentName: "Research", Account: account, Name: account.Name}, tool)
	route.Name = toolname.Prefix(account.Name) + tool.Name
	return route, nil
}
