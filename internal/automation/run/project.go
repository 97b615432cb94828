package run

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
)

// NewProjectRun is the input of StartInProject.
type NewProjectRun struct {
	ProjectID      uuid.UUID `json:"id" path:"id" doc:"The project's."`
	IdempotencyKey string    `json:"idempotency_key,omitzero" header:"Idempotency-Key" doc:"The same key and request return the same run for 30 days."`
	Prompt         string    `json:"prompt" maxLength:"200000"`
	Timezone       string    `json:"timezone,omitzero" maxLength:"100" doc:"The zone whose date and time the model is told, like Asia/Tokyo. By default that of your latest chat, or UTC."`
}

// StartInProject is Start with the project's default agent.
var StartInProject = op.Operation[NewProjectRun, Run]{
	Name: "run_in_project", Route: "POST /projects/{id}/run", Status: http.StatusAccepted,
	Needs:   []op.Permission{op.AgentsRun},
	Summary: "Begin a conversation in a project, with its default agent. This needs projects:view too.",
}

func (s *Service) startInProject(ctx context.Context, r *op.Request, in NewProjectRun) (Run, error) {
	project, err := knowledge.EnterProject(ctx, s.DB.Queries, r.Actor, in.ProjectID)
	if err != nil {
		return Run{}, err
	}
	if project.DefaultAgentID == nil {
		return Run{}, fault.New(fault.Conflict, "run.no_default_agent")
	}
	return s.start(ctx, r, NewRun{
		AgentID:        *project.DefaultAgentID,
		ProjectID:      project.ID,
		Prompt:         in.Prompt,
		Timezone:       in.Timezone,
		IdempotencyKey: in.IdempotencyKey,
	})
}
