package knowledge

import (
	"context"
	"fmt"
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
	// maxCandidates bounds how many passages are read for each word, and how many of all those are then ranked.
	maxCandidates = 500
	// maxFullMatches bounds how many of the passages that have all of the query's words are ranked. Beyond this number,
	// only the scan of the index grows with the base.
	maxFullMatches = 10_000
	// nearCandidates is how many passages have their whole vector compared with the query's.
	nearCandidates        = 200
	queryEmbeddingTimeout = 15 * time.Second
)

// rankByWords ranks the passages that have any of the query's words. passageCount is the number of passages in the
// bases. The ranking is partial if too many passages have all the words.
func (s *Service) rankByWords(
	ctx context.Context, baseIDs []uuid.UUID, passageCount int64, query string,
) (ranking []int64, isPartial bool, err error) {
	queryWords := passage.Words(query)
	words, err := s.searchWords(ctx, queryWords)
	if err != nil {
		return nil, false, err
	}
	if len(queryWords) == 0 {
		return nil, false, nil
	}
	matches, err := s.probe(ctx, baseIDs, words, maxCandidates)
	if err != nil {
		return nil, false, err
	}

	// A rough score chooses the candidates, which Postgres then ranks with care.
	params := db.RankPassagesParams{Phrase: strings.Join(queryWords, " "), Most: rankingSize}
	roughScores := map[int64]float64{}
	for _, match := range matches {
		weight := wordWeight(passageCount, len(match.Ids))
		params.Words = append(params.Words, match.Probe)
		params.Weights = append(params.Weights, weight)
		for _, id := range match.Ids {
			roughScores[id] += weight
		}
	}
	fullMatches, err := s.withAllWords(ctx, baseIDs, matches)
	if err != nil {
		return nil, false, err
	}
	params.Ids = append(topScored(roughScores, maxCandidates), fullMatches...)
	ranking, err = s.db.RankPassages(ctx, params)
	if err != nil {
		return nil, false, fmt.Errorf("rank the passages: %w", err)
	}
	return ranking, len(fullMatches) > maxFullMatches, nil
}

// searchWords returns the words of a query that are worth looking for, each once.
func (s *Service) searchWords(ctx context.Context, queryWords []string) ([]string, error) {
	words, err := s.db.TellingWords(ctx, queryWords)
	if err != nil {
		return nil, fmt.Errorf("drop the query's stop words: %w", err)
	}
	if len(words) == 0 {
		// A query of nothing but stop words, such as "the who", may be a name.
		words = queryWords
	}
	var distinct []string
	for _, word := range words {
		if len(distinct) < maxQueryWords && !slices.Contains(distinct, word) {
			distinct = append(distinct, word)
		}
	}
	return distinct, nil
}

// wordWeight is the inverse document frequency of BM25: the fewer passages have a word, the more the word counts.
func wordWeight(passageCount int64, passagesWithWord int) float64 {
	with := float64(passagesWithWord)
	without := max(float64(passageCount)-with, 0)
	return math.Log(1 + (without+0.5)/(with+0.5))
}

// probe finds, for each probe, up to limit passages that have all of its words. A probe is a string of words.
func (s *Service) probe(
	ctx context.Context, baseIDs []uuid.UUID, probes []string, limit int32,
) ([]db.ProbePassagesRow, error) {
	quotedIDs := op.Map(baseIDs, func(id uuid.UUID) string { return "'" + id.String() + "'" })
	matches, err := s.db.ProbePassages(ctx, db.ProbePassagesParams{
		Probes: probes,
		Bases:  baseIDs,
		Most:   limit,
		Scope:  strings.Join(quotedIDs, " | "),
	})
	if err != nil {
		return nil, fmt.Errorf("find passages by their words: %w", err)
	}
	return matches, nil
}

// withAllWords finds the passages that have every word that was found at all. The probe of a common word reaches its
// limit among the oldest passages, so the best match may be missing from every single word's matches.
func (s *Service) withAllWords(ctx context.Context, baseIDs []uuid.UUID, matches []db.ProbePassagesRow) ([]int64, error) {
	var foundWords []string
	for _, match := range matches {
		if len(match.Ids) > 0 {
			foundWords = append(foundWords, match.Probe)
		}
	}
	if len(foundWords) == 0 {
		return nil, nil
	}
	together, err := s.probe(ctx, baseIDs, []string{strings.Join(foundWords, " ")}, maxFullMatches+1)
	if err != nil {
		return nil, err
	}
	return together[0].Ids, nil
}

// rankByMeaning ranks the passages of bases that share an embedding model, by how near they are to the query.
func (s *Service) rankByMeaning(
	ctx context.Context, organizationID, modelID uuid.UUID, baseIDs []uuid.UUID, query string,
) ([]int64, error) {
	embedCtx, cancel := context.WithTimeout(ctx, queryEmbeddingTimeout)
	defer cancel()
	queryVector, err := s.embedQuery(embedCtx, organizationID, modelID, query)
	if err != nil {
		return nil, err
	}
	nearest, err := s.db.NearestEmbeddings(ctx, baseIDs, queryVector.signs(), nearCandidates)
	if err != nil {
		return nil, fmt.Errorf("find the nearest vectors: %w", err)
	}
	scores := map[int64]float64{}
	for _, row := range nearest {
		if cosine := queryVector.cosine(row.Vector); cosine > 0 {
			scores[row.PassageID] = cosine
		}
	}
	return topScored(scores, rankingSize), nil
}
