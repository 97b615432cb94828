package knowledge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/model"
)

// KnowledgeBase is a set of documents that are searched together.
type KnowledgeBase struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	Material
	Passages int64 `json:"passages"`
	Pending  int64 `json:"pending_documents" doc:"How many are still being taken in."`
	Failed   int64 `json:"failed_documents"`
	Binders
}

// NewBase is the input of CreateBase.
type NewBase struct {
	NewMaterial
	EmbeddingModelID *uuid.UUID `json:"embedding_model_id,omitzero" nullable:"true" doc:"With one, the search goes by meaning as well as by words."`
}

// BaseChange is the input of UpdateBase.
type BaseChange struct {
	MaterialChange
	EmbeddingModelID op.Optional[*uuid.UUID] `json:"embedding_model_id,omitzero" nullable:"true" doc:"Another one embeds every document anew."`
}

// The operations on a knowledge base.
var (
	CreateBase = op.Operation[NewBase, KnowledgeBase]{
		Name:    "create_knowledge_base",
		Route:   "POST /knowledge-bases",
		Status:  http.StatusCreated,
		Needs:   Bases.edits,
		Summary: "Create an empty knowledge base.",
		Tool: &op.Tool{
			Description: "Create an empty knowledge base, to fill with add_document. It needs no embedding model.",
		},
	}
	GetBase = op.Operation[op.ByID, KnowledgeBase]{
		Name:     "get_knowledge_base",
		Route:    "GET /knowledge-bases/{id}",
		Needs:    Bases.views,
		ReadOnly: true,
		Summary:  "Read a knowledge base, with counts of its documents.",
	}
	UpdateBase = op.Operation[BaseChange, KnowledgeBase]{
		Name:    "update_knowledge_base",
		Route:   "PATCH /knowledge-bases/{id}",
		Needs:   Bases.edits,
		Summary: "Change some fields of a knowledge base.",
	}
)

// sameID compares two optional ids.
func sameID(a, b *uuid.UUID) bool { return *cmp.Or(a, &uuid.Nil) == *cmp.Or(b, &uuid.Nil) }

// withEmbeddingModel returns the edit that sets a base's embedding model. A change of model deletes the base's vectors,
// which mean nothing to the new model, and has its documents embedded again.
func withEmbeddingModel(ctx context.Context, modelID op.Optional[*uuid.UUID]) materialEdit {
	return func(tx *store.Tx, base *db.Material) error {
		if !modelID.Set || sameID(modelID.Value, base.EmbeddingModelID) {
			return nil
		}
		base.EmbeddingModelID = modelID.Value
		documentStatus := Ready
		if modelID.Value != nil {
			if err := checkEmbeddingModel(ctx, tx, base.OrganizationID, *modelID.Value); err != nil {
				return err
			}
			documentStatus = Embedding
		}
		if err := tx.DeleteEmbeddings(ctx, base.ID); err != nil {
			return fmt.Errorf("delete the base's vectors: %w", err)
		}
		documentIDs, err := tx.EmbedAnew(ctx, documentStatus, base.ID)
		if err != nil {
			return fmt.Errorf("reset the base's documents: %w", err)
		}
		if documentStatus == Ready {
			return nil
		}
		return tx.Signal(ctx, flow.Intake, flow.Changed, documentIDs...)
	}
}

// checkEmbeddingModel refuses an id that is not that of one of the organization's embedding models.
func checkEmbeddingModel(ctx context.Context, tx *store.Tx, organizationID, modelID uuid.UUID) error {
	row, err := tx.Model(ctx, organizationID, modelID)
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("read the embedding model: %w", err)
	}
	if store.NoRows(err) || row.Kind != model.Embedding {
		return fault.Invalid("embedding_model_id", "knowledge.no_such_embedder")
	}
	return nil
}

func (s *Service) createBase(ctx context.Context, r *op.Request, in NewBase) (KnowledgeBase, error) {
	created, err := Bases.create(ctx, r, in.NewMaterial, withEmbeddingModel(ctx, op.Some(in.EmbeddingModelID)))
	if err != nil {
		return KnowledgeBase{}, err
	}
	return s.getBase(ctx, r, created)
}

func (s *Service) updateBase(ctx context.Context, r *op.Request, in BaseChange) (KnowledgeBase, error) {
	if err := Bases.update(ctx, r, in.MaterialChange, withEmbeddingModel(ctx, in.EmbeddingModelID)); err != nil {
		return KnowledgeBase{}, err
	}
	return s.getBase(ctx, r, op.ByID{ID: in.ID})
}

func (s *Service) getBase(ctx context.Context, r *op.Request, in op.ByID) (KnowledgeBase, error) {
	row, binders, err := s.findWithBinders(ctx, Bases, r.Actor, in.ID)
	if err != nil {
		return KnowledgeBase{}, err
	}
	counts, err := s.db.CountDocuments(ctx, []uuid.UUID{row.ID})
	if err != nil {
		return KnowledgeBase{}, fmt.Errorf("count the documents: %w", err)
	}
	base := KnowledgeBase{
		Material: showMaterial(row),
		Passages: counts.Passages,
		Pending:  counts.Unread + counts.Embedding,
		Failed:   counts.Failed,
		Binders:  binders,
	}
	base.Documents = &counts.Documents
	return base, nil
}
