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

// visibleAccounts reads, for each binding, the account behind it if the actor may see that. For a personal binding it is
// the actor's own main account.
func (s *Service) visibleAccounts(ctx context.Context, actor op.Actor, spec *Spec) (map[bindingTarget]*connection.Account, error) {
	inSight := map[bindingTarget]*connection.Account{{}: s.platform()}
	shared, err := s.connections.SharedAccounts(ctx, s.db.Queries, actor.OrganizationID, spec.connectionIDs()...)
	if err != nil {
		return nil, err
	}
	for id, account := range shared {
		if account.OpenTo(actor) {
			inSight[bindingTarget{connection: id}] = account
		}
	}
	if !actor.Can(op.AccountsUse) || len(spec.Services()) == 0 {
		return inSight, nil
	}
	own, err := s.connections.PersonalAccounts(ctx, s.db.Queries, actor.OrganizationID, actor.UserID, spec.Services())
	for service, accounts := range own {
		inSight[bindingTarget{service: service}] = accounts[0]
	}
	return inSight, err
}

// withUnknownTools tells whoever edits an agent which names in its draft fit no tool.
func (s *Service) withUnknownTools(ctx context.Context, actor op.Actor, a Agent) (Agent, error) {
	if !actor.Can(op.AgentsEdit) || !slices.ContainsFunc(a.Draft.MCPServers, Binding.namesTools) {
		return a, nil
	}
	inSight, err := s.visibleAccounts(ctx, actor, &a.Draft)
	if err != nil {
		return a, err
	}
	for i, b := range a.Draft.MCPServers {
		account := inSight[b.target()]
		if account == nil {
			continue
		}
		tools := account.ToolNames
		a.UnknownTools = slices.Concat(
			a.UnknownTools,
			tools.Unknown(bindingField(i, "allowed_tools"), b.AllowedTools),
			tools.Unknown(bindingField(i, "visible_tools"), b.VisibleTools),
			b.Rules.UnknownTools(bindingField(i, "rules"), tools),
		)
	}
	return a, nil
}
