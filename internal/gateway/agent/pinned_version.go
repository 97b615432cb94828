package agent

import (
	"cmp"
	"context"
	"fmt"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// PinVersion pins one of the agent's versions for a run, which keeps that version whatever is published later. Version
// zero means the published version.
func (a *Agent) PinVersion(ctx context.Context, q *db.Queries, version int32) (op.PinnedAgent, error) {
	if a.Published == nil {
		return op.PinnedAgent{}, fault.New(fault.Conflict, "agent.not_published")
	}
	row, err := q.AgentVersion(ctx, a.ID, cmp.Or(version, a.latestVersion()))
	if err != nil {
		return op.PinnedAgent{}, fmt.Errorf("read the agent's version: %w", err)
	}
	spec, err := DecodeSpec(row.Spec)
	if err != nil {
		return op.PinnedAgent{}, err
	}
	return pinSpec(&spec, op.PinnedAgent{Version: row.Version})
}

// PinDraftForTest pins the agent's draft for a test run. It refuses a draft that the actor could not publish.
func (s *Service) PinDraftForTest(
	ctx context.Context, q *db.Queries, actor op.Actor, agent Agent, revision int32,
) (op.PinnedAgent, error) {
	if err := agent.AtRevision(revision); err != nil {
		return op.PinnedAgent{}, err
	}
	if err := s.checkPublishable(ctx, q, actor, &agent.Draft, cmp.Or(agent.Published, &Spec{})); err != nil {
		return op.PinnedAgent{}, err
	}
	return pinSpec(&agent.Draft, op.PinnedAgent{DraftRevision: agent.DraftRevision})
}

// pinSpec adds a spec to a pin. It refuses a spec without a model, since such a spec cannot be run.
func pinSpec(spec *Spec, pinned op.PinnedAgent) (op.PinnedAgent, error) {
	if spec.ModelID == nil {
		return op.PinnedAgent{}, fault.New(fault.Conflict, "agent.has_no_model")
	}
	encoded, err := rawjson.Marshal(spec)
	if err != nil {
		return op.PinnedAgent{}, fmt.Errorf("encode the spec: %w", err)
	}
	pinned.Spec = encoded
	return pinned, nil
}

// servesPublishedTo reports whether a caller with this pin gets the published version. A caller without a pin does.
func (a *Agent) servesPublishedTo(pinned *op.PinnedAgent) bool {
	if pinned == nil {
		return true
	}
	isWatch := pinned.Account != nil
	return !isWatch && pinned.Version != 0 && pinned.Version == a.latestVersion()
}

// draftChangedSince reports whether the pin is of a draft that has been edited since.
func (a *Agent) draftChangedSince(pinned *op.PinnedAgent) bool {
	return pinned != nil && pinned.DraftRevision != 0 && pinned.DraftRevision != a.DraftRevision
}

// SpecOf reads a pinned spec. A watch gets no materials, since other people could rewrite the materials after the
// watch's owner has consented.
func SpecOf(pinned *op.PinnedAgent) (Spec, error) {
	spec, err := DecodeSpec(pinned.Spec)
	if err != nil {
		return Spec{}, err
	}
	if pinned.Account != nil {
		spec.Materials = Materials{}
	}
	return spec, nil
}

// pinnedSpec returns the spec that a run works with. For a watch it also returns the watched account. The spec of a
// watch binds only that account's read-only tools, with the account's name as their prefix.
func (s *Service) pinnedSpec(ctx context.Context, q *db.Queries, run op.Actor) (*Spec, *connection.Account, error) {
	spec, err := SpecOf(run.PinnedAgent)
	if err != nil {
		return nil, nil, err
	}
	if run.PinnedAgent.Account == nil {
		return &spec, nil, nil
	}
	watched, err := s.connections.Account(ctx, q, run, *run.PinnedAgent.Account)
	if err != nil {
		return nil, nil, err
	}
	if watched.Generation != run.PinnedAgent.Generation {
		return nil, nil, fault.New(fault.Conflict, "agent.signed_in_again")
	}
	readOnlyTools := connection.Allowlist{}
	for _, tool := range cmp.Or(watched.Offer, &connection.Offer{}).Tools {
		if watched.Vet(tool).ReadOnly {
			readOnlyTools = append(readOnlyTools, tool.Name)
		}
	}
	watched.Service = watched.Name
	spec.MCPServers = []Binding{
		{Account: connection.Personal, CatalogKey: watched.Name, AllowedTools: readOnlyTools, Approval: HoldWrites},
	}
	return &spec, watched, nil
}

// pinnedTable builds the table of a run that does not use the published version. The table is not cached, since no
// other caller would ever ask for it.
func (s *Service) pinnedTable(ctx context.Context, run op.Actor, agent Agent) (*table, error) {
	spec, watched, err := s.pinnedSpec(ctx, s.db.Queries, run)
	if err != nil {
		return nil, err
	}
	var own map[string][]*connection.Account
	if watched != nil {
		own = map[string][]*connection.Account{watched.Service: {watched}}
	} else if run.Can(op.AccountsUse) {
		own, err = s.ownAccounts(ctx, run.OrganizationID, run.UserID, spec)
		if err != nil {
			return nil, err
		}
	}
	agent.Published = spec
	shared, err := s.connections.SharedAccounts(ctx, s.db.Queries, run.OrganizationID, spec.connectionIDs()...)
	if err != nil {
		return nil, err
	}
	return newTable(agent, shared, own), nil
}
