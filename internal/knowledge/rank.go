package knowledge

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
)

const (
	maxQueryWords = 48
	// candidates bounds the passages that are read for each word, and how many of those are then ranked.
	candidates = 500
	// fullMatches bounds the passages with all of the query's words that are ranked. Beyond it, only the scan of the
	// index grows with the base.
	fullMatches = 10_000
	// nearCandidates are the passages whose whole vectors are compared.
	nearCandidates = 200
	queryPatience  = 15 * time.Second
)

// byWords ranks the passages that have any of the query's words. A rare word counts for more, as in BM25. The
// ranking is partial if too many passages have all the words.
func (s *Service) byWords(ctx context.Context, bases []uuid.UUID, passages int64, query string) (ranking []int64, isPartial bool, _ error) {
	all := passage.Words(query)
	words, err := s.db.TellingWords(ctx, all)
	if err != nil || len(all) == 0 {
		return nil, false, err
	}
	// A query of nothing but "the" and "who" may be a name.
	if len(words) == 0 {
		words = all
	}
	seen := map[string]bool{}
	words = slices.DeleteFunc(slices.Clone(words), func(word string) (repeated bool) {
		repeated, seen[word] = seen[word], true
		return repeated
	})
	words = words[:min(len(words), maxQueryWords)]
	found, err := s.probe(ctx, bases, words, candidates)
	if err != nil {
		return nil, false, err
	}
	rank, promise := db.RankPassagesParams{Phrase: strings.Join(all, " "), Most: fusedFrom}, map[int64]float64{}
	for _, probe := range found {
		having := float64(len(probe.Ids))
		weight := math.Log(1 + (max(float64(passages)-having, 0)+0.5)/(having+0.5))
		rank.Words, rank.Weights = append(rank.Words, probe.Probe), append(rank.Weights, weight)
		for _, id := range probe.Ids {
			promise[id] += weight
		}
	}
	full, err := s.withAllWords(ctx, bases, found)
	if err != nil {
		return nil, false, err
	}
	rank.Ids = append(best(promise, candidates), full...)
	ranking, err = s.db.RankPassages(ctx, rank)
	return ranking, len(full) > fullMatches, err
}

// probe finds some of the passages that have all the words of each probe.
func (s *Service) probe(ctx context.Context, bases []uuid.UUID, probes []string, most int32) ([]db.ProbePassagesRow, error) {
	scope := strings.Join(op.Map(bases, func(id uuid.UUID) string { return "'" + id.String() + "'" }), " | ")
	return s.db.ProbePassages(ctx, db.ProbePassagesParams{Probes: probes, Bases: bases, Most: most, Scope: scope})
}

// withAllWords finds the passages that have every word that was found at all. A common word's probe ends among the
// oldest passages, so the best match may be in none of the probes.
func (s *Service) withAllWords(ctx context.Context, bases []uuid.UUID, found []db.ProbePassagesRow) ([]int64, error) {
	var words []string
	for _, probe := range found {
		if len(probe.Ids) > 0 {
			words = append(words, probe.Probe)
		}
	}
	if len(words) == 0 {
		return nil, nil
	}
	together, err := s.probe(ctx, bases, []string{strings.Join(words, " ")}, fullMatches+1)
	if err != nil {
		return nil, err
	}
	return together[0].Ids, nil
}

// byMeaning ranks the passages of bases that share an embedding model, by how near they are to the query.
func (s *Service) byMeaning(ctx context.Context, organization, embedder uuid.UUID, bases []uuid.UUID, query string) ([]int64, error) {
	patience, cancel := context.WithTimeout(ctx, queryPatience)
	defer cancel()
	asked, err := s.vectors(patience, organization, embedder, []string{query})
	if err != nil {
		return nil, err
	}
	near, err := s.db.NearestEmbeddings(ctx, bases, asked[0].signs(), nearCandidates)
	scores := map[int64]float64{}
	for _, row := range near {
		if cosine := asked[0].cosine(row.Vector); cosine > 0 {
			scores[row.PassageID] = cosine
		}
	}
	return best(scores, fusedFrom), err
}
