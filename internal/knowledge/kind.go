package knowledge

import (
	"context"
	"net/http"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

// Kind is a sort of material, with the operations that all sorts have.
type Kind struct {
	// Name is the stored one, and Path that of its routes and its pages.
	Name db.MaterialKind
	Path string
	// List is not served for projects.
	List       op.Operation[op.Page, op.List[Material]]
	Delete     op.Operation[op.ByID, op.Nothing]
	GetSharing op.Operation[op.ByID, identity.Audience]
	Share      op.Operation[identity.Sharing, identity.Audience]

	noun         string
	views, edits []op.Permission
}

// The kinds.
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

	// Bindable are those that a spec names.
	Bindable = []*Kind{Bases, Skills, ContextFiles}
)

// newKind offers only the list to models: no tool deletes a material, or changes who may see one.
func newKind(name db.MaterialKind, noun string, view, edit op.Permission, listTool *op.Tool) *Kind {
	k := &Kind{Name: name, Path: "/" + strings.ReplaceAll(noun, " ", "-") + "s", noun: noun, views: []op.Permission{view}, edits: []op.Permission{edit}}
	id, one := strings.ReplaceAll(noun, " ", "_"), k.Path+"/{id}"
	k.List = op.Operation[op.Page, op.List[Material]]{
		Name: "list_" + id + "s", Route: "GET " + k.Path, Needs: k.views, ReadOnly: true,
		Summary: "List the " + noun + "s that you may see, by name and without their text.",
		Tool:    listTool,
	}
	k.Delete = op.Operation[op.ByID, op.Nothing]{
		Name: "delete_" + id, Route: "DELETE " + one, Status: http.StatusNoContent, Needs: k.edits,
		Summary: "Delete a " + noun + ". Agents and conversations go on without it.",
	}
	k.GetSharing = op.Operation[op.ByID, identity.Audience]{
		Name: "get_" + id + "_sharing", Route: "GET " + one + "/sharing", Needs: k.views, ReadOnly: true,
		Summary: "Read who may see a " + noun + ".",
	}
	k.Share = op.Operation[identity.Sharing, identity.Audience]{
		Name: "share_" + id, Route: "PUT " + one + "/sharing", Needs: k.edits, Access: op.InPerson,
		Summary: "Choose who may see a " + noun + ", through an agent too.",
	}
	return k
}

// shared handles a Kind's operations.
type shared struct {
	*Service
	kind *Kind
}

func (s shared) list(ctx context.Context, r *op.Request, page op.Page) (list op.List[Material], err error) {
	rows, err := s.db.ListMaterials(ctx, db.ListMaterialsParams{
		OrganizationID: r.Actor.OrganizationID, Kind: s.kind.Name, Principals: r.Actor.Principals(), PageSize: page.Size(), Skip: page.Offset,
	})
	if err != nil {
		return list, err
	}
	list.Items = op.Map(rows, func(row db.ListMaterialsRow) Material {
		m := show(db.Material{
			ID: row.ID, Name: row.Name, Description: row.Description, Mode: row.Mode, EmbeddingModelID: row.EmbeddingModelID,
			SharedWith: row.SharedWith, CreatedBy: row.CreatedBy, Revision: row.Revision, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
		})
		if s.kind == Bases {
			m.Documents = &row.Documents
		}
		return m
	})
	// A first page that is not full is the whole list.
	if list.Total = int64(len(rows)); page.Offset == 0 && list.Total < int64(page.Size()) {
		return list, nil
	}
	list.Total, err = s.db.CountMaterials(ctx, r.Actor.OrganizationID, s.kind.Name, r.Actor.Principals())
	return list, err
}

func (s shared) delete(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		row, err := s.kind.lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(row.ID, "%s", row.Name)
		return tx.DeleteMaterial(ctx, row.ID)
	})
}

func (s shared) getSharing(ctx context.Context, r *op.Request, in op.ByID) (identity.Audience, error) {
	row, err := s.kind.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return identity.Audience{}, err
	}
	return identity.ReadAudience(ctx, s.db.Queries, r.Actor.OrganizationID, row.SharedWith)
}

func (s shared) share(ctx context.Context, r *op.Request, in identity.Sharing) (out identity.Audience, err error) {
	err = r.Commit(ctx, func(tx *store.Tx) error {
		row, err := s.kind.lock(ctx, tx, r.Actor, in.ID)
		if err == nil {
			out, err = in.Apply(ctx, r, tx, row.Name, row.CreatedBy, tx.ShareMaterial)
		}
		return err
	})
	return out, err
}
