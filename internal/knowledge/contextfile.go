package knowledge

import (
	"cmp"
	"context"
	"net/http"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Mode is how a context file reaches a model.
type Mode = db.ContextMode

// The modes of a context file.
const (
	// Inject puts the whole file into the instructions.
	Inject Mode = "inject"
	// Link names the file in the instructions, and the model reads it on demand.
	Link Mode = "link"
)

// ContextFile is a text that an agent has in every run.
type ContextFile struct {
	Material
	Body string `json:"body"`
	Binders
}

// NewContextFile is the input of CreateContextFile.
type NewContextFile struct {
	NewMaterial
	Body string `json:"body" maxLength:"100000"`
	Mode Mode   `json:"mode,omitzero" enum:"inject,link" default:"inject" doc:"inject goes into every run's instructions, and link is read on demand."`
}

// ContextFileChange is the input of UpdateContextFile.
type ContextFileChange struct {
	MaterialChange
	Body *string `json:"body,omitzero" maxLength:"100000"`
	Mode Mode    `json:"mode,omitzero" enum:"inject,link"`
}

// The operations on a context file.
var (
	CreateContextFile = op.Operation[NewContextFile, ContextFile]{
		Name:    "create_context_file",
		Route:   "POST /context-files",
		Status:  http.StatusCreated,
		Needs:   ContextFiles.edits,
		Summary: "Create a context file.",
		Tool: &op.Tool{
			Description: "Save standing material for agents. With inject it is in the instructions of every run, so keep " +
				"it short. With link it is read on demand.",
		},
	}
	GetContextFile = op.Operation[op.ByID, ContextFile]{
		Name:     "get_context_file",
		Route:    "GET /context-files/{id}",
		Needs:    ContextFiles.views,
		ReadOnly: true,
		Summary:  "Read a context file.",
		Tool: &op.Tool{
			Description: "Read a context file: its body, its mode and the agents that bind it.",
		},
	}
	UpdateContextFile = op.Operation[ContextFileChange, ContextFile]{
		Name:  "update_context_file",
		Route: "PATCH /context-files/{id}",
		Needs: ContextFiles.edits,
		Summary: "Change some fields of a context file. The agents that bind it get the change without being " +
			"published again.",
		Tool: &op.Tool{
			Destructive: true,
			Idempotent:  true,
			Description: "Change a context file, and keep the fields that you leave out. " +
				"Every agent that binds it gets the change in its next run.",
		},
	}
)

// withBodyAndMode returns the edit that sets a context file's body and mode, where they are given.
func withBodyAndMode(body *string, mode Mode) materialEdit {
	return func(_ *store.Tx, row *db.Material) error {
		row.Mode = cmp.Or(mode, row.Mode, Inject)
		setIfGiven(&row.Body, body)
		if isBlank(row.Body) {
			return fault.Invalid("body", "knowledge.required")
		}
		return nil
	}
}

func (s *Service) createContextFile(ctx context.Context, r *op.Request, in NewContextFile) (ContextFile, error) {
	created, err := ContextFiles.create(ctx, r, in.NewMaterial, withBodyAndMode(&in.Body, in.Mode))
	if err != nil {
		return ContextFile{}, err
	}
	return s.getContextFile(ctx, r, created)
}

func (s *Service) updateContextFile(ctx context.Context, r *op.Request, in ContextFileChange) (ContextFile, error) {
	if err := ContextFiles.update(ctx, r, in.MaterialChange, withBodyAndMode(in.Body, in.Mode)); err != nil {
		return ContextFile{}, err
	}
	return s.getContextFile(ctx, r, op.ByID{ID: in.ID})
}

func (s *Service) getContextFile(ctx context.Context, r *op.Request, in op.ByID) (ContextFile, error) {
	row, binders, err := s.findWithBinders(ctx, ContextFiles, r.Actor, in.ID)
	if err != nil {
		return ContextFile{}, err
	}
	return ContextFile{Material: showMaterial(row), Body: row.Body, Binders: binders}, nil
}
