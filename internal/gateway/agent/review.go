package agent

import (
	"cmp"
	"context"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/model"
)

// review names everything that keeps an actor from publishing a spec over the published one.
func (s *Service) review(ctx context.Context, q *db.Queries, actor op.Actor, spec, published *Spec) error {
	if actor.MayBeAnAgent() && spec.loosens(published) {
		return fault.New(fault.Forbidden, "An MCP client, or whatever holds agents:run, cannot publish or test a version that lets more writes pass "+
			"without approval, or that drops rules or approvers. That takes a person, or a key that cannot run agents.")
	}
	accounts, err := s.connections.SharedAccounts(ctx, q, actor.OrganizationID, spec.connectionIDs()...)
	if err != nil {
		return err
	}
	var problems fault.Fields
	if spec.ModelID != nil {
		if m, err := q.Model(ctx, actor.OrganizationID, *spec.ModelID); store.NoRows(err) {
			problems.Add("spec.model_id", "There is no such model.")
		} else if err != nil {
			return err
		} else if m.Kind != model.Chat {
			problems.Add("spec.model_id", "This is an embedding model, which cannot run an agent.")
		}
	}
	if err := spec.reviewMaterials(ctx, q, actor, &published.Materials, &problems); err != nil {
		return err
	}
	prefixes := map[string]bool{}
	for _, b := range spec.MCPServers {
		if account := accounts[b.ConnectionID]; account != nil && b.prefixed() {
			prefixes[account.Name] = true
		}
	}
	seen, unprefixed := map[bound]bool{}, 0
	for i, b := range spec.MCPServers {
		switch b.Account {
		case connection.Shared:
			if problem := reviewShared(b, accounts[b.ConnectionID], actor, published, seen[b.names()]); problem != "" {
				problems.Add(bindingField(i, "connection_id"), "%s", problem)
			}
		case connection.Platform:
			if seen[b.names()] {
				problems.Add(bindingField(i, "account"), "The platform is bound twice.")
			} else if prefixes[string(connection.Platform)] && b.prefixed() {
				problems.Add(bindingField(i, "account"), "The agent has another binding named platform, so two servers would share a prefix. Rename that connection.")
			}
		default:
			field, prefix := bindingField(i, "catalog_key"), catalog.Prefix(b.CatalogKey)
			switch _, err := s.catalog.Lookup(ctx, q, actor.OrganizationID, b.CatalogKey); {
			case fault.Is(err, fault.NotFound):
				problems.Add(field, "The catalog has no such service, so nobody could connect an account on it.")
			case err != nil:
				return err
			case seen[b.names()]:
				problems.Add(field, "Each person's own %s is bound twice.", b.CatalogKey)
			case prefixes[prefix] && b.prefixed():
				problems.Add(field, "The agent has another binding named %s, so two servers would share a prefix. Rename that connection, or bind only one.", prefix)
			}
			prefixes[prefix] = prefixes[prefix] || b.prefixed()
		}
		seen[b.names()] = true
		b.Rules.Check(bindingField(i, "rules"), &problems)
		panels := b.panels(cmp.Or(accounts[b.ConnectionID], &connection.Account{}).Approvers)
		if err := identity.CheckApprovers(ctx, q, actor.OrganizationID, b.Approvers, panels, b.Account != connection.Shared, bindingField(i, "approvers"), &problems); err != nil {
			return err
		}
		if b.Approval == HoldAll && (b.Resources || b.Prompts) {
			problems.Add(bindingField(i, "approval"), "Reading a resource or a prompt cannot wait for approval. Hold only writes, or switch those off.")
		}
		if !b.prefixed() {
			if unprefixed++; unprefixed > 1 {
				problems.Add(bindingField(i, "prefix"), "Only one binding may go without a prefix.")
			}
		}
	}
	return problems.Err()
}

// reviewShared lets a connection that is not shared with the actor stay bound, but give no more than it does.
func reviewShared(b Binding, account *connection.Account, actor op.Actor, published *Spec, repeated bool) (problem string) {
	_, wasBound := published.binding(b.names())
	switch {
	case account == nil, !account.OpenTo(actor) && !wasBound:
		return "There is no such connection. It may have been deleted."
	case repeated:
		return "The connection " + account.Name + " is bound twice."
	case !account.OpenTo(actor) && !published.grants(b):
		return "The connection " + account.Name + " is not shared with you, so you cannot allow more of its tools or hold fewer of its calls."
	}
	return ""
}
