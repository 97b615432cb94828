package knowledge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

const (
	usualHits, mostHits = 8, 30
	// fusedFrom is how many passages each ranking brings to their fusion.
	fusedFrom = 50
	// fusionDamping is the usual constant of reciprocal rank fusion: agreement counts for more than one first place.
	fusionDamping = 60
)

// KnowledgeQuery is the input of Search.
type KnowledgeQuery struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	Query  string    `json:"query,omitzero" query:"query" maxLength:"1000" doc:"Words or a question."`
	BaseID uuid.UUID `json:"knowledge_base_id,omitzero" query:"knowledge_base_id" doc:"By default, all that you may see."`
	Limit  int32     `json:"limit,omitzero" query:"limit" minimum:"1" maximum:"30" default:"8"`
}

// Hits is the output of Search.
type Hits struct {
	Items   []Hit          `json:"items" doc:"The best first."`
	Hybrid  bool           `json:"hybrid" doc:"Whether the search went by meaning as well as by words."`
	Notices []i18n.Message `json:"notices" doc:"Why something may be missing or wrong."`
}

// Hit is a passage, with the document that it is from.
type Hit struct {
	BaseID     uuid.UUID `json:"knowledge_base_id"`
	Base       string    `json:"knowledge_base"`
	DocumentID uuid.UUID `json:"document_id"`
	Document   string    `json:"document"`
	URL        string    `json:"url" doc:"The passage in the console."`
	Passage

	mayBeMisread bool
}

// Search finds passages.
var Search = op.Operation[KnowledgeQuery, Hits]{
	Name: "search_knowledge", Route: "GET /knowledge/search", Needs: Bases.views, ReadOnly: true,
	Summary: "Search the knowledge bases that you may see. Each hit cites its document and its place there.",
	Tool: &op.Tool{
		Description: "Search one knowledge base, or all that you may see. Each hit is a passage, with the document and " +
			"the place to cite.",
	},
}

// base is as much of a knowledge base as a search needs.
type base = db.VisibleBasesRow

func idsOf(bases []base) []uuid.UUID { return op.Map(bases, func(b base) uuid.UUID { return b.ID }) }

func (s *Service) searchBases(ctx context.Context, r *op.Request, in KnowledgeQuery) (_ Hits, err error) {
	var bases []base
	if in.BaseID == uuid.Nil {
		bases, err = s.db.VisibleBases(ctx, r.Actor.OrganizationID, r.Actor.Principals())
	} else {
		var row db.Material
		row, err = Bases.Find(ctx, s.db.Queries, r.Actor, in.BaseID)
		bases = []base{{ID: row.ID, Name: row.Name, EmbeddingModelID: row.EmbeddingModelID}}
	}
	if err != nil {
		return Hits{}, err
	}
	return s.search(ctx, r.Actor.OrganizationID, bases, in.Query, in.Limit)
}

// search takes bases that the caller may see, and nothing outside them has a part in its ranking.
func (s *Service) search(ctx context.Context, organization uuid.UUID, bases []base, query string, limit int32) (hits Hits, _ error) {
	if query = oneLine(query); query == "" {
		return Hits{Notices: []i18n.Message{i18n.New("knowledge.query_empty")}}, nil
	}
	count, err := s.db.CountDocuments(ctx, idsOf(bases))
	if count.Unread > 0 {
		hits.Notices = append(hits.Notices, i18n.New("knowledge.unread_not_searched", "Number", count.Unread))
	}
	if err != nil || count.Passages == 0 {
		return hits, err
	}
	byWords, isPartial, err := s.byWords(ctx, idsOf(bases), count.Passages, query)
	if err != nil {
		return hits, err
	}
	if isPartial {
		hits.Notices = append(hits.Notices, i18n.New("knowledge.too_many_matches", "Number", fullMatches))
	}
	rankings, byModel := [][]int64{byWords}, map[uuid.UUID][]uuid.UUID{}
	for _, b := range bases {
		if b.EmbeddingModelID != nil {
			byModel[*b.EmbeddingModelID] = append(byModel[*b.EmbeddingModelID], b.ID)
		}
	}
	for embedder, its := range byModel {
		switch ranking, err := s.byMeaning(ctx, organization, embedder, its, query); {
		case err == nil:
			rankings, hits.Hybrid = append(rankings, ranking), true
		case modelFailure(err) != nil:
			hits.Notices = append(hits.Notices, i18n.New("knowledge.only_words", "Cause", modelFailure(err).Reason))
		default:
			return hits, err
		}
	}
	hits.Items, err = s.cite(ctx, bases, fuse(rankings, int(cmp.Or(limit, usualHits))))
	hits.Notices = append(hits.Notices, misreadNotices(hits.Items)...)
	return hits, err
}

// misreadNotices tell whoever reads the hits, be it a person or a model, which documents not to trust.
func misreadNotices(hits []Hit) (notices []i18n.Message) {
	var named []string
	for _, hit := range hits {
		if !hit.mayBeMisread {
			continue
		}
		if !slices.Contains(named, hit.Document) {
			named = append(named, hit.Document)
			notices = append(notices, i18n.New("knowledge.check_numbers", "Name", hit.Document))
		}
	}
	return notices
}

// fuse goes by places, since the scores of words and of different models have nothing in common.
func fuse(rankings [][]int64, limit int) []int64 {
	scores := map[int64]float64{}
	for _, ranking := range rankings {
		for place, id := range ranking {
			scores[id] += 1 / float64(fusionDamping+place+1)
		}
	}
	return best(scores, limit)
}

func best(scores map[int64]float64, limit int) []int64 {
	ids := slices.SortedFunc(maps.Keys(scores), func(a, b int64) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	return ids[:min(limit, len(ids))]
}

func (s *Service) cite(ctx context.Context, bases []base, ids []int64) ([]Hit, error) {
	rows, err := s.db.PassagesAmong(ctx, ids)
	slices.SortFunc(rows, func(a, b db.PassagesAmongRow) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return op.Map(rows, func(row db.PassagesAmongRow) Hit {
		return Hit{
			BaseID: row.BaseID, Base: bases[slices.IndexFunc(bases, func(b base) bool { return b.ID == row.BaseID })].Name,
			DocumentID: row.DocumentID, Document: row.Document, URL: s.publicURL + PassagePath(row.DocumentID, row.Position),
			mayBeMisread: row.MayBeMisread,
			Passage: showPassage(db.PassagesAfterRow{
				Position: row.Position, Page: row.Page, FirstLine: row.FirstLine, LastLine: row.LastLine, Heading: row.Heading, Content: row.Content,
			}),
		}
	}), err
}

// PassagePath is where the console shows a passage.
func PassagePath(document uuid.UUID, position int32) string {
	return fmt.Sprintf("/documents/%s?passage=%d#passage-%[2]d", document, position)
}
