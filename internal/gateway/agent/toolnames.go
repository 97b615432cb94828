package agent

import (
	"context"
	"slices"

	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

// namesTools reports whether any of the binding's settings can hold a tool's name.
func (b Binding) namesTools() bool {
	return len(b.AllowedTools)+len(b.VisibleTools)+len(b.WrittenRules()) > 0
}

// visibleAccounts reads the account behind each binding of a spec, where the actor may see that account. For a personal
// binding, this is the actor's own main account on the service.
func (s *Service) visibleAccounts(
	ctx context.Context, actor op.Actor, spec *Spec,
) (map[bindingTarget]*connection.Account, error) {
	// The empty target is the platform's.
	visible := map[bindingTarget]*connection.Account{{}: s.platform()}
	shared, err := s.connections.SharedAccounts(ctx, s.db.Queries, actor.OrganizationID, spec.connectionIDs()...)
	if err != nil {
		return nil, err
	}
	for id, account := range shared {
		if account.OpenTo(actor) {
			visible[bindingTarget{connection: id}] = account
		}
	}
	if !actor.Can(op.AccountsUse) || len(spec.Services()) == 0 {
		return visible, nil
	}
	own, err := s.connections.PersonalAccounts(ctx, s.db.Queries, actor.OrganizationID, actor.UserID, spec.Services())
	if err != nil {
		return nil, err
	}
	for service, accounts := range own {
		visible[bindingTarget{service: service}] = accounts[0]
	}
	return visible, nil
}

// withUnknownTools adds to an agent the names in its draft that fit no tool, if the actor may edit agents.
func (s *Service) withUnknownTools(ctx context.Context, actor op.Actor, agent Agent) (Agent, error) {
	if !actor.Can(op.AgentsEdit) || !slices.ContainsFunc(agent.Draft.MCPServers, Binding.namesTools) {
		return agent, nil
	}
	accounts, err := s.visibleAccounts(ctx, actor, &agent.Draft)
	if err != nil {
		return Agent{}, err
	}
	for i, binding := range agent.Draft.MCPServers {
		account := accounts[binding.target()]
		if account == nil {
			continue
		}
		tools := account.ToolNames
		agent.UnknownTools = slices.Concat(
			agent.UnknownTools,
			tools.Unknown(bindingField(i, "allowed_tools"), binding.AllowedTools),
			tools.Unknown(bindingField(i, "visible_tools"), binding.VisibleTools),
			binding.Rules.UnknownTools(bindingField(i, "rules"), tools),
		)
	}
	return agent, nil
}
