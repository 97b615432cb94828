package agent

import (
	"cmp"
	"context"
	"fmt"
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

// PageOf chooses a page of one of an agent's lists, such as its versions or its tools.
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
	return s.change(ctx, r, in.ID, func(tx *store.Tx, agent Agent) error {
		r.About(agent.ID, "%s, version %d", agent.Name, agent.latestVersion()+1)
		if err := agent.AtRevision(in.Revision); err != nil {
			return err
		}
		return s.publishSpec(ctx, tx, r.Actor, agent, agent.Draft)
	})
}

func (s *Service) rollback(ctx context.Context, r *op.Request, in VersionChoice) (Agent, error) {
	return s.change(ctx, r, in.ID, func(tx *store.Tx, agent Agent) error {
		r.About(agent.ID, "%s, version %d from version %d", agent.Name, agent.latestVersion()+1, in.Version)
		earlier, err := tx.AgentVersion(ctx, agent.ID, in.Version)
		if err != nil {
			return store.OrMissing(err, "version")
		}
		spec, err := DecodeSpec(earlier.Spec)
		if err != nil {
			return err
		}
		return s.publishSpec(ctx, tx, r.Actor, agent, spec)
	})
}

// latestVersion is the number of the published version, which is always the latest. It is zero if there is none.
func (a *Agent) latestVersion() int32 {
	if a.PublishedVersion == nil {
		return 0
	}
	return *a.PublishedVersion
}

// publishSpec checks a spec, and publishes it as the agent's next version.
func (s *Service) publishSpec(ctx context.Context, tx *store.Tx, actor op.Actor, agent Agent, spec Spec) error {
	if err := s.checkPublishable(ctx, tx.Queries, actor, &spec, cmp.Or(agent.Published, &Spec{})); err != nil {
		return err
	}
	encoded, err := rawjson.Marshal(spec)
	if err != nil {
		return fmt.Errorf("encode the spec: %w", err)
	}
	row := db.CreateAgentVersionParams{
		AgentID:     agent.ID,
		Version:     agent.latestVersion() + 1,
		Spec:        encoded,
		PublishedBy: actor.Label.String(),
	}
	if err := tx.CreateAgentVersion(ctx, row); err != nil {
		return fmt.Errorf("store the version: %w", err)
	}
	tx.ChangesAuthority(actor.OrganizationID)
	return tx.SetPublishedVersion(ctx, row.Version, agent.ID)
}

func (s *Service) listVersions(ctx context.Context, r *op.Request, in PageOf) (op.List[Version], error) {
	agent, err := s.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return op.List[Version]{}, err
	}
	rows, err := s.db.ListAgentVersions(ctx, agent.ID, in.Offset, in.Size())
	if err != nil {
		return op.List[Version]{}, fmt.Errorf("list the agent's versions: %w", err)
	}
	list := op.List[Version]{Total: int64(agent.latestVersion())}
	for _, row := range rows {
		spec, err := DecodeSpec(row.Spec)
		if err != nil {
			return op.List[Version]{}, err
		}
		list.Items = append(list.Items, Version{
			Version:     row.Version,
			Spec:        spec,
			PublishedBy: row.PublishedBy,
			PublishedAt: row.PublishedAt,
		})
	}
	return list, nil
}
