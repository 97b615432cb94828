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
	defaultHits = 8
	maxHits     = 30
	// rankingSize is how many passages each ranking brings to the fusion of the rankings.
	rankingSize = 50
	// fusionDamping is the usual constant of reciprocal rank fusion. With it, a passage that several rankings agree on
	// beats a passage that is first in only one.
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
	Name:     "search_knowledge",
	Route:    "GET /knowledge/search",
	Needs:    Bases.views,
	ReadOnly: true,
	Summary:  "Search the knowledge bases that you may see. Each hit cites its document and its place there.",
	Tool: &op.Tool{
		Description: "Search one knowledge base, or all that you may see. Each hit is a passage, with the document and " +
			"the place to cite.",
	},
}

// searchedBase is as much of a knowledge base as a search needs.
type searchedBase = db.VisibleBasesRow

func idsOf(bases []searchedBase) []uuid.UUID {
	return op.Map(bases, func(base searchedBase) uuid.UUID { return base.ID })
}

func (s *Service) searchBases(ctx context.Context, r *op.Request, in KnowledgeQuery) (Hits, error) {
	bases, err := s.basesToSearch(ctx, r.Actor, in.BaseID)
	if err != nil {
		return Hits{}, err
	}
	return s.search(ctx, r.Actor.OrganizationID, bases, in.Query, in.Limit)
}

// basesToSearch returns the base with the given id. For the nil id it returns every base that the actor may see.
func (s *Service) basesToSearch(ctx context.Context, actor op.Actor, id uuid.UUID) ([]searchedBase, error) {
	if id == uuid.Nil {
		return s.db.VisibleBases(ctx, actor.OrganizationID, actor.Principals())
	}
	row, err := Bases.Find(ctx, s.db.Queries, actor, id)
	if err != nil {
		return nil, err
	}
	return []searchedBase{{ID: row.ID, Name: row.Name, EmbeddingModelID: row.EmbeddingModelID}}, nil
}

// search ranks passages by their words, and by meaning once for each embedding model, and fuses the rankings. The
// caller must pass only bases that the reader may see. Nothing outside those bases affects the ranking.
func (s *Service) search(
	ctx context.Context, organizationID uuid.UUID, bases []searchedBase, query string, limit int32,
) (Hits, error) {
	query = oneLine(query)
	if query == "" {
		return Hits{Notices: []i18n.Message{i18n.New("knowledge.query_empty")}}, nil
	}
	counts, err := s.db.CountDocuments(ctx, idsOf(bases))
	if err != nil {
		return Hits{}, fmt.Errorf("count the documents: %w", err)
	}
	var hits Hits
	if counts.Unread > 0 {
		hits.Notices = append(hits.Notices, i18n.New("knowledge.unread_not_searched", "Number", counts.Unread))
	}
	if counts.Passages == 0 {
		return hits, nil
	}

	wordRanking, isPartial, err := s.rankByWords(ctx, idsOf(bases), counts.Passages, query)
	if err != nil {
		return Hits{}, err
	}
	if isPartial {
		hits.Notices = append(hits.Notices, i18n.New("knowledge.too_many_matches", "Number", maxFullMatches))
	}
	rankings := [][]int64{wordRanking}
	for modelID, baseIDs := range groupByModel(bases) {
		ranking, err := s.rankByMeaning(ctx, organizationID, modelID, baseIDs, query)
		if failure := modelFailure(err); failure != nil {
			hits.Notices = append(hits.Notices, i18n.New("knowledge.only_words", "Cause", failure.Reason))
			continue
		}
		if err != nil {
			return Hits{}, err
		}
		rankings = append(rankings, ranking)
		hits.Hybrid = true
	}

	passageIDs := fuse(rankings, int(cmp.Or(limit, defaultHits)))
	hits.Items, err = s.loadHits(ctx, bases, passageIDs)
	if err != nil {
		return Hits{}, err
	}
	hits.Notices = append(hits.Notices, misreadNotices(hits.Items)...)
	return hits, nil
}

// groupByModel returns the ids of the bases that use each embedding model.
func groupByModel(bases []searchedBase) map[uuid.UUID][]uuid.UUID {
	groups := map[uuid.UUID][]uuid.UUID{}
	for _, base := range bases {
		if modelID := base.EmbeddingModelID; modelID != nil {
			groups[*modelID] = append(groups[*modelID], base.ID)
		}
	}
	return groups
}

// misreadNotices tells the person or the model that reads the hits which documents not to trust.
func misreadNotices(hits []Hit) []i18n.Message {
	var notices []i18n.Message
	named := map[string]bool{}
	for _, hit := range hits {
		if hit.mayBeMisread && !named[hit.Document] {
			named[hit.Document] = true
			notices = append(notices, i18n.New("knowledge.check_numbers", "Name", hit.Document))
		}
	}
	return notices
}

// fuse merges rankings of passages by reciprocal rank fusion. It uses only each passage's rank, because the scores of
// words and of different models cannot be compared.
func fuse(rankings [][]int64, limit int) []int64 {
	scores := map[int64]float64{}
	for _, ranking := range rankings {
		for rank, id := range ranking {
			scores[id] += 1 / float64(fusionDamping+rank+1)
		}
	}
	return topScored(scores, limit)
}

// topScored returns the ids with the highest scores, the best first. The lower id wins a tie.
func topScored(scores map[int64]float64, limit int) []int64 {
	ids := slices.SortedFunc(maps.Keys(scores), func(a, b int64) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	return ids[:min(limit, len(ids))]
}

// loadHits reads passages with what it takes to cite them, in the order of passageIDs.
func (s *Service) loadHits(ctx context.Context, bases []searchedBase, passageIDs []int64) ([]Hit, error) {
	rows, err := s.db.PassagesAmong(ctx, passageIDs)
	if err != nil {
		return nil, fmt.Errorf("read the passages that were found: %w", err)
	}
	slices.SortFunc(rows, func(a, b db.PassagesAmongRow) int {
		return slices.Index(passageIDs, a.ID) - slices.Index(passageIDs, b.ID)
	})
	baseNames := map[uuid.UUID]string{}
	for _, base := range bases {
		baseNames[base.ID] = base.Name
	}
	return op.Map(rows, func(row db.PassagesAmongRow) Hit {
		return Hit{
			BaseID:       row.BaseID,
			Base:         baseNames[row.BaseID],
			DocumentID:   row.DocumentID,
			Document:     row.Document,
			URL:          s.publicURL + PassagePath(row.DocumentID, row.Position),
			mayBeMisread: row.MayBeMisread,
			Passage: showPassage(db.PassagesAfterRow{
				Position:  row.Position,
				Page:      row.Page,
				FirstLine: row.FirstLine,
				LastLine:  row.LastLine,
				Heading:   row.Heading,
				Content:   row.Content,
			}),
		}
	}), nil
}

// PassagePath returns the path at which the console shows a passage.
func PassagePath(documentID uuid.UUID, position int32) string {
	return fmt.Sprintf("/documents/%s?passage=%d#passage-%[2]d", documentID, position)
}
