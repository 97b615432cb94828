package knowledge

import (
	"context"
	"fmt"
	"net/http"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// Skill is a procedure for agents. An agent is told the skill's name and description, and loads its body on demand.
type Skill struct {
	Material
	Body        string         `json:"body"`
	FrontMatter string         `json:"front_matter,omitzero" doc:"That of the SKILL.md that it was imported from. It has no effect."`
	Resources   []ResourceName `json:"resources"`
	Binders
}

// NewSkill is the input of CreateSkill.
type NewSkill struct {
	NewMaterial
	Body string `json:"body" maxLength:"100000" doc:"The procedure, in Markdown."`
}

// SkillImport is the input of ImportSkill.
type SkillImport struct {
	File
	Sharing *identity.Audience `json:"sharing,omitzero" doc:"Who may see it. By default, everyone."`
}

// SkillChange is the input of UpdateSkill.
type SkillChange struct {
	MaterialChange
	Body *string `json:"body,omitzero" maxLength:"100000"`
}

// The operations on a skill.
var (
	CreateSkill = op.Operation[NewSkill, Skill]{
		Name:    "create_skill",
		Route:   "POST /skills",
		Status:  http.StatusCreated,
		Needs:   Skills.edits,
		Summary: "Create a skill, which needs a description.",
		Tool: &op.Tool{
			Description: "Save a procedure as a skill, such as one that has just worked. " +
				"Its description must say when to use it, since a model chooses by that.",
		},
	}
	ImportSkill = op.Operation[SkillImport, Skill]{
		Name:    "import_skill",
		Route:   "POST /skills/import",
		Status:  http.StatusCreated,
		Needs:   Skills.edits,
		Summary: "Create a skill from a SKILL.md, whose front matter has its name and description.",
		Tool: &op.Tool{
			Description: "Create a skill from the whole text of a SKILL.md, with its front matter.",
		},
	}
	GetSkill = op.Operation[op.ByID, Skill]{
		Name:     "get_skill",
		Route:    "GET /skills/{id}",
		Needs:    Skills.views,
		ReadOnly: true,
		Summary:  "Read a skill, with the names of its resources.",
		Tool: &op.Tool{
			Description: "Read a skill: its body, the names of its resources and the agents that bind it.",
		},
	}
	UpdateSkill = op.Operation[SkillChange, Skill]{
		Name:    "update_skill",
		Route:   "PATCH /skills/{id}",
		Needs:   Skills.edits,
		Summary: "Change some fields of a skill. The agents that bind it get the change without being published again.",
		Tool: &op.Tool{
			Destructive: true,
			Idempotent:  true,
			Description: "Change a skill, and keep the fields that you leave out. Read it first with get_skill. " +
				"Every agent that binds it gets the change at once.",
		},
	}
)

func checkSkill(row *db.Material) error {
	var problems fault.Fields
	if row.Description == "" {
		problems.Add("description", "knowledge.description_empty")
	}
	if isBlank(row.Body) {
		problems.Add("body", "knowledge.required")
	}
	return problems.Err()
}

func (s *Service) createSkill(ctx context.Context, r *op.Request, in NewSkill) (Skill, error) {
	return s.addSkill(ctx, r, skillFile{NewSkill: in})
}

func (s *Service) importSkill(ctx context.Context, r *op.Request, in SkillImport) (Skill, error) {
	text, err := in.text()
	if err != nil {
		return Skill{}, err
	}
	file, err := parseSkill(text)
	if err != nil {
		return Skill{}, err
	}
	file.Sharing = in.Sharing
	return s.addSkill(ctx, r, file)
}

func (s *Service) addSkill(ctx context.Context, r *op.Request, file skillFile) (Skill, error) {
	created, err := Skills.create(ctx, r, file.NewMaterial, file.fill)
	if err != nil {
		return Skill{}, err
	}
	return s.getSkill(ctx, r, created)
}

func (s *Service) updateSkill(ctx context.Context, r *op.Request, in SkillChange) (Skill, error) {
	edit := func(_ *store.Tx, row *db.Material) error {
		setIfGiven(&row.Body, in.Body)
		return checkSkill(row)
	}
	if err := Skills.update(ctx, r, in.MaterialChange, edit); err != nil {
		return Skill{}, err
	}
	return s.getSkill(ctx, r, op.ByID{ID: in.ID})
}

func (s *Service) getSkill(ctx context.Context, r *op.Request, in op.ByID) (Skill, error) {
	row, binders, err := s.findWithBinders(ctx, Skills, r.Actor, in.ID)
	if err != nil {
		return Skill{}, err
	}
	resources, err := s.db.SkillResources(ctx, row.ID)
	if err != nil {
		return Skill{}, fmt.Errorf("list the skill's resources: %w", err)
	}
	return Skill{
		Material:    showMaterial(row),
		Body:        row.Body,
		FrontMatter: row.FrontMatter,
		Binders:     binders,
		Resources:   op.Map(resources, func(resource db.SkillResourcesRow) ResourceName { return ResourceName(resource) }),
	}, nil
}
