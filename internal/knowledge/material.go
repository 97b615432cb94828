package knowledge

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
	"sluice/internal/org/identity"
)

// Material is what a list shows of a skill, a context file or a knowledge base.
type Material struct {
	ID               uuid.UUID  `json:"id"`
	Name             string     `json:"name"`
	Description      string     `json:"description"`
	Mode             Mode       `json:"mode,omitzero" enum:"inject,link" doc:"A context file's."`
	Documents        *int64     `json:"documents,omitzero" doc:"How many a knowledge base has."`
	EmbeddingModelID *uuid.UUID `json:"embedding_model_id,omitzero" doc:"Set for a knowledge base whose search is hybrid."`
	IsNarrowed       bool       `json:"is_narrowed" doc:"Whether only some of the organization may see it."`
	Revision         int32      `json:"revision"`
	CreatedBy        uuid.UUID  `json:"created_by"`
	CreatedAt        time.Time  `json:"created_at"`
	UpdatedAt        time.Time  `json:"updated_at"`
}

// Binders are the agents whose draft or published version binds a material.
type Binders struct {
	UsedBy       []BindingAgent `json:"used_by"`
	UsedByOthers int            `json:"used_by_others" doc:"How many more agents bind it, which you cannot see."`
}

// BindingAgent is one of them.
type BindingAgent struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
}

// NewMaterial is what the creation of any kind takes.
type NewMaterial struct {
	Name        string             `json:"name" maxLength:"100"`
	Description string             `json:"description,omitzero" maxLength:"2000" doc:"What it is for. A model chooses by this."`
	Sharing     *identity.Audience `json:"sharing,omitzero" doc:"Who may see it. By default everyone, and for a project only you, owners and admins."`
}

// MaterialChange is what the update of any kind takes. A field that is left out is kept.
type MaterialChange struct {
	ID          uuid.UUID `json:"id" path:"id"`
	Name        *string   `json:"name,omitzero" maxLength:"100"`
	Description *string   `json:"description,omitzero" maxLength:"2000"`
	Revision    int32     `json:"revision,omitzero" doc:"The one that was edited. If given, a newer one is a conflict."`
}

func show(row db.Material) Material {
	return Material{
		ID: row.ID, Name: row.Name, Description: row.Description, Mode: row.Mode, EmbeddingModelID: row.EmbeddingModelID,
		IsNarrowed: row.SharedWith != nil, Revision: row.Revision, CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
}

// Find reads a material for an actor. To one whom it is not shared with, there is no such thing.
func (k *Kind) Find(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (db.Material, error) {
	row, err := q.Material(ctx, actor.OrganizationID, k.Name, id)
	if err == nil && !actor.Sees(row.SharedWith, row.CreatedBy) {
		return db.Material{}, fault.Missing(k.noun)
	}
	return row, store.OrMissing(err, k.noun)
}

func (k *Kind) lock(ctx context.Context, tx *store.Tx, actor op.Actor, id uuid.UUID) (db.Material, error) {
	if err := tx.LockMaterial(ctx, actor.OrganizationID, id); err != nil {
		return db.Material{}, err
	}
	return k.Find(ctx, tx.Queries, actor, id)
}

// edit sets and checks what is particular to a kind.
type edit func(tx *store.Tx, row *db.Material) error

func (k *Kind) create(ctx context.Context, r *op.Request, in NewMaterial, fill edit) (created op.ByID, err error) {
	err = r.Commit(ctx, func(tx *store.Tx) error {
		if created.ID, err = k.insert(ctx, tx, r.Actor, in, fill); err == nil {
			r.About(created.ID, "%s", oneLine(in.Name))
		}
		return err
	})
	return created, err
}

func (k *Kind) insert(ctx context.Context, tx *store.Tx, actor op.Actor, in NewMaterial, fill edit) (id uuid.UUID, err error) {
	row := db.Material{ID: store.NewID(), OrganizationID: actor.OrganizationID, CreatedBy: actor.UserID, Name: in.Name, Description: in.Description}
	if in.Sharing != nil {
		if row.SharedWith, err = in.Sharing.Column(ctx, tx.Queries, actor.OrganizationID); err != nil {
			return id, err
		}
	}
	return row.ID, k.save(ctx, tx, &row, fill)
}

func (k *Kind) update(ctx context.Context, r *op.Request, in MaterialChange, change edit) error {
	return r.Commit(ctx, func(tx *store.Tx) error {
		row, err := k.lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		if r.About(row.ID, "%s", row.Name); in.Revision != 0 && in.Revision != row.Revision {
			return fault.New(fault.Conflict, "knowledge.changed_meanwhile")
		}
		take(&row.Name, in.Name)
		take(&row.Description, in.Description)
		return k.save(ctx, tx, &row, change)
	})
}

func take[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func (k *Kind) save(ctx context.Context, tx *store.Tx, row *db.Material, change edit) error {
	if row.Name, row.Description = oneLine(row.Name), oneLine(row.Description); row.Name == "" {
		return fault.Invalid("name", "knowledge.name_empty")
	}
	if err := change(tx, row); err != nil {
		return err
	}
	err := tx.SaveMaterial(ctx, db.SaveMaterialParams{
		ID: row.ID, OrganizationID: row.OrganizationID, Kind: k.Name, CreatedBy: row.CreatedBy, SharedWith: row.SharedWith,
		Name: row.Name, FoldedName: foldName(row.Name), Description: row.Description, Body: passage.Tidy(row.Body), FrontMatter: row.FrontMatter,
		Mode: row.Mode, EmbeddingModelID: row.EmbeddingModelID, DefaultAgentID: row.DefaultAgentID,
	})
	if store.Duplicate(err) {
		return fault.Invalid("name", "knowledge.name_taken")
	}
	return err
}

// oneLine composes accents too, which macOS sends apart from their letters in the name of a file.
func oneLine(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(op.TrimPasted(text)), " "))
}

func foldName(name string) string { return cases.Fold().String(oneLine(name)) }

func isBlank(text string) bool { return op.TrimPasted(text) == "" }

// open reads a bindable material with the agents that bind it.
func (s *Service) open(ctx context.Context, k *Kind, actor op.Actor, id uuid.UUID) (row db.Material, b Binders, err error) {
	if row, err = k.Find(ctx, s.db.Queries, actor, id); err != nil {
		return row, b, err
	}
	agents, err := s.db.AgentsBinding(ctx, actor.OrganizationID, fmt.Appendf(nil, `{"%s_ids": ["%s"]}`, k.Name, id))
	for _, a := range agents {
		if actor.Can(op.AgentsView) && actor.Reaches(a.ID) && actor.Sees(a.SharedWith, a.CreatedBy) {
			b.UsedBy = append(b.UsedBy, BindingAgent{a.ID, a.Name})
		} else {
			b.UsedByOthers++
		}
	}
	return row, b, err
}

// hiding gives the answer for a part of a material that the actor may not see, which is the one for no such part.
func hiding(err error, part string) error {
	if fault.Is(err, fault.NotFound) {
		return fault.Missing(part)
	}
	return store.OrMissing(err, part)
}
