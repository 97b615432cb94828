package knowledge

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
	"sluice/internal/knowledge/reader"
)

const (
	// turnTimeout is how long an activity waits for its turn to read, before it gives its slot to other work.
	turnTimeout = 20 * time.Second
	// readAgainAfter is the pause before a document that was not read has another try.
	readAgainAfter = 5 * time.Second
	// maxTries ends a document whose reading is cut off again and again.
	maxTries = 5
	// maxTriesIfReaderDies is lower, since the document is then the likely cause. One death may be a coincidence.
	maxTriesIfReaderDies = 2

	// largeFile is the size in bytes above which an upload's garbage is collected before the file is read.
	largeFile = 1 << 20
)

// read waits for its turn, and then cuts a document's file into passages and stores them, or fails the document. It
// returns how long to wait before the next step.
func (s *Service) read(ctx context.Context, document *db.Document, stopping <-chan struct{}) (time.Duration, error) {
	// An upload leaves many times its size as garbage, which Go would keep for minutes. The reader needs that room.
	if document.Size > largeFile && time.Since(document.CreatedAt) < turnTimeout {
		debug.FreeOSMemory()
	}
	select {
	case s.readingTurn <- struct{}{}:
		defer func() { <-s.readingTurn }()
	case <-time.After(turnTimeout):
		return readAgainAfter, nil
	case <-stopping:
		return readAgainAfter, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}

	tries, err := s.db.BeginReading(ctx, document.ID)
	if err != nil {
		return 0, fmt.Errorf("mark the document as being read: %w", err)
	}
	document.Tries = tries
	document.Status = Reading
	if document.Tries > maxTries {
		return 0, s.failReading(ctx, document, i18n.New("knowledge.reading_cut_off", "Times", maxTries))
	}
	reading, err := s.readFile(ctx, document, stopping)
	if err != nil {
		return s.handleReadError(ctx, document, err, stopping)
	}
	return 0, s.storeReading(ctx, document, reading)
}

// handleReadError fails a document that could not be read, or leaves it for another try.
func (s *Service) handleReadError(
	ctx context.Context, document *db.Document, err error, stopping <-chan struct{},
) (time.Duration, error) {
	readerDied := errors.Is(err, reader.ErrKilled) || errors.Is(err, reader.ErrCrashed)
	switch {
	case fault.Is(err, fault.InvalidInput):
		return 0, s.rejectFile(ctx, document, err)
	case isClosed(stopping):
		// A shutdown is not the document's doing, so it costs no try.
		return readAgainAfter, s.db.UndoBeginReading(context.WithoutCancel(ctx), document.ID, document.Tries)
	case !readerDied, document.Tries < maxTriesIfReaderDies:
		return 0, err
	case errors.Is(err, reader.ErrKilled):
		return 0, s.failReading(ctx, document, i18n.New("knowledge.reader_killed"))
	}
	return 0, s.failReading(ctx, document, i18n.New("knowledge.reader_crashed"))
}

// readFile runs the reader on a document's file. It stops as soon as the worker begins to shut down, because reading
// can take longer than a shutdown may.
func (s *Service) readFile(ctx context.Context, document *db.Document, stopping <-chan struct{}) (passage.Reading, error) {
	content, err := s.db.DocumentFile(ctx, document.ID)
	if err != nil {
		return passage.Reading{}, fmt.Errorf("load the document's file: %w", err)
	}
	untilStopping, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-stopping:
			cancel()
		case <-untilStopping.Done():
		}
	}()
	throttle := rate.Sometimes{Interval: time.Second}
	reportProgress := func(done, total int32) {
		// If this write fails, only the display of progress lags.
		throttle.Do(func() { _ = s.db.SetPagesRead(ctx, done, total, document.ID) })
	}
	return s.reader.Read(untilStopping, passage.Format(document.Format), content, reportProgress)
}

// rejectFile fails a document for a flaw in its file. No retry could help, so the file is deleted.
func (s *Service) rejectFile(ctx context.Context, document *db.Document, cause error) error {
	return s.changeDocument(ctx, document, func(tx *store.Tx, locked *db.Document, _ *uuid.UUID) error {
		locked.Status = Failed
		locked.Error = i18n.New("knowledge.file_unreadable", "Name", document.Name, "Cause", cause)
		return tx.DeleteDocumentFile(ctx, document.ID)
	})
}

// failReading fails a document for a reason that may pass. Its file is kept, so that a person can try again.
func (s *Service) failReading(ctx context.Context, document *db.Document, reason i18n.Message) error {
	return s.changeDocument(ctx, document, func(_ *store.Tx, locked *db.Document, _ *uuid.UUID) error {
		locked.Status = Failed
		locked.CanRetry = true
		locked.Error = i18n.New("knowledge.file_unreadable", "Name", document.Name, "Cause", reason)
		return nil
	})
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
