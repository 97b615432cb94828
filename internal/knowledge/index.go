package knowledge

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
)

const (
	// passageBatchSize is how many passages one statement inserts.
	passageBatchSize = 500
	// maxTitleBytes bounds a passage's title, which is the indexed words of its document's name and of its headings.
	// Every passage repeats its title, however short the passage is.
	maxTitleBytes = 300
)

// storeReading stores all of a document's passages in one transaction, which also deletes its file and the older
// documents that it replaces. So a search sees either the old passages or the new.
func (s *Service) storeReading(
	ctx context.Context, document *db.Document, reading passage.Reading,
) (flow.DocumentState, error) {
	return s.changeDocument(ctx, document, func(tx *store.Tx, locked *db.Document, modelID *uuid.UUID) error {
		for batch := range batchesOf(document, reading.Passages) {
			if err := tx.CreatePassages(ctx, batch); err != nil {
				return fmt.Errorf("store the passages: %w", err)
			}
			locked.Passages = batch.Positions[len(batch.Positions)-1]
		}
		locked.Total = locked.Passages
		if modelID == nil {
			locked.Status = Ready
			locked.Done = locked.Passages
		} else {
			locked.Status = Embedding
			locked.Done = 0
		}
		if reading.EmptyPages > 0 {
			locked.Warning = i18n.New("knowledge.empty_pages", "Empty", reading.EmptyPages, "Pages", reading.Pages)
		}
		if reading.HasTrackedChanges {
			locked.Warning = i18n.New("knowledge.tracked_changes")
		}
		if err := tx.DeleteDocumentFile(ctx, document.ID); err != nil {
			return fmt.Errorf("delete the document's file: %w", err)
		}
		return tx.DeleteOlderNamesakes(ctx, document.BaseID, document.Name, document.ID)
	})
}

// batchesOf numbers and indexes a document's passages. It builds each batch when the batch is asked for, so that only
// one is in memory.
func batchesOf(document *db.Document, passages []passage.Passage) iter.Seq[db.CreatePassagesParams] {
	return func(yield func(db.CreatePassagesParams) bool) {
		nameWords := firstWords(passage.Index(document.Name), maxTitleBytes/2)
		title := nameWords
		var heading string
		var position int32
		for chunk := range slices.Chunk(passages, passageBatchSize) {
			batch := db.CreatePassagesParams{DocumentID: document.ID, BaseID: document.BaseID}
			for _, p := range chunk {
				position++
				if p.Heading != heading {
					heading = p.Heading
					title = titleWords(nameWords, heading)
				}
				batch.Positions = append(batch.Positions, position)
				batch.Pages = append(batch.Pages, p.Page)
				batch.FirstLines = append(batch.FirstLines, p.FirstLine)
				batch.LastLines = append(batch.LastLines, p.LastLine)
				batch.Headings = append(batch.Headings, p.Heading)
				batch.Contents = append(batch.Contents, p.Text)
				batch.TitleWords = append(batch.TitleWords, title)
				batch.Words = append(batch.Words, passage.Index(p.Text))
			}
			if !yield(batch) {
				return
			}
		}
	}
}

// titleWords returns the words of a document's name, and then of a passage's headings. The nearest heading comes first,
// because it says the most about the passage and the others may not fit.
func titleWords(nameWords, headingPath string) string {
	words := nameWords
	for _, heading := range slices.Backward(strings.Split(headingPath, " > ")) {
		if len(words) < maxTitleBytes {
			words += " " + passage.Index(heading)
		}
	}
	return firstWords(words, maxTitleBytes)
}

// firstWords returns the whole words that fit in maxBytes.
func firstWords(words string, maxBytes int) string {
	if len(words) <= maxBytes {
		return words
	}
	lastSpace := strings.LastIndexByte(words[:maxBytes+1], ' ')
	return strings.Clone(words[:max(lastSpace, 0)])
}
