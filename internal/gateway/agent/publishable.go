package agent

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"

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

// checkPublishable reports everything that keeps an actor from publishing a spec in place of the published spec.
func (s *Service) checkPublishable(ctx context.Context, q *db.Queries, actor op.Actor, spec, published *Spec) error {
	if actor.MayBeAnAgent() && spec.loosens(published) {
		return fault.NewFrom(fault.Forbidden, i18n.Verbatim(
			"An MCP client, or whatever holds agents:run, cannot publish or test a version that lets more writes pass "+
				"without approval, or that drops rules or approvers. That takes a person, or a key that cannot run agents."))
	}
	accounts, err := s.connections.SharedAccounts(ctx, q, actor.OrganizationID, spec.connectionIDs()...)
	if err != nil {
		return err
	}
	check := &specCheck{
		catalog:   s.catalog,
		queries:   q,
		actor:     actor,
		published: published,
		accounts:  accounts,
		prefixes:  sharedPrefixes(spec, accounts),
		seen:      map[bindingTarget]bool{},
	}
	if err := check.checkModel(ctx, spec.ModelID); err != nil {
		return err
	}
	if err := spec.checkMaterials(ctx, q, actor, &published.Materials, &check.problems); err != nil {
		return err
	}
	for i, binding := range spec.MCPServers {
		if err := check.checkBinding(ctx, i, binding); err != nil {
			return err
		}
	}
	return check.problems.Err()
}

// sharedPrefixes returns the names that the organization's connections in a spec use as prefixes.
func sharedPrefixes(spec *Spec, accounts map[uuid.UUID]*connection.Account) map[string]bool {
	prefixes := map[string]bool{}
	for _, binding := range spec.MCPServers {
		if account := accounts[binding.ConnectionID]; account != nil && binding.prefixed() {
			prefixes[account.Name] = true
		}
	}
	return prefixes
}

// specCheck collects the problems of one spec. Its methods return an error only if they could not make their check.
type specCheck struct {
	catalog   *catalog.Service
	queries   *db.Queries
	actor     op.Actor
	published *Spec
	// accounts are the organization's connections that the spec binds.
	accounts map[uuid.UUID]*connection.Account
	// prefixes are the names that are in use as prefixes.
	prefixes map[string]bool
	// seen holds the targets of the bindings checked so far.
	seen map[bindingTarget]bool
	// unprefixed counts the bindings checked so far that have no prefix.
	unprefixed int
	problems   fault.Fields
}

func (c *specCheck) checkModel(ctx context.Context, modelID *uuid.UUID) error {
	if modelID == nil {
		return nil
	}
	row, err := c.queries.Model(ctx, c.actor.OrganizationID, *modelID)
	switch {
	case store.NoRows(err):
		c.problems.Add("spec.model_id", "agent.no_such_model")
	case err != nil:
		return fmt.Errorf("read the agent's model: %w", err)
	case row.Kind != model.Chat:
		c.problems.Add("spec.model_id", "agent.embedding_model")
	}
	return nil
}

func (c *specCheck) checkBinding(ctx context.Context, i int, binding Binding) error {
	switch binding.Account {
	case connection.Shared:
		c.checkSharedTarget(i, binding)
	case connection.Platform:
		c.checkPlatformTarget(i, binding)
	default:
		if err := c.checkPersonalTarget(ctx, i, binding); err != nil {
			return err
		}
	}
	c.seen[binding.target()] = true

	binding.Rules.Check(bindingField(i, "rules"), &c.problems)
	if err := c.checkApprovers(ctx, i, binding); err != nil {
		return err
	}
	if binding.Approval == HoldAll && (binding.Resources || binding.Prompts) {
		c.problems.Add(bindingField(i, "approval"), "agent.reads_cannot_wait")
	}
	if !binding.prefixed() {
		c.unprefixed++
		if c.unprefixed > 1 {
			c.problems.Add(bindingField(i, "prefix"), "agent.two_without_prefix")
		}
	}
	return nil
}

// checkSharedTarget checks a binding of one of the organization's connections. A connection that is not shared with the
// actor may stay bound, but the binding may give no more than it does in the published spec.
func (c *specCheck) checkSharedTarget(i int, binding Binding) {
	field := bindingField(i, "connection_id")
	account := c.accounts[binding.ConnectionID]
	_, wasBound := c.published.findBinding(binding.target())
	switch {
	case account == nil, !account.OpenTo(c.actor) && !wasBound:
		c.problems.Add(field, "agent.connection_gone")
	case c.seen[binding.target()]:
		c.problems.Add(field, "agent.connection_bound_twice", "Name", account.Name)
	case !account.OpenTo(c.actor) && !c.published.grants(binding):
		c.problems.Add(field, "agent.connection_not_shared", "Name", account.Name)
	}
}

func (c *specCheck) checkPlatformTarget(i int, binding Binding) {
	field := bindingField(i, "account")
	switch {
	case c.seen[binding.target()]:
		c.problems.Add(field, "agent.platform_bound_twice")
	case binding.prefixed() && c.prefixes[string(connection.Platform)]:
		c.problems.Add(field, "agent.platform_prefix_taken")
	}
}

func (c *specCheck) checkPersonalTarget(ctx context.Context, i int, binding Binding) error {
	field := bindingField(i, "catalog_key")
	prefix := catalog.Prefix(binding.CatalogKey)
	_, err := c.catalog.Lookup(ctx, c.queries, c.actor.OrganizationID, binding.CatalogKey)
	switch {
	case fault.Is(err, fault.NotFound):
		c.problems.Add(field, "agent.no_such_service")
	case err != nil:
		return err
	case c.seen[binding.target()]:
		c.problems.Add(field, "agent.service_bound_twice", "Service", binding.CatalogKey)
	case binding.prefixed() && c.prefixes[prefix]:
		c.problems.Add(field, "agent.prefix_taken", "Name", prefix)
	}
	if binding.prefixed() {
		c.prefixes[prefix] = true
	}
	return nil
}

func (c *specCheck) checkApprovers(ctx context.Context, i int, binding Binding) error {
	account := cmp.Or(c.accounts[binding.ConnectionID], &connection.Account{})
	panels := binding.panels(account.Approvers)
	isPersonal := binding.Account != connection.Shared
	field := bindingField(i, "approvers")
	return identity.CheckApprovers(
		ctx, c.queries, c.actor.OrganizationID, binding.Approvers, panels, isPersonal, field, &c.problems)
}
