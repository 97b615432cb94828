package agent

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// DraftChange is the input of SaveDraft.
type DraftChange struct {
	ID       uuid.UUID `json:"id" path:"id"`
	Spec     Spec      `json:"spec"`
	Revision int32     `json:"revision,omitzero" doc:"The draft_revision that was edited. If given, a newer draft is a conflict."`
}

// DraftUpdate is the input of UpdateDraft.
type DraftUpdate struct {
	ID       uuid.UUID  `json:"id" path:"id"`
	Spec     SpecFields `json:"spec,omitzero"`
	Revision int32      `json:"revision,omitzero" doc:"The draft_revision that was edited. If given, a newer draft is a conflict."`

	AddCapabilities []CapabilityBinding `json:"add_capabilities,omitzero" maxItems:"20" doc:"Each an id from list_capabilities, or {id, config}. A config replaces that capability's whole config, and without one it keeps what it has."`
}

// SpecFields holds the fields of a Spec that an update changes.
type SpecFields struct {
	Name              *string                 `json:"name,omitzero" maxLength:"100"`
	Instructions      *string                 `json:"instructions,omitzero" maxLength:"100000"`
	ModelID           op.Optional[*uuid.UUID] `json:"model_id,omitzero" nullable:"true"`
	MaxSteps          *int32                  `json:"max_steps,omitzero" minimum:"1" maximum:"1000"`
	MCPServers        *[]Binding              `json:"mcp_servers,omitzero" maxItems:"200" doc:"Replaces every binding."`
	MaxToolNameLength *int                    `json:"max_tool_name_length,omitzero" minimum:"20" maximum:"64"`
	ToolSearch        *bool                   `json:"tool_search,omitzero"`
	SkillIDs          *[]uuid.UUID            `json:"skill_ids,omitzero" maxItems:"100" doc:"Replaces the whole list."`
	ContextIDs        *[]uuid.UUID            `json:"context_ids,omitzero" maxItems:"20" doc:"Replaces the whole list."`
	CollectionIDs     *[]uuid.UUID            `json:"collection_ids,omitzero" maxItems:"20" doc:"Replaces the whole list."`
}

// DraftChoice is the input of Discard.
type DraftChoice struct {
	ID       uuid.UUID `json:"id" path:"id"`
	Revision int32     `json:"revision,omitzero" query:"revision" doc:"If given, a newer draft is a conflict."`
}

// The operations on a draft.
var (
	SaveDraft = op.Operation[DraftChange, Agent]{
		Name: "save_agent_draft", Route: "PUT /agents/{id}/draft", Needs: needsEdit,
		Summary: "Replace an agent's draft. What is published stays as it is.",
	}
	UpdateDraft = op.Operation[DraftUpdate, Agent]{
		Name: "update_agent_draft", Route: "PATCH /agents/{id}/draft", Needs: needsEdit,
		Summary: "Change some fields of an agent's draft.",
		Tool: &op.Tool{
			Destructive: true, Idempotent: true,
			Description: "Change fields of an agent's draft, and keep those that you leave out. Each list in the spec is " +
				"replaced as a whole, so read it first with get_agent. What is published stays as it is.",
		},
	}
	Discard = op.Operation[DraftChoice, op.Nothing]{
		Name: "discard_agent_draft", Route: "DELETE /agents/{id}/draft", Status: http.StatusNoContent, Needs: needsEdit,
		Summary: "Delete an agent of your own that was never published.",
		Tool: &op.Tool{
			Destructive: true, Idempotent: true, PinsDraft: true,
			Description: "Delete an agent that the person created and that was never published, to undo a draft " +
				"made by mistake.",
		},
	}
)

func (s *Service) saveDraft(ctx context.Context, r *op.Request, in DraftChange) (Agent, error) {
	return s.editDraft(ctx, r, in.ID, in.Revision, func(spec *Spec) error {
		*spec = in.Spec
		return nil
	})
}

func (s *Service) updateDraft(ctx context.Context, r *op.Request, in DraftUpdate) (Agent, error) {
	return s.editDraft(ctx, r, in.ID, in.Revision, func(spec *Spec) error {
		setIfGiven(&spec.Name, in.Spec.Name)
		setIfGiven(&spec.Instructions, in.Spec.Instructions)
		setIfGiven(&spec.MCPServers, in.Spec.MCPServers)
		setIfGiven(&spec.MaxToolNameLength, in.Spec.MaxToolNameLength)
		setIfGiven(&spec.ToolSearch, in.Spec.ToolSearch)
		setIfGiven(&spec.MaxSteps, in.Spec.MaxSteps)
		setIfGiven(&spec.SkillIDs, in.Spec.SkillIDs)
		setIfGiven(&spec.ContextIDs, in.Spec.ContextIDs)
		setIfGiven(&spec.CollectionIDs, in.Spec.CollectionIDs)
		if in.Spec.ModelID.Set {
			spec.ModelID = in.Spec.ModelID.Value
		}
		return s.addCapabilities(spec, "add_capabilities", in.AddCapabilities)
	})
}

func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// editDraft edits an agent's draft under the agent's lock, provided that the draft is still at the given revision.
func (s *Service) editDraft(
	ctx context.Context, r *op.Request, id uuid.UUID, revision int32, edit func(*Spec) error,
) (Agent, error) {
	return s.change(ctx, r, id, func(tx *store.Tx, agent Agent) error {
		if err := agent.AtRevision(revision); err != nil {
			return err
		}
		if err := edit(&agent.Draft); err != nil {
			return err
		}
		draft, err := encodeSpec(&agent.Draft)
		if err != nil {
			return err
		}
		r.About(agent.ID, "%s", agent.Draft.Name)
		return tx.SaveDraft(ctx, draft, agent.ID)
	})
}

func (s *Service) discard(ctx context.Context, r *op.Request, in DraftChoice) (op.Nothing, error) {
	err := s.remove(ctx, r, in.ID, func(agent Agent) error {
		if agent.CreatedBy != r.Actor.UserID {
			return fault.New(fault.Forbidden, "agent.not_your_draft")
		}
		if agent.Published != nil {
			return fault.New(fault.Conflict, "agent.no_mere_draft")
		}
		return agent.AtRevision(in.Revision)
	})
	return op.Nothing{}, err
}

// AtRevision refuses if the draft has changed since the revision that the person saw. Revision zero matches any draft.
func (a *Agent) AtRevision(revision int32) error {
	if revision != 0 && revision != a.DraftRevision {
		return fault.New(fault.Conflict, "agent.draft_changed", "Revision", revision)
	}
	return nil
}
