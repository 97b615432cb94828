package knowledge

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const maxResources = 100

// ResourceName is a resource without its text.
type ResourceName struct {
	ID        uuid.UUID `json:"id"`
	Name      string    `json:"name"`
	Size      int32     `json:"size" doc:"In bytes."`
	UpdatedAt time.Time `json:"updated_at"`
}

// SkillResource is a text that belongs to a skill. A model can read it, and nothing ever runs it.
type SkillResource struct {
	ID        uuid.UUID `json:"id"`
	SkillID   uuid.UUID `json:"skill_id"`
	Name      string    `json:"name"`
	Content   string    `json:"content"`
	UpdatedAt time.Time `json:"updated_at"`
}

// NewResource is the input of AddResource.
type NewResource struct {
	SkillID uuid.UUID `json:"id" path:"id" doc:"The skill's."`
	Name    string    `json:"name" maxLength:"200" doc:"As the skill's body calls it, such as references/rates.md."`
	File
}

// The operations on a skill's resources.
var (
	AddResource = op.Operation[NewResource, SkillResource]{
		Name:    "add_skill_resource",
		Route:   "POST /skills/{id}/resources",
		Status:  http.StatusCreated,
		Needs:   Skills.edits,
		Summary: "Attach a text to a skill, in place of any of the same name.",
		Tool: &op.Tool{
			Destructive: true,
			Idempotent:  true,
			Description: "Attach a reference or a template to a skill, in place of any of the same name. " +
				"It is text for a model to read, and is never run.",
		},
	}
	GetResource = op.Operation[op.ByID, SkillResource]{
		Name:     "get_skill_resource",
		Route:    "GET /skill-resources/{id}",
		Needs:    Skills.views,
		ReadOnly: true,
		Summary:  "Read a skill's resource.",
		Tool: &op.Tool{
			Description: "Read one of a skill's resources, by the id that get_skill gives it.",
		},
	}
	DeleteResource = op.Operation[op.ByID, op.Nothing]{
		Name:    "delete_skill_resource",
		Route:   "DELETE /skill-resources/{id}",
		Status:  http.StatusNoContent,
		Needs:   Skills.edits,
		Summary: "Delete a skill's resource.",
	}
)

// resourceName normalizes the ways in which a skill's body may link a file, so that ./a\b.md and a/b.md are one name.
func resourceName(name string) string {
	withSlashes := strings.ReplaceAll(oneLine(name), `\`, "/")
	return strings.TrimPrefix(path.Clean("/"+withSlashes), "/")
}

func (s *Service) addResource(ctx context.Context, r *op.Request, in NewResource) (SkillResource, error) {
	content, err := in.text()
	if err != nil {
		return SkillResource{}, err
	}
	name := resourceName(in.Name)
	if name == "" {
		return SkillResource{}, fault.Invalid("name", "knowledge.name_empty")
	}
	if utf8.RuneCountInString(content) > maxBody {
		return SkillResource{}, fault.Invalid("content", "knowledge.part_too_long", "Part", "text", "Limit", maxBody)
	}
	var saved SkillResource
	err = r.Commit(ctx, func(tx *store.Tx) error {
		skill, err := Skills.lock(ctx, tx, r.Actor, in.SkillID)
		if err != nil {
			return err
		}
		r.About(skill.ID, "%s of %s", name, skill.Name)
		row, err := tx.SaveSkillResource(ctx, db.SaveSkillResourceParams{
			ID:      store.NewID(),
			SkillID: skill.ID,
			Name:    name,
			Content: content,
		})
		if err != nil {
			return fmt.Errorf("store the resource: %w", err)
		}
		saved = SkillResource(row)
		// The limit is checked after the write, so that a skill at the limit can still replace a resource.
		resources, err := tx.SkillResources(ctx, skill.ID)
		if err != nil {
			return fmt.Errorf("list the skill's resources: %w", err)
		}
		if len(resources) > maxResources {
			return fault.New(fault.Conflict, "knowledge.too_many_resources", "Limit", maxResources)
		}
		return nil
	})
	return saved, err
}

// findResource reads a resource whose skill the actor may see.
func findResource(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (SkillResource, error) {
	row, err := q.SkillResource(ctx, actor.OrganizationID, id)
	if err != nil {
		return SkillResource{}, asMissing(err, "resource")
	}
	if _, err := Skills.Find(ctx, q, actor, row.SkillID); err != nil {
		return SkillResource{}, asMissing(err, "resource")
	}
	return SkillResource(row), nil
}

func (s *Service) getResource(ctx context.Context, r *op.Request, in op.ByID) (SkillResource, error) {
	return findResource(ctx, s.db.Queries, r.Actor, in.ID)
}

func (s *Service) deleteResource(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		resource, err := findResource(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(resource.SkillID, "%s", resource.Name)
		return tx.DeleteSkillResource(ctx, resource.ID)
	})
}
