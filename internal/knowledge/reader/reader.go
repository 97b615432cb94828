// Package reader reads documents in a child process, so that no file can take more than that process down. The child is
// this same program, started with Command and an empty environment.
package reader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"syscall"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/knowledge/passage"
)

// Command is the argument with which the program must call Serve.
const Command = "read-documents"

// Limits bound the reading of one document.
type Limits struct {
	Time time.Duration
	// Memory counts the bytes of the child's heap, stacks and PDFium.
	Memory int64
	// Output counts the bytes that the child may send back.
	Output int64
	// Idle is how long a child waits for another document. Keeping it spares each PDF the compiling of PDFium.
	Idle time.Duration
}

// DefaultLimits let Sluice and its reader fit in 512 MiB together. Output has room for all the text that a document may
// have.
var DefaultLimits = Limits{Time: 5 * time.Minute, Memory: 256 << 20, Output: 40 << 20, Idle: time.Minute}

// QuickLimits are for a second reader of small files, which fits into the same 512 MiB. It has no room for PDFium.
var QuickLimits = Limits{Time: time.Minute, Memory: 48 << 20, Output: 2 << 20, Idle: time.Minute}

// limitError is the refusal of a document that a reader with higher limits might read.
type limitError struct{ error }

func (e limitError) Unwrap() error { return e.error }

// ExceedsLimit reports whether Read stopped a document at one of the reader's limits.
func ExceedsLimit(err error) bool {
	_, exceeds := errors.AsType[limitError](err)
	return exceeds
}

// The document may not be the cause of these errors, so another try can succeed.
var (
	// ErrKilled is for a child that was ended from outside, as the kernel does when memory runs out.
	ErrKilled = errors.New("the document's reader was killed")
	// ErrCrashed is for a child that ended by itself.
	ErrCrashed = errors.New("the document's reader crashed")
)

// Reader reads one document at a time, and so never has more than one child.
type Reader struct {
	limits Limits

	mutex     sync.Mutex
	child     *child
	idleTimer *time.Timer
}

// New returns a reader, which starts its child when it gets a document.
func New(limits Limits) *Reader {
	return &Reader{limits: limits}
}

// Read is passage.Read within the limits. A file that cannot be read, or that exceeds a limit, gives a *fault.Error.
func (r *Reader) Read(
	ctx context.Context, format passage.Format, content []byte, onPage func(done, total int32),
) (passage.Reading, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err := r.prepareChild(); err != nil {
		return passage.Reading{}, fmt.Errorf("start the reader of documents: %w", err)
	}
	readCtx, cancel := context.WithTimeout(ctx, r.limits.Time)
	defer cancel()
	cancelKill := context.AfterFunc(readCtx, r.child.kill)
	document := request{Format: format, Content: content, Memory: r.limits.Memory}
	reading, refusal, err := r.child.read(document, r.limits.Output, onPage)
	wasKilled := !cancelKill()
	if !wasKilled && err == nil {
		r.idleTimer = time.AfterFunc(r.limits.Idle, r.Close)
		return reading, refusal
	}
	status := r.stopChild()
	switch {
	case ctx.Err() != nil:
		return passage.Reading{}, ctx.Err()
	case readCtx.Err() != nil:
		return passage.Reading{}, limitError{fault.New(fault.InvalidInput,
			"reader.too_slow", "Limit", fmt.Sprintf("%.0f", r.limits.Time.Minutes()))}
	case errors.Is(err, errTooMuchOutput):
		return passage.Reading{}, limitError{passage.ErrTooMuchText}
	case status.ExitStatus() == exitOutOfMemory:
		return passage.Reading{}, limitError{passage.ErrOutOfMemory}
	case status.Signal() == syscall.SIGKILL && isBrokenPipe(err):
		return passage.Reading{}, ErrKilled
	}
	return passage.Reading{}, ErrCrashed
}

// isBrokenPipe is true if the child was gone before the parent stopped it.
func isBrokenPipe(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.EPIPE)
}

// prepareChild makes sure that a child is running, and that it will not be closed as idle.
func (r *Reader) prepareChild() (err error) {
	if r.idleTimer != nil {
		r.idleTimer.Stop()
	}
	if r.child != nil && r.child.hasEnded() {
		r.stopChild()
	}
	if r.child == nil {
		r.child, err = startChild()
	}
	return err
}

func (r *Reader) stopChild() syscall.WaitStatus {
	status := r.child.stop()
	r.child = nil
	return status
}

// Close ends the child once it is idle. Another document starts a new child.
func (r *Reader) Close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.child != nil {
		r.stopChild()
	}
}
