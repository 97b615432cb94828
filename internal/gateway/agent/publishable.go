package agent

import (
	"cmp"
	"context"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/model"
)

// checkPublishable names everything that keeps an actor from publishing a spec over the published one.
func (s *Service) checkPublishable(ctx context.Context, q *db.Queries, actor op.Actor, spec, published *Spec) error {
	if actor.MayBeAnAgent() && spec.loosens(published) {
		return fault.NewFrom(fault.Forbidden, i18n.Verbatim("An MCP client, or whatever holds agents:run, cannot publish or test a version that lets more writes pass "+
			"without approval, or that drops rules or approvers. That takes a person, or a key that cannot run agents."))
	}
	accounts, err := s.connections.SharedAccounts(ctx, q, actor.OrganizationID, spec.connectionIDs()...)
	if err != nil {
		return err
	}
	var problems fault.Fields
	if spec.ModelID != nil {
		if m, err := q.Model(ctx, actor.OrganizationID, *spec.ModelID); store.NoRows(err) {
			problems.Add("spec.model_id", "agent.no_such_model")
		} else if err != nil {
			return err
		} else if m.Kind != model.Chat {
			problems.Add("spec.model_id", "agent.embedding_model")
		}
	}
	if err := spec.checkMaterials(ctx, q, actor, &published.Materials, &problems); err != nil {
		return err
	}
	prefixes := map[string]bool{}
	for _, b := range spec.MCPServers {
		if account := accounts[b.ConnectionID]; account != nil && b.prefixed() {
			prefixes[account.Name] = true
		}
	}
	seen, unprefixed := map[bindingTarget]bool{}, 0
	for i, b := range spec.MCPServers {
		switch b.Account {
		case connection.Shared:
			if problem := checkSharedBinding(b, accounts[b.ConnectionID], actor, published, seen[b.target()]); !problem.IsZero() {
				problems.AddFrom(bindingField(i, "connection_id"), problem)
			}
		case connection.Platform:
			if seen[b.target()] {
				problems.Add(bindingField(i, "account"), "agent.platform_bound_twice")
			} else if prefixes[string(connection.Platform)] && b.prefixed() {
				problems.Add(bindingField(i, "account"), "agent.platform_prefix_taken")
			}
		default:
			field, prefix := bindingField(i, "catalog_key"), catalog.Prefix(b.CatalogKey)
			switch _, err := s.catalog.Lookup(ctx, q, actor.OrganizationID, b.CatalogKey); {
			case fault.Is(err, fault.NotFound):
				problems.Add(field, "agent.no_such_service")
			case err != nil:
				return err
			case seen[b.target()]:
				problems.Add(field, "agent.service_bound_twice", "Service", b.CatalogKey)
			case prefixes[prefix] && b.prefixed():
				problems.Add(field, "agent.prefix_taken", "Name", prefix)
			}
			prefixes[prefix] = prefixes[prefix] || b.prefixed()
		}
		seen[b.target()] = true
		b.Rules.Check(bindingField(i, "rules"), &problems)
		panels := b.panels(cmp.Or(accounts[b.ConnectionID], &connection.Account{}).Approvers)
		if err := identity.CheckApprovers(ctx, q, actor.OrganizationID, b.Approvers, panels, b.Account != connection.Shared, bindingField(i, "approvers"), &problems); err != nil {
			return err
		}
		if b.Approval == HoldAll && (b.Resources || b.Prompts) {
			problems.Add(bindingField(i, "approval"), "agent.reads_cannot_wait")
		}
		if !b.prefixed() {
			if unprefixed++; unprefixed > 1 {
				problems.Add(bindingField(i, "prefix"), "agent.two_without_prefix")
			}
		}
	}
	return problems.Err()
}

// checkSharedBinding lets a connection that is not shared with the actor stay bound, but give no more than it does.
func checkSharedBinding(b Binding, account *connection.Account, actor op.Actor, published *Spec, repeated bool) (problem i18n.Message) {
	_, wasBound := published.findBinding(b.target())
	switch {
	case account == nil, !account.OpenTo(actor) && !wasBound:
		return i18n.New("agent.connection_gone")
	case repeated:
		return i18n.New("agent.connection_bound_twice", "Name", account.Name)
	case !account.OpenTo(actor) && !published.grants(b):
		return i18n.New("agent.connection_not_shared", "Name", account.Name)
	}
	return i18n.Message{}
}
