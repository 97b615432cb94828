package knowledge

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

// Architect is the template of an agent that builds others.
const Architect = "architect"

//go:embed building-agents.md
var architectsSkill string

const architectsInstructions = "You are the Architect: you help people build and improve agents in Sluice, " +
	"with the platform's tools. " +
	"Load your skill on building agents before you create or change anything. " +
	"Each change waits for the person's approval, so say what you are about to do and why. " +
	"Report what the tools returned, and never call an agent tested or published unless they said so."

// TemplateChoice is the input of UseTemplate.
type TemplateChoice struct {
	Template string     `json:"template" enum:"architect"`
	Name     string     `json:"name,omitzero" maxLength:"100" default:"Architect"`
	ModelID  *uuid.UUID `json:"model_id,omitzero" nullable:"true" doc:"The model of its hosted runs."`
}

// UseTemplate creates an agent that is ready to be published.
var UseTemplate = op.Operation[TemplateChoice, agent.Agent]{
	Name:   "create_agent_from_template",
	Route:  "POST /agents/from-template",
	Status: http.StatusCreated,
	Needs:  []op.Permission{op.AgentsEdit},
	Summary: "Create the draft of an Architect, which builds agents through the platform's tools, and its " +
		"skill. This needs skills:edit too.",
}

func (s *Service) useTemplate(ctx context.Context, r *op.Request, in TemplateChoice) (agent.Agent, error) {
	if !r.Actor.Can(op.SkillsEdit) {
		return agent.Agent{}, op.Lacks(op.SkillsEdit)
	}
	var created agent.Agent
	err := r.Commit(ctx, func(tx *store.Tx) error {
		skillID, err := installSkill(ctx, tx, r.Actor, architectsSkill)
		if err != nil {
			return err
		}
		created, err = s.agents.Insert(ctx, tx, r, agent.NewAgent{Spec: agent.Spec{
			Name:         cmp.Or(in.Name, "Architect"),
			Instructions: architectsInstructions,
			ModelID:      in.ModelID,
			MCPServers:   []agent.Binding{{Account: connection.Platform, Approval: agent.HoldWrites}},
			Materials:    agent.Materials{SkillIDs: []uuid.UUID{skillID}},
		}})
		return err
	})
	return created, err
}

// installSkill creates a template's skill from the text of its SKILL.md, and returns the skill's id. If the actor can
// see a skill of the same name, that skill is used, with whatever edits it has had. If a hidden skill has the name, the
// name gets a number.
func installSkill(ctx context.Context, tx *store.Tx, actor op.Actor, text string) (uuid.UUID, error) {
	file, err := parseSkill(text)
	if err != nil {
		return uuid.Nil, err
	}
	if err := tx.Lock(ctx, "templates of "+actor.OrganizationID.String()); err != nil {
		return uuid.Nil, err
	}
	baseName := file.Name
	for suffix := 2; ; suffix++ {
		existing, err := tx.MaterialByName(ctx, actor.OrganizationID, Skills.Name, foldName(file.Name))
		if store.NoRows(err) {
			break
		}
		if err != nil {
			return uuid.Nil, fmt.Errorf("find the template's skill: %w", err)
		}
		if actor.Sees(existing.SharedWith, existing.CreatedBy) {
			return existing.ID, nil
		}
		file.Name = fmt.Sprintf("%s-%d", baseName, suffix)
	}
	id, err := Skills.insert(ctx, tx, actor, file.NewMaterial, file.fill)
	if err != nil {
		return uuid.Nil, err
	}
	if err := op.Record(ctx, tx, actor, CreateSkill.Name, id, file.Name); err != nil {
		return uuid.Nil, fmt.Errorf("audit the new skill: %w", err)
	}
	return id, nil
}
