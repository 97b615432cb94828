package knowledge

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

// Kind is a kind of material, with the operations that every kind has.
type Kind struct {
	// Name is the kind as a row stores it.
	Name db.MaterialKind
	// Path begins the kind's routes and its pages.
	Path string
	// List is not served for projects.
	List       op.Operation[op.Page, op.List[Material]]
	Delete     op.Operation[op.ByID, op.Nothing]
	GetSharing op.Operation[op.ByID, identity.Audience]
	Share      op.Operation[identity.Sharing, identity.Audience]

	// noun names the kind in summaries and refusals.
	noun string
	// views and edits are the permissions that reading and changing a material of the kind need.
	views, edits []op.Permission
}

// The kinds of material.
var (
	Skills = newKind(agent.SkillKind, "skill", op.SkillsView, op.SkillsEdit, &op.Tool{
		Description: "List the skills: procedures that an agent loads on demand. A spec binds them as skill_ids.",
	})
	ContextFiles = newKind(agent.ContextKind, "context file", op.ContextView, op.ContextEdit, &op.Tool{
		Description: "List the context files, each with its mode. A spec binds them as context_ids.",
	})
	Bases = newKind(agent.CollectionKind, "knowledge base", op.CollectionsView, op.CollectionsEdit, &op.Tool{
		Description: "List the knowledge bases. A spec binds them as collection_ids.",
	})
	Projects = newKind("project", "project", op.ProjectsView, op.ProjectsEdit, nil)

	// Bindable holds the kinds that an agent's spec can bind.
	Bindable = []*Kind{Bases, Skills, ContextFiles}
)

// newKind defines a kind's operations. Only the list is offered to models as a tool: no tool deletes a material, or
// changes who may see it.
func newKind(name db.MaterialKind, noun string, view, edit op.Permission, listTool *op.Tool) *Kind {
	k := &Kind{
		Name:  name,
		Path:  "/" + strings.ReplaceAll(noun, " ", "-") + "s",
		noun:  noun,
		views: []op.Permission{view},
		edits: []op.Permission{edit},
	}
	snakeNoun := strings.ReplaceAll(noun, " ", "_")
	itemPath := k.Path + "/{id}"
	k.List = op.Operation[op.Page, op.List[Material]]{
		Name:     "list_" + snakeNoun + "s",
		Route:    "GET " + k.Path,
		Needs:    k.views,
		ReadOnly: true,
		Summary:  "List the " + noun + "s that you may see, by name and without their text.",
		Tool:     listTool,
	}
	k.Delete = op.Operation[op.ByID, op.Nothing]{
		Name:    "delete_" + snakeNoun,
		Route:   "DELETE " + itemPath,
		Status:  http.StatusNoContent,
		Needs:   k.edits,
		Summary: "Delete a " + noun + ". Agents and conversations go on without it.",
	}
	k.GetSharing = op.Operation[op.ByID, identity.Audience]{
		Name:     "get_" + snakeNoun + "_sharing",
		Route:    "GET " + itemPath + "/sharing",
		Needs:    k.views,
		ReadOnly: true,
		Summary:  "Read who may see a " + noun + ".",
	}
	k.Share = op.Operation[identity.Sharing, identity.Audience]{
		Name:    "share_" + snakeNoun,
		Route:   "PUT " + itemPath + "/sharing",
		Needs:   k.edits,
		Access:  op.InPerson,
		Summary: "Choose who may see a " + noun + ", through an agent too.",
	}
	return k
}

// kindHandlers handles the operations that every kind has, for one kind.
type kindHandlers struct {
	db   *store.DB
	kind *Kind
}

func (s *Service) handlersFor(kind *Kind) kindHandlers { return kindHandlers{db: s.db, kind: kind} }

func (h kindHandlers) list(ctx context.Context, r *op.Request, page op.Page) (op.List[Material], error) {
	rows, err := h.db.ListMaterials(ctx, db.ListMaterialsParams{
		OrganizationID: r.Actor.OrganizationID,
		Kind:           h.kind.Name,
		Principals:     r.Actor.Principals(),
		PageSize:       page.Size(),
		Skip:           page.Offset,
	})
	if err != nil {
		return op.List[Material]{}, fmt.Errorf("list the %ss: %w", h.kind.noun, err)
	}
	list := op.List[Material]{Items: op.Map(rows, h.showListed), Total: int64(len(rows))}
	// A first page that is not full is the whole list, so there is no need to count.
	if page.Offset == 0 && list.Total < int64(page.Size()) {
		return list, nil
	}
	list.Total, err = h.db.CountMaterials(ctx, r.Actor.OrganizationID, h.kind.Name, r.Actor.Principals())
	if err != nil {
		return op.List[Material]{}, fmt.Errorf("count the %ss: %w", h.kind.noun, err)
	}
	return list, nil
}

func (h kindHandlers) showListed(row db.ListMaterialsRow) Material {
	material := showMaterial(db.Material{
		ID:               row.ID,
		Name:             row.Name,
		Description:      row.Description,
		Mode:             row.Mode,
		EmbeddingModelID: row.EmbeddingModelID,
		SharedWith:       row.SharedWith,
		CreatedBy:        row.CreatedBy,
		Revision:         row.Revision,
		CreatedAt:        row.CreatedAt,
		UpdatedAt:        row.UpdatedAt,
	})
	if h.kind == Bases {
		material.Documents = &row.Documents
	}
	return material
}

func (h kindHandlers) delete(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		row, err := h.kind.lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(row.ID, "%s", row.Name)
		return tx.DeleteMaterial(ctx, row.ID)
	})
}

func (h kindHandlers) getSharing(ctx context.Context, r *op.Request, in op.ByID) (identity.Audience, error) {
	row, err := h.kind.Find(ctx, h.db.Queries, r.Actor, in.ID)
	if err != nil {
		return identity.Audience{}, err
	}
	return identity.ReadAudience(ctx, h.db.Queries, r.Actor.OrganizationID, row.SharedWith)
}

func (h kindHandlers) share(ctx context.Context, r *op.Request, in identity.Sharing) (identity.Audience, error) {
	var audience identity.Audience
	err := r.Commit(ctx, func(tx *store.Tx) error {
		row, err := h.kind.lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		audience, err = in.Apply(ctx, r, tx, row.Name, row.CreatedBy, tx.ShareMaterial)
		return err
	})
	return audience, err
}
