package agent

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Version is a spec as it was published. It never changes.
type Version struct {
	Version     int32     `json:"version"`
	Spec        Spec      `json:"spec"`
	PublishedBy string    `json:"published_by"`
	PublishedAt time.Time `json:"published_at"`
}

// Publication is the input of Publish.
type Publication struct {
	ID       uuid.UUID `json:"id" path:"id"`
	Revision int32     `json:"revision,omitzero" doc:"The draft_revision that was reviewed. If given, a newer draft is a conflict."`
}

// VersionChoice is the input of Rollback.
type VersionChoice struct {
	ID      uuid.UUID `json:"id" path:"id"`
	Version int32     `json:"version" minimum:"1"`
}

// PageOf chooses part of a list that belongs to an agent.
type PageOf struct {
	ID uuid.UUID `json:"id" path:"id"`
	op.Page
}

// The operations on versions.
var (
	Publish = op.Operation[Publication, Agent]{
		Name: "publish_agent", Route: "POST /agents/{id}/publish", Needs: needsPublish,
		Summary: "Publish the draft as a new version, or name every problem with it.",
		Tool: &op.Tool{
			Destructive: true, PinsDraft: true,
			Description: "Publish an agent's draft, which its clients get at once. A refusal names every problem. A version " +
				"that holds fewer writes may need a person to publish it in the console.",
		},
	}
	Rollback = op.Operation[VersionChoice, Agent]{
		Name: "roll_back_agent", Route: "POST /agents/{id}/rollback", Needs: needsPublish,
		Summary: "Publish a copy of an earlier version. The draft stays as it is.",
	}
	ListVersions = op.Operation[PageOf, op.List[Version]]{
		Name: "list_agent_versions", Route: "GET /agents/{id}/versions", Needs: needsView, ReadOnly: true,
		Summary: "List an agent's versions, newest first.",
	}
)

func (s *Service) publish(ctx context.Context, r *op.Request, in Publication) (Agent, error) {
	return s.change(ctx, r, in.ID, func(tx *store.Tx, a Agent) error {
		r.About(a.ID, "%s, version %d", a.Name, a.latestVersion()+1)
		if err := a.AtRevision(in.Revision); err != nil {
			return err
		}
		return s.publishSpec(ctx, tx, r.Actor, a, a.Draft)
	})
}

func (s *Service) rollback(ctx context.Context, r *op.Request, in VersionChoice) (Agent, error) {
	return s.change(ctx, r, in.ID, func(tx *store.Tx, a Agent) error {
		r.About(a.ID, "%s, version %d from version %d", a.Name, a.latestVersion()+1, in.Version)
		earlier, err := tx.AgentVersion(ctx, a.ID, in.Version)
		if err != nil {
			return store.OrMissing(err, "version")
		}
		spec, err := DecodeSpec(earlier.Spec)
		if err != nil {
			return err
		}
		return s.publishSpec(ctx, tx, r.Actor, a, spec)
	})
}

// latestVersion is how many there are, since the published one is always the latest.
func (a *Agent) latestVersion() int32 { return *cmp.Or(a.PublishedVersion, new(int32)) }

// publishSpec makes a spec the agent's next version.
func (s *Service) publishSpec(ctx context.Context, tx *store.Tx, actor op.Actor, a Agent, spec Spec) error {
	err := s.checkPublishable(ctx, tx.Queries, actor, &spec, cmp.Or(a.Published, &Spec{}))
	if err != nil {
		return err
	}
	version := db.CreateAgentVersionParams{AgentID: a.ID, Version: a.latestVersion() + 1, PublishedBy: actor.Label.String()}
	if version.Spec, err = rawjson.Marshal(spec); err != nil {
		return err
	}
	if err := tx.CreateAgentVersion(ctx, version); err != nil {
		return err
	}
	tx.ChangesAuthority()
	return tx.SetPublishedVersion(ctx, version.Version, a.ID)
}

func (s *Service) listVersions(ctx context.Context, r *op.Request, in PageOf) (list op.List[Version], err error) {
	a, err := s.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return list, err
	}
	rows, err := s.db.ListAgentVersions(ctx, a.ID, in.Offset, in.Size())
	if err != nil {
		return list, err
	}
	list.Total = int64(a.latestVersion())
	for _, row := range rows {
		spec, err := DecodeSpec(row.Spec)
		if err != nil {
			return list, err
		}
		list.Items = append(list.Items, Version{Version: row.Version, Spec: spec, PublishedBy: row.PublishedBy, PublishedAt: row.PublishedAt})
	}
	return list, nil
}
