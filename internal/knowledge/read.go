package knowledge

import (
	"context"
	"errors"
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
	// turnTimeout is how long an activity waits for its turn to read, before it leaves its place to other work.
	turnTimeout = 20 * time.Second
	// readAgainAfter is the pause before a document that was not read has another try.
	readAgainAfter = 5 * time.Second
	// maxTries ends a document whose reading is cut off again and again.
	maxTries = 5
	// maxTriesIfReaderDies is lower, since the document is then the likely cause. One death may be a coincidence.
	maxTriesIfReaderDies = 2

	largeFile = 1 << 20
)

// read cuts a document's file into passages and stores them, or fails the document.
func (s *Service) read(ctx context.Context, d *db.Document, stopping <-chan struct{}) (wait time.Duration, err error) {
	// An upload leaves many times its size as garbage, which Go would keep for minutes. The reader needs that room.
	if d.Size > largeFile && time.Since(d.CreatedAt) < turnTimeout {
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
	if d.Tries, err = s.db.BeginReading(ctx, d.ID); err != nil {
		return 0, err
	}
	d.Status = Reading
	if d.Tries > maxTries {
		return 0, s.giveUp(ctx, d, i18n.New("knowledge.reading_cut_off", "Times", maxTries))
	}

	reading, err := s.readFile(ctx, d, stopping)
	readerDied := errors.Is(err, reader.ErrKilled) || errors.Is(err, reader.ErrCrashed)
	switch {
	case err == nil, fault.Is(err, fault.InvalidInput):
		return 0, s.keep(ctx, d, reading, err)
	case isClosed(stopping):
		// A shutdown is not the document's doing, so it costs no try.
		return readAgainAfter, s.db.UndoBeginReading(context.WithoutCancel(ctx), d.ID, d.Tries)
	case !readerDied, d.Tries < maxTriesIfReaderDies:
		return 0, err
	case errors.Is(err, reader.ErrKilled):
		return 0, s.giveUp(ctx, d, i18n.New("knowledge.reader_killed"))
	}
	return 0, s.giveUp(ctx, d, i18n.New("knowledge.reader_crashed"))
}

// readFile stops as soon as the worker begins to shut down, since a reading can take longer than a shutdown may.
func (s *Service) readFile(ctx context.Context, d *db.Document, stopping <-chan struct{}) (passage.Reading, error) {
	content, err := s.db.DocumentFile(ctx, d.ID)
	if err != nil {
		return passage.Reading{}, err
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
	progress := rate.Sometimes{Interval: time.Second}
	return s.reader.Read(untilStopping, passage.Format(d.Format), content, func(done, total int32) {
		progress.Do(func() { _ = s.db.SetPagesRead(ctx, done, total, d.ID) }) // A failure costs only the display.
	})
}

// giveUp fails a document for a reason that may pass. Its file is kept, so that a person can try again.
func (s *Service) giveUp(ctx context.Context, d *db.Document, reason i18n.Message) error {
	return s.change(ctx, d, func(_ *store.Tx, now *db.Document, _ *uuid.UUID) error {
		now.Status, now.CanRetry = Failed, true
		now.Error = i18n.New("knowledge.file_unreadable", "Name", d.Name, "Cause", reason)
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
