package knowledge

import (
	"cmp"
	"context"
	_ "embed" // For the Architect's skill.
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

const architectsInstructions = "You are the Architect: you help people build and improve agents in Sluice, with the platform's tools. " +
	"Load your skill on building agents before you create or change anything. Each change waits for the person's approval, " +
	"so say what you are about to do and why. Report what the tools returned, and never call an agent tested or published unless they said so."

// TemplateChoice is the input of UseTemplate.
type TemplateChoice struct {
	Template string     `json:"template" enum:"architect"`
	Name     string     `json:"name,omitzero" maxLength:"100" default:"Architect"`
	ModelID  *uuid.UUID `json:"model_id,omitzero" nullable:"true" doc:"The model of its hosted runs."`
}

// UseTemplate creates an agent that is ready to be published.
var UseTemplate = op.Operation[TemplateChoice, agent.Agent]{
	Name: "create_agent_from_template", Route: "POST /agents/from-template", Status: http.StatusCreated, Needs: []op.Permission{op.AgentsEdit},
	Summary: "Create the draft of an Architect, which builds agents through the platform's tools, and its skill. This needs skills:edit too.",
}

func (s *Service) useTemplate(ctx context.Context, r *op.Request, in TemplateChoice) (a agent.Agent, err error) {
	if !r.Actor.Can(op.SkillsEdit) {
		return a, op.Lacks(op.SkillsEdit)
	}
	err = r.Commit(ctx, func(tx *store.Tx) error {
		skill, err := installSkill(ctx, tx, r.Actor, architectsSkill)
		if err != nil {
			return err
		}
		a, err = s.agents.Insert(ctx, tx, r, agent.NewAgent{Spec: agent.Spec{
			Name: cmp.Or(in.Name, "Architect"), Instructions: architectsInstructions, ModelID: in.ModelID,
			MCPServers: []agent.Binding{{Account: connection.Platform, Approval: agent.HoldWrites}},
			Materials:  agent.Materials{SkillIDs: []uuid.UUID{skill}},
		}})
		return err
	})
	return a, err
}

// installSkill uses the skill of the same name if the actor sees one, with whatever edits it has had.
func installSkill(ctx context.Context, tx *store.Tx, actor op.Actor, source string) (uuid.UUID, error) {
	file, err := parseSkill(source)
	if err != nil {
		return uuid.Nil, err
	}
	if err := tx.Lock(ctx, "templates of "+actor.OrganizationID.String()); err != nil {
		return uuid.Nil, err
	}
	for name, n := file.Name, 2; ; file.Name, n = fmt.Sprint(name, "-", n), n+1 {
		switch row, err := tx.MaterialByName(ctx, actor.OrganizationID, Skills.Name, foldName(file.Name)); {
		case store.NoRows(err):
			id, err := Skills.insert(ctx, tx, actor, file.NewMaterial, file.fill)
			if err != nil {
				return id, err
			}
			return id, op.Record(ctx, tx, actor, CreateSkill.Name, id, file.Name)
		case err != nil, actor.Sees(row.SharedWith, row.CreatedBy):
			return row.ID, err
		}
	}
}
