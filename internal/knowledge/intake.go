package knowledge

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
)

const (
	passagesAtATime = 500
	unseenPatience  = 3 * time.Minute
	// maxTitleBytes bounds the words of a name and of headings, which each passage repeats however short it is.
	maxTitleBytes = 300
)

// Advance takes a document one step: it reads the file, or embeds some of its passages. The channel stopping is
// closed when the worker begins to shut down.
func (s *Service) Advance(ctx context.Context, id uuid.UUID, stopping <-chan struct{}) (step flow.Step, err error) {
	d, err := s.db.SeeDocument(ctx, id)
	switch status := d.Status; {
	case err != nil:
	case status.Ended():
		step.Done = true
	case status == Embedding:
		step.Wait, err = s.embed(ctx, &d)
	default:
		step.Wait, err = s.read(ctx, &d, stopping)
	}
	// It has been deleted, or another attempt has gone further. The next step would find out which.
	if store.NoRows(err) {
		return flow.Step{Done: d.ID == uuid.Nil}, nil
	}
	return step, err
}

// Tidy wakes the workflow of any document that has not been looked at for too long, which starts it again if it was lost.
func (s *Service) Tidy(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		unseen, err := tx.UnseenDocuments(ctx, unseenPatience)
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Intake, unseen...)
	})
}

// keep makes all of a document's passages appear at once, in place of those of any that it replaces.
func (s *Service) keep(ctx context.Context, d *db.Document, reading passage.Reading, unreadable error) error {
	return s.change(ctx, d, func(tx *store.Tx, now *db.Document, embedder *uuid.UUID) error {
		if unreadable != nil {
			now.Status, now.Error = Failed, i18n.New("knowledge.file_unreadable", "Name", d.Name, "Cause", unreadable)
			return tx.DeleteDocumentFile(ctx, d.ID)
		}
		for batch := range batchesOf(d, reading.Passages) {
			if err := tx.CreatePassages(ctx, batch); err != nil {
				return err
			}
			now.Passages = batch.Positions[len(batch.Positions)-1]
		}
		if now.Status, now.Done, now.Total = Ready, now.Passages, now.Passages; embedder != nil {
			now.Status, now.Done = Embedding, 0
		}
		if reading.EmptyPages > 0 {
			now.Warning = i18n.New("knowledge.empty_pages", "Empty", reading.EmptyPages, "Pages", reading.Pages)
		}
		if reading.HasTrackedChanges {
			now.Warning = i18n.New("knowledge.tracked_changes")
		}
		if err := tx.DeleteDocumentFile(ctx, d.ID); err != nil {
			return err
		}
		return tx.DeleteOlderNamesakes(ctx, d.BaseID, d.Name, d.ID)
	})
}

// batchesOf builds each batch when it is asked for, so that only one is in memory.
func batchesOf(d *db.Document, passages []passage.Passage) iter.Seq[db.CreatePassagesParams] {
	return func(yield func(db.CreatePassagesParams) bool) {
		var position int32
		name := firstWords(passage.Index(d.Name), maxTitleBytes/2)
		heading, title := "", name
		for some := range slices.Chunk(passages, passagesAtATime) {
			b := db.CreatePassagesParams{DocumentID: d.ID, BaseID: d.BaseID}
			for _, p := range some {
				if position++; p.Heading != heading {
					heading, title = p.Heading, titleWords(name, p.Heading)
				}
				b.Positions, b.Pages = append(b.Positions, position), append(b.Pages, p.Page)
				b.FirstLines, b.LastLines = append(b.FirstLines, p.FirstLine), append(b.LastLines, p.LastLine)
				b.Headings, b.Contents = append(b.Headings, p.Heading), append(b.Contents, p.Text)
				b.TitleWords, b.Words = append(b.TitleWords, title), append(b.Words, passage.Index(p.Text))
			}
			if !yield(b) {
				return
			}
		}
	}
}

// titleWords puts the nearest heading first, since it says the most and the last may not fit.
func titleWords(nameWords, heading string) string {
	words := nameWords
	for _, h := range slices.Backward(strings.Split(heading, " > ")) {
		if len(words) < maxTitleBytes {
			words += " " + passage.Index(h)
		}
	}
	return firstWords(words, maxTitleBytes)
}

// firstWords are the whole words that fit in so many bytes.
func firstWords(words string, size int) string {
	if len(words) <= size {
		return words
	}
	return strings.Clone(words[:max(strings.LastIndexByte(words[:size+1], ' '), 0)])
}

// change edits a document, unless it has moved on from where an attempt found it. Its base keeps its embedding model
// meanwhile.
func (s *Service) change(ctx context.Context, d *db.Document, edit func(tx *store.Tx, now *db.Document, embedder *uuid.UUID) error) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		embedder, err := tx.HoldEmbeddingModel(ctx, d.BaseID)
		if err != nil {
			return err
		}
		now, err := tx.LockDocument(ctx, d.ID)
		if err != nil || now.Status != d.Status || (now.Status == Embedding && now.Done != d.Done) {
			return err
		}
		if err := edit(tx, &now, embedder); err != nil {
			return err
		}
		return setState(ctx, tx, &now)
	})
}

func setState(ctx context.Context, tx *store.Tx, d *db.Document) error {
	return tx.SetDocumentState(ctx, db.SetDocumentStateParams{
		ID: d.ID, Status: d.Status, Done: d.Done, Total: d.Total, Passages: d.Passages, Error: d.Error, Warning: d.Warning,
		CanRetry: d.CanRetry, Tries: d.Tries, FailingSince: d.FailingSince,
	})
}
