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
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
	"sluice/internal/knowledge/reader"
)

const (
	// maxTries ends a document whose reading is cut off again and again.
	maxTries = 5
	// maxTriesIfReaderDies is lower, since the document is then the likely cause. One death may be a coincidence.
	maxTriesIfReaderDies = 2

	// maxQuickFile is the size in bytes of the largest file that the quick reader tries.
	maxQuickFile = 256 << 10
	// largeFile is the size in bytes above which an upload's garbage is collected before the file is read.
	largeFile = 1 << 20
	// freshUpload is how long after an upload its garbage is taken to be still in memory.
	freshUpload = 20 * time.Second
)

// suitsQuickReader leaves out every PDF, since PDFium alone takes more memory than the quick reader has.
func suitsQuickReader(document *db.Document) bool {
	return document.Size <= maxQuickFile && passage.Format(document.Format) != passage.PDF
}

// ReadWithQuickReader reads a small file beside whatever the main reader is reading. It leaves a file that exceeds the
// quick reader's limits to the main reader. The channel stopping is closed when the worker begins to shut down.
func (s *Service) ReadWithQuickReader(
	ctx context.Context, id uuid.UUID, stopping <-chan struct{},
) (flow.DocumentState, error) {
	ctx, cancel := flow.OutlastHeartbeats(ctx, stopping)
	defer cancel()
	return s.readInTurn(ctx, id, s.quickLine, func(document *db.Document) (flow.DocumentState, error) {
		reading, err := s.readFile(ctx, s.quickReader, document, stopping)
		if reader.ExceedsLimit(err) {
			return flow.DocumentState{Stage: flow.DocumentNeedsMainReader}, s.undoBeginReading(ctx, document)
		}
		if err != nil {
			return s.handleReadError(ctx, document, err, stopping)
		}
		return s.storeReading(ctx, document, reading)
	})
}

// ReadWithMainReader cuts a document's file into passages and stores them, or fails the document. The channel stopping
// is closed when the worker begins to shut down.
func (s *Service) ReadWithMainReader(
	ctx context.Context, id uuid.UUID, stopping <-chan struct{},
) (flow.DocumentState, error) {
	ctx, cancel := flow.OutlastHeartbeats(ctx, stopping)
	defer cancel()
	state, err := s.readInTurn(ctx, id, s.mainLine, func(document *db.Document) (flow.DocumentState, error) {
		// An upload leaves many times its size as garbage, which Go would keep for minutes. The reader needs that room.
		if document.Size > largeFile && time.Since(document.CreatedAt) < freshUpload {
			debug.FreeOSMemory()
		}
		reading, err := s.readFile(ctx, s.mainReader, document, stopping)
		if err != nil {
			return s.handleReadError(ctx, document, err, stopping)
		}
		return s.storeReading(ctx, document, reading)
	})
	if state.Stage == flow.DocumentNeedsQuickReader {
		// The row does not record that a small file was too much for the quick reader.
		state.Stage = flow.DocumentNeedsMainReader
	}
	return state, err
}

// readInTurn marks a document as being read and calls read, if the document is unread and gets a turn. The turn lasts
// until the passages are stored, so that each reader has only one document in memory.
func (s *Service) readInTurn(
	ctx context.Context, id uuid.UUID, l *line, read func(*db.Document) (flow.DocumentState, error),
) (flow.DocumentState, error) {
	return s.withClaimedDocument(ctx, id, func(document *db.Document) (flow.DocumentState, error) {
		if document.Status == Embedding {
			return flow.DocumentState{Stage: flow.DocumentNeedsVectors}, nil
		}
		return s.inTurn(ctx, l, document, func() (flow.DocumentState, error) {
			tries, err := s.db.BeginReading(ctx, document.ID)
			if err != nil {
				return flow.DocumentState{}, fmt.Errorf("mark the document as being read: %w", err)
			}
			document.Tries = tries
			document.Status = Reading
			if document.Tries > maxTries {
				return s.failReading(ctx, document, i18n.New("knowledge.reading_cut_off", "Times", maxTries))
			}
			return read(document)
		})
	})
}

// handleReadError fails a document that could not be read, or leaves it for another try.
func (s *Service) handleReadError(
	ctx context.Context, document *db.Document, err error, stopping <-chan struct{},
) (flow.DocumentState, error) {
	readerDied := errors.Is(err, reader.ErrKilled) || errors.Is(err, reader.ErrCrashed)
	switch {
	case fault.Is(err, fault.InvalidInput):
		return s.rejectFile(ctx, document, err)
	case isClosed(stopping):
		return awaitsTurn(document), s.undoBeginReading(ctx, document)
	case !readerDied, document.Tries < maxTriesIfReaderDies:
		return flow.DocumentState{}, err
	case errors.Is(err, reader.ErrKilled):
		return s.failReading(ctx, document, i18n.New("knowledge.reader_killed"))
	}
	return s.failReading(ctx, document, i18n.New("knowledge.reader_crashed"))
}

// undoBeginReading queues a document again, after a reading that does not count as a try.
func (s *Service) undoBeginReading(ctx context.Context, document *db.Document) error {
	return s.db.UndoBeginReading(context.WithoutCancel(ctx), document.ID, document.Tries)
}

// readFile runs a reader on a document's file. It stops as soon as the worker begins to shut down, because reading can
// take longer than a shutdown may.
func (s *Service) readFile(
	ctx context.Context, r *reader.Reader, document *db.Document, stopping <-chan struct{},
) (passage.Reading, error) {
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
	return r.Read(untilStopping, passage.Format(document.Format), content, reportProgress)
}

// rejectFile fails a document for a flaw in its file. No retry could help, so the file is deleted.
func (s *Service) rejectFile(ctx context.Context, document *db.Document, cause error) (flow.DocumentState, error) {
	return s.changeDocument(ctx, document, func(tx *store.Tx, locked *db.Document, _ *uuid.UUID) error {
		locked.Status = Failed
		locked.Error = i18n.New("knowledge.file_unreadable", "Name", document.Name, "Cause", cause)
		return tx.DeleteDocumentFile(ctx, document.ID)
	})
}

// failReading fails a document for a cause that may pass. Its file is kept, so that a person can try again.
func (s *Service) failReading(
	ctx context.Context, document *db.Document, cause i18n.Message,
) (flow.DocumentState, error) {
	return s.changeDocument(ctx, document, func(tx *store.Tx, locked *db.Document, _ *uuid.UUID) error {
		return s.failForNow(ctx, tx, locked, cause)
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
