package agent

import (
	"cmp"
	"context"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// PinVersion fixes one of the agent's versions for a run. Zero is the published one.
func (a *Agent) PinVersion(ctx context.Context, q *db.Queries, version int32) (op.PinnedAgent, error) {
	if a.Published == nil {
		return op.PinnedAgent{}, fault.New(fault.Conflict, "agent.not_published")
	}
	row, err := q.AgentVersion(ctx, a.ID, cmp.Or(version, a.latestVersion()))
	if err != nil {
		return op.PinnedAgent{}, err
	}
	spec, err := DecodeSpec(row.Spec)
	if err != nil {
		return op.PinnedAgent{}, err
	}
	return pinSpec(&spec, op.PinnedAgent{Version: row.Version})
}

// PinDraftForTest fixes the draft for a run, and refuses one that publishing would.
func (s *Service) PinDraftForTest(ctx context.Context, q *db.Queries, actor op.Actor, a Agent, revision int32) (op.PinnedAgent, error) {
	if err := a.AtRevision(revision); err != nil {
		return op.PinnedAgent{}, err
	}
	if err := s.checkPublishable(ctx, q, actor, &a.Draft, cmp.Or(a.Published, &Spec{})); err != nil {
		return op.PinnedAgent{}, err
	}
	return pinSpec(&a.Draft, op.PinnedAgent{DraftRevision: a.DraftRevision})
}

func pinSpec(spec *Spec, e op.PinnedAgent) (_ op.PinnedAgent, err error) {
	if spec.ModelID == nil {
		return e, fault.New(fault.Conflict, "agent.has_no_model")
	}
	e.Spec, err = rawjson.Marshal(spec)
	return e, err
}

// servesPublishedTo reports whether the published version is what an errand wants, as it is for a caller without one.
func (a *Agent) servesPublishedTo(e *op.PinnedAgent) bool {
	return e == nil || (e.Account == nil && e.Version != 0 && e.Version == a.latestVersion())
}

func (a *Agent) draftChangedSince(e *op.PinnedAgent) bool {
	return e != nil && e.DraftRevision != 0 && e.DraftRevision != a.DraftRevision
}

// SpecOf reads an errand's spec. A watch has no materials, since others can rewrite them after its owner has consented.
func SpecOf(e *op.PinnedAgent) (Spec, error) {
	spec, err := DecodeSpec(e.Spec)
	if e.Account != nil {
		spec.Materials = Materials{}
	}
	return spec, err
}

// pinnedSpec is a run's spec. That of a watch binds only what its one account can read, under the account's name.
func (s *Service) pinnedSpec(ctx context.Context, q *db.Queries, run op.Actor) (_ *Spec, watched *connection.Account, _ error) {
	spec, err := SpecOf(run.PinnedAgent)
	if err != nil || run.PinnedAgent.Account == nil {
		return &spec, nil, err
	}
	account, err := s.connections.Account(ctx, q, run, *run.PinnedAgent.Account)
	if err != nil {
		return nil, nil, err
	} else if account.Generation != run.PinnedAgent.Generation {
		return nil, nil, fault.New(fault.Conflict, "agent.signed_in_again")
	}
	reads := connection.Allowlist{}
	for _, tool := range cmp.Or(account.Offer, &connection.Offer{}).Tools {
		if account.Vet(tool).ReadOnly {
			reads = append(reads, tool.Name)
		}
	}
	account.Service = account.Name
	spec.MCPServers = []Binding{{Account: connection.Personal, CatalogKey: account.Name, AllowedTools: reads, Approval: HoldWrites}}
	return &spec, account, nil
}

// pinnedTable is built anew each time, since no other caller would ever ask for it.
func (s *Service) pinnedTable(ctx context.Context, run op.Actor, a Agent) (*table, error) {
	spec, watched, err := s.pinnedSpec(ctx, s.db.Queries, run)
	if err != nil {
		return nil, err
	}
	var own map[string][]*connection.Account
	if watched != nil {
		own = map[string][]*connection.Account{watched.Service: {watched}}
	} else if run.Can(op.AccountsUse) {
		if own, err = s.ownAccounts(ctx, run.OrganizationID, run.UserID, spec); err != nil {
			return nil, err
		}
	}
	a.Published = spec
	shared, err := s.connections.SharedAccounts(ctx, s.db.Queries, run.OrganizationID, spec.connectionIDs()...)
	return newTable(a, shared, own), err
}
