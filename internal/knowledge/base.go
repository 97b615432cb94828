package knowledge

import (
	"cmp"
	"context"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/model"
)

// KnowledgeBase is some documents to search.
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
		Name: "create_knowledge_base", Route: "POST /knowledge-bases", Status: http.StatusCreated, Needs: Bases.edits,
		Summary: "Create an empty knowledge base.",
		Tool: &op.Tool{
			Description: "Create an empty knowledge base, to fill with add_document. It needs no embedding model.",
		},
	}
	GetBase = op.Operation[op.ByID, KnowledgeBase]{
		Name: "get_knowledge_base", Route: "GET /knowledge-bases/{id}", Needs: Bases.views, ReadOnly: true,
		Summary: "Read a knowledge base, with counts of its documents.",
	}
	UpdateBase = op.Operation[BaseChange, KnowledgeBase]{
		Name: "update_knowledge_base", Route: "PATCH /knowledge-bases/{id}", Needs: Bases.edits,
		Summary: "Change some fields of a knowledge base.",
	}
)

func sameID(a, b *uuid.UUID) bool { return *cmp.Or(a, &uuid.Nil) == *cmp.Or(b, &uuid.Nil) }

// withEmbeddingModel drops the vectors of an earlier model, which mean nothing to the new one.
func withEmbeddingModel(ctx context.Context, id op.Optional[*uuid.UUID]) edit {
	return func(tx *store.Tx, row *db.Material) error {
		if !id.Set || sameID(id.Value, row.EmbeddingModelID) {
			return nil
		}
		status := Ready
		if row.EmbeddingModelID = id.Value; id.Value != nil {
			status = Embedding
			if m, err := tx.Model(ctx, row.OrganizationID, *id.Value); err != nil && !store.NoRows(err) {
				return err
			} else if m.Kind != model.Embedding {
				return fault.Invalid("embedding_model_id", "knowledge.no_such_embedder")
			}
		}
		if err := tx.DeleteEmbeddings(ctx, row.ID); err != nil {
			return err
		}
		documents, err := tx.EmbedAnew(ctx, status, row.ID)
		if err != nil || status == Ready {
			return err
		}
		return tx.WakeAll(ctx, flow.Intake, documents...)
	}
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
	row, binders, err := s.open(ctx, Bases, r.Actor, in.ID)
	if err != nil {
		return KnowledgeBase{}, err
	}
	count, err := s.db.CountDocuments(ctx, []uuid.UUID{row.ID})
	base := KnowledgeBase{Material: show(row), Passages: count.Passages, Pending: count.Unread + count.Embedding, Failed: count.Failed, Binders: binders}
	base.Documents = &count.Documents
	return base, err
}
