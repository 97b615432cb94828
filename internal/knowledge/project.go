package knowledge

import (
	"context"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// ProjectName is all that a list shows of a project.
type ProjectName struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
}

// Project is a group of conversations whose models get the same instructions.
type Project struct {
	Material
	Instructions    string      `json:"instructions"`
	DefaultAgentID  *uuid.UUID  `json:"default_agent_id"`
	ConversationIDs []uuid.UUID `json:"conversation_ids" doc:"The latest 50 of your own."`
}

// NewProject is the input of CreateProject.
type NewProject struct {
	NewMaterial
	Instructions   string     `json:"instructions,omitzero" maxLength:"100000" doc:"Told to the model in each of its conversations, after the agent's own."`
	DefaultAgentID *uuid.UUID `json:"default_agent_id,omitzero" nullable:"true" doc:"The agent that its conversations begin with."`
}

// ProjectChange is the input of UpdateProject.
type ProjectChange struct {
	MaterialChange
	Instructions   *string                 `json:"instructions,omitzero" maxLength:"100000"`
	DefaultAgentID op.Optional[*uuid.UUID] `json:"default_agent_id,omitzero" nullable:"true"`
}

// The operations on a project.
var (
	ListProjects = op.Operation[op.Page, op.List[ProjectName]]{
		Name:     "list_projects",
		Route:    "GET /projects",
		Needs:    Projects.views,
		ReadOnly: true,
		Summary:  "List the ids and names of the projects that you may see.",
		Tool: &op.Tool{
			Description: "List the ids and names of the projects that you may see.",
		},
	}
	CreateProject = op.Operation[NewProject, Project]{
		Name:    "create_project",
		Route:   "POST /projects",
		Status:  http.StatusCreated,
		Needs:   Projects.edits,
		Summary: "Create a project, which is private until you share it.",
		Tool: &op.Tool{
			Description: "Create a project: instructions that each of its conversations gets, and a default agent. It is " +
				"private unless you give sharing.",
		},
	}
	GetProject = op.Operation[op.ByID, Project]{
		Name:     "get_project",
		Route:    "GET /projects/{id}",
		Needs:    Projects.views,
		ReadOnly: true,
		Summary:  "Read a project, with its instructions and your conversations in it.",
		Tool: &op.Tool{
			Description: "Read a project: its instructions, its default agent and the ids of your conversations in it. " +
				"To work in it, give run_agent its id as project_id.",
		},
	}
	UpdateProject = op.Operation[ProjectChange, Project]{
		Name:    "update_project",
		Route:   "PATCH /projects/{id}",
		Needs:   Projects.edits,
		Summary: "Change some fields of a project.",
	}
)

// EnterProject finds a project that the actor wants to hold a conversation in. The model will be told the project's
// instructions, which is as good as reading them, so the actor needs the permission to view projects.
func EnterProject(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (db.Material, error) {
	if !actor.Can(op.ProjectsView) {
		return db.Material{}, op.Lacks(op.ProjectsView)
	}
	return Projects.Find(ctx, q, actor, id)
}

func (s *Service) listProjects(ctx context.Context, r *op.Request, page op.Page) (op.List[ProjectName], error) {
	projects, err := s.handlersFor(Projects).list(ctx, r, page)
	if err != nil {
		return op.List[ProjectName]{}, err
	}
	names := op.Map(projects.Items, func(m Material) ProjectName { return ProjectName{ID: m.ID, Name: m.Name} })
	return op.List[ProjectName]{Items: names, Total: projects.Total}, nil
}

// withProject returns the edit that sets a project's instructions and default agent. The actor must be able to see a
// new default agent.
func (s *Service) withProject(
	ctx context.Context, actor op.Actor, instructions *string, agentID op.Optional[*uuid.UUID],
) materialEdit {
	return func(tx *store.Tx, row *db.Material) error {
		setIfGiven(&row.Body, instructions)
		if !agentID.Set || sameID(agentID.Value, row.DefaultAgentID) {
			return nil
		}
		row.DefaultAgentID = agentID.Value
		if agentID.Value == nil {
			return nil
		}
		_, err := s.agents.Find(ctx, tx.Queries, actor, *agentID.Value)
		if fault.Is(err, fault.NotFound) {
			return fault.Invalid("default_agent_id", "knowledge.no_such_agent")
		}
		return err
	}
}

func (s *Service) createProject(ctx context.Context, r *op.Request, in NewProject) (Project, error) {
	if in.Sharing == nil {
		// Unlike other materials, a project is private until it is shared.
		in.Sharing = &identity.Audience{}
	}
	edit := s.withProject(ctx, r.Actor, &in.Instructions, op.Some(in.DefaultAgentID))
	created, err := Projects.create(ctx, r, in.NewMaterial, edit)
	if err != nil {
		return Project{}, err
	}
	return s.getProject(ctx, r, created)
}

func (s *Service) updateProject(ctx context.Context, r *op.Request, in ProjectChange) (Project, error) {
	edit := s.withProject(ctx, r.Actor, in.Instructions, in.DefaultAgentID)
	if err := Projects.update(ctx, r, in.MaterialChange, edit); err != nil {
		return Project{}, err
	}
	return s.getProject(ctx, r, op.ByID{ID: in.ID})
}

func showProject(row db.Material) Project {
	return Project{Material: showMaterial(row), Instructions: row.Body, DefaultAgentID: row.DefaultAgentID}
}

func (s *Service) getProject(ctx context.Context, r *op.Request, in op.ByID) (Project, error) {
	row, err := Projects.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return Project{}, err
	}
	conversations, err := s.db.ListConversations(ctx, db.ListConversationsParams{
		OrganizationID: r.Actor.OrganizationID,
		UserID:         r.Actor.UserID,
		CallerID:       r.Actor.ID,
		Personal:       r.Actor.Can(op.AccountsUse),
		ProjectID:      &row.ID,
		PageSize:       op.Page{}.Size(),
	})
	if err != nil {
		return Project{}, fmt.Errorf("list the project's conversations: %w", err)
	}
	project := showProject(row)
	project.ConversationIDs = op.Map(conversations, func(c db.Conversation) uuid.UUID { return c.ID })
	return project, nil
}
