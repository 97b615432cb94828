package knowledge

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/op"
	"sluice/internal/passage"
	"sluice/internal/store"
)

const (
	maxQueryWords = 48
	// candidates bounds the passages that are read for each word, and those that are then ranked. Only the scan of
	// the index grows with the base.
	candidates = 500
	// nearCandidates are the passages whose whole vectors are compared.
	nearCandidates = 200
	queryPatience  = 15 * time.Second
)

// byWords ranks the passages that have any of the query's words. A rare word counts for more, as in BM25.
func (s *Service) byWords(ctx context.Context, bases []uuid.UUID, passages int64, query string) ([]int64, error) {
	all := passage.Words(query)
	words, err := s.db.TellingWords(ctx, all)
	if err != nil || len(all) == 0 {
		return nil, err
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
	found, err := s.probe(ctx, bases, words)
	if err != nil {
		return nil, err
	}
	rank, promise := store.RankPassagesParams{Phrase: strings.Join(all, " "), Most: fusedFrom}, map[int64]float64{}
	for _, probe := range found {
		having := float64(len(probe.Ids))
		weight := math.Log(1 + (max(float64(passages)-having, 0)+0.5)/(having+0.5))
		if seen[probe.Probe] {
			rank.Words, rank.Weights = append(rank.Words, probe.Probe), append(rank.Weights, weight)
		} else {
			weight = math.Inf(1)
		}
		for _, id := range probe.Ids {
			promise[id] += weight
		}
	}
	rank.Ids = best(promise, candidates)
	return s.db.RankPassages(ctx, rank)
}

// probe finds some passages for each word. Where each is too common to be read to its end, those that have them all
// must still be candidates, so the words together are a probe too.
func (s *Service) probe(ctx context.Context, bases []uuid.UUID, words []string) ([]store.ProbePassagesRow, error) {
	ask := store.ProbePassagesParams{
		Probes: words, Bases: bases, Most: candidates, Scope: strings.Join(op.Map(bases, func(id uuid.UUID) string { return "'" + id.String() + "'" }), " | "),
	}
	if len(words) > 1 {
		ask.Probes = append(slices.Clone(words), strings.Join(words, " "))
	}
	found, err := s.db.ProbePassages(ctx, ask)
	matched := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.ContainsFunc(found, func(row store.ProbePassagesRow) bool { return row.Probe == word && len(row.Ids) == 0 })
	})
	if err != nil || len(matched) < 2 || len(matched) == len(words) {
		return found, err
	}
	// A word that no passage has left that probe empty.
	ask.Probes = []string{strings.Join(matched, " ")}
	together, err := s.db.ProbePassages(ctx, ask)
	return append(found, together...), err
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
