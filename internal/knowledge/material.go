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

// BindingAgent is an agent that binds a material.
type BindingAgent struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
}

// NewMaterial holds the fields that a new material of any kind has.
type NewMaterial struct {
	Name        string             `json:"name" maxLength:"100"`
	Description string             `json:"description,omitzero" maxLength:"2000" doc:"What it is for. A model chooses by this."`
	Sharing     *identity.Audience `json:"sharing,omitzero" doc:"Who may see it. By default everyone, and for a project only you, owners and admins."`
}

// MaterialChange holds the fields that an update of any kind of material has. A field that is left out is kept.
type MaterialChange struct {
	ID          uuid.UUID `json:"id" path:"id"`
	Name        *string   `json:"name,omitzero" maxLength:"100"`
	Description *string   `json:"description,omitzero" maxLength:"2000"`
	Revision    int32     `json:"revision,omitzero" doc:"The one that was edited. If given, a newer one is a conflict."`
}

func showMaterial(row db.Material) Material {
	return Material{
		ID:               row.ID,
		Name:             row.Name,
		Description:      row.Description,
		Mode:             row.Mode,
		EmbeddingModelID: row.EmbeddingModelID,
		IsNarrowed:       row.SharedWith != nil,
		Revision:         row.Revision,
		CreatedBy:        row.CreatedBy,
		CreatedAt:        row.CreatedAt,
		UpdatedAt:        row.UpdatedAt,
	}
}

// Find reads a material for an actor. An actor whom the material is not shared with is told that it does not exist.
func (k *Kind) Find(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (db.Material, error) {
	row, err := q.Material(ctx, actor.OrganizationID, k.Name, id)
	if err != nil {
		return db.Material{}, store.OrMissing(err, k.noun)
	}
	if !actor.Sees(row.SharedWith, row.CreatedBy) {
		return db.Material{}, fault.Missing(k.noun)
	}
	return row, nil
}

// lock locks a material, and then reads it as Find does.
func (k *Kind) lock(ctx context.Context, tx *store.Tx, actor op.Actor, id uuid.UUID) (db.Material, error) {
	if err := tx.LockMaterial(ctx, actor.OrganizationID, id); err != nil {
		return db.Material{}, fmt.Errorf("lock the %s: %w", k.noun, err)
	}
	return k.Find(ctx, tx.Queries, actor, id)
}

// materialEdit sets and checks the fields that are particular to a kind, just before the material is saved.
type materialEdit func(tx *store.Tx, row *db.Material) error

// create stores a new material, as the audited change of a request.
func (k *Kind) create(ctx context.Context, r *op.Request, in NewMaterial, edit materialEdit) (op.ByID, error) {
	var created op.ByID
	err := r.Commit(ctx, func(tx *store.Tx) error {
		id, err := k.insert(ctx, tx, r.Actor, in, edit)
		if err != nil {
			return err
		}
		created.ID = id
		r.About(id, "%s", oneLine(in.Name))
		return nil
	})
	return created, err
}

// insert stores a new material in the caller's transaction, and returns its id.
func (k *Kind) insert(
	ctx context.Context, tx *store.Tx, actor op.Actor, in NewMaterial, edit materialEdit,
) (uuid.UUID, error) {
	row := db.Material{
		ID:             store.NewID(),
		OrganizationID: actor.OrganizationID,
		CreatedBy:      actor.UserID,
		Name:           in.Name,
		Description:    in.Description,
	}
	if in.Sharing != nil {
		sharedWith, err := in.Sharing.Column(ctx, tx.Queries, actor.OrganizationID)
		if err != nil {
			return uuid.Nil, err
		}
		row.SharedWith = sharedWith
	}
	if err := k.save(ctx, tx, &row, edit); err != nil {
		return uuid.Nil, err
	}
	return row.ID, nil
}

// update changes a material, as the audited change of a request. It refuses if the sender edited an older revision.
func (k *Kind) update(ctx context.Context, r *op.Request, in MaterialChange, edit materialEdit) error {
	return r.Commit(ctx, func(tx *store.Tx) error {
		row, err := k.lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(row.ID, "%s", row.Name)
		if in.Revision != 0 && in.Revision != row.Revision {
			return fault.New(fault.Conflict, "knowledge.changed_meanwhile")
		}
		setIfGiven(&row.Name, in.Name)
		setIfGiven(&row.Description, in.Description)
		return k.save(ctx, tx, &row, edit)
	})
}

func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// save cleans a material's name and description, applies the edit of its kind, and stores the material.
func (k *Kind) save(ctx context.Context, tx *store.Tx, row *db.Material, edit materialEdit) error {
	row.Name = oneLine(row.Name)
	row.Description = oneLine(row.Description)
	if row.Name == "" {
		return fault.Invalid("name", "knowledge.name_empty")
	}
	if err := edit(tx, row); err != nil {
		return err
	}
	err := tx.SaveMaterial(ctx, db.SaveMaterialParams{
		ID:               row.ID,
		OrganizationID:   row.OrganizationID,
		Kind:             k.Name,
		CreatedBy:        row.CreatedBy,
		SharedWith:       row.SharedWith,
		Name:             row.Name,
		FoldedName:       foldName(row.Name),
		Description:      row.Description,
		Body:             passage.Normalize(row.Body),
		FrontMatter:      row.FrontMatter,
		Mode:             row.Mode,
		EmbeddingModelID: row.EmbeddingModelID,
		DefaultAgentID:   row.DefaultAgentID,
	})
	if store.Duplicate(err) {
		return fault.Invalid("name", "knowledge.name_taken")
	}
	if err != nil {
		return fmt.Errorf("store the %s: %w", k.noun, err)
	}
	return nil
}

// oneLine collapses a text's white space. It also composes accents, which macOS sends apart from their letters in the
// name of a file.
func oneLine(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(op.TrimPasted(text)), " "))
}

// foldName returns the form in which names are compared, so that case does not matter.
func foldName(name string) string { return cases.Fold().String(oneLine(name)) }

func isBlank(text string) bool { return op.TrimPasted(text) == "" }

// findWithBinders reads a material, with the agents that bind it. Agents that the actor may not see are only counted.
func (s *Service) findWithBinders(
	ctx context.Context, kind *Kind, actor op.Actor, id uuid.UUID,
) (db.Material, Binders, error) {
	row, err := kind.Find(ctx, s.db.Queries, actor, id)
	if err != nil {
		return db.Material{}, Binders{}, err
	}
	specFragment := fmt.Appendf(nil, `{"%s_ids": ["%s"]}`, kind.Name, id)
	agents, err := s.db.AgentsBinding(ctx, actor.OrganizationID, specFragment)
	if err != nil {
		return db.Material{}, Binders{}, fmt.Errorf("list the agents that bind the %s: %w", kind.noun, err)
	}
	var binders Binders
	for _, binder := range agents {
		visible := actor.Can(op.AgentsView) && actor.Reaches(binder.ID) && actor.Sees(binder.SharedWith, binder.CreatedBy)
		if visible {
			binders.UsedBy = append(binders.UsedBy, BindingAgent{ID: binder.ID, Name: binder.Name})
		} else {
			binders.UsedByOthers++
		}
	}
	return row, binders, nil
}

// asMissing gives one refusal for a part of a material, such as a document, whether the part does not exist or its
// material is hidden from the actor. It returns any other error as it is.
func asMissing(err error, noun string) error {
	if fault.Is(err, fault.NotFound) {
		return fault.Missing(noun)
	}
	return store.OrMissing(err, noun)
}
