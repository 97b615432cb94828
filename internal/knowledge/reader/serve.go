package reader

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"syscall"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/knowledge/passage"
)

const (
	// exitOutOfMemory is a status that neither Go nor the command line's parser exits with.
	exitOutOfMemory     = 12
	memoryCheckInterval = 5 * time.Millisecond
)

// Serve is the child. It reads the documents that come on standard input, and exits when the parent closes that or dies.
func Serve() error {
	// A service manager signals every process of a service. The parent decides what that means for a document.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	raiseOOMScore()
	// PDFium's machine code cannot be interrupted, so the watch on memory and on the parent needs a thread beside it.
	runtime.GOMAXPROCS(2)

	requests := make(chan request)
	go receive(requests)
	output := bufio.NewWriter(os.Stdout)
	r := responder{output: output, messages: gob.NewEncoder(output)}
	for document := range requests {
		if err := r.answer(document); err != nil {
			return fmt.Errorf("read a document: %w", err)
		}
	}
	return nil
}

// receive goes on reading while a document is being read, and so notices at once that the parent is gone.
func receive(requests chan<- request) {
	input := gob.NewDecoder(os.Stdin)
	for {
		var document request
		if input.Decode(&document) != nil {
			os.Exit(0)
		}
		requests <- document
	}
}

type responder struct {
	output   *bufio.Writer
	messages *gob.Encoder
}

func (r responder) answer(document request) error {
	if document.Format == passage.PDF {
		if err := compilePDFium(); err != nil {
			return err
		}
	}
	stopWatching := watchMemory(document.Memory)
	defer stopWatching()
	reading, err := passage.Read(document.Format, document.Content, func(done, total int32) {
		_ = r.sendNow(message{PagesDone: done, Pages: total}) // The next message fails too.
	})
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return r.sendNow(message{End: &result{Refusal: refusal.Message.Encode()}})
	}
	if err != nil {
		return err
	}
	for _, p := range reading.Passages {
		if err := r.messages.Encode(message{Passage: &p}); err != nil {
			return err
		}
	}
	reading.Passages = nil
	return r.sendNow(message{End: &result{Reading: reading}})
}

// compilePDFium takes the same memory whatever the document is, so that memory does not count against the document.
var compilePDFium = sync.OnceValue(func() error {
	// The compiler's peak is the reader's highest, so garbage is collected early while it runs.
	const garbagePercent = 15
	debug.SetMemoryLimit(math.MaxInt64)
	usualPercent := debug.SetGCPercent(garbagePercent)
	err := passage.CompilePDFium()
	debug.SetGCPercent(usualPercent)
	debug.FreeOSMemory()
	return err
})

func (r responder) sendNow(m message) error {
	if err := r.messages.Encode(m); err != nil {
		return err
	}
	return r.output.Flush()
}

// watchMemory ends the process if it holds more than limit. The kernel's own limits would not do: macOS ignores them,
// and Linux counts address space, which Go and the race detector reserve far beyond what they use.
//
// Stopping the watch gives the document's memory back, so that it counts neither against the next document nor
// while the parent stores the passages.
func watchMemory(limit int64) (stop func()) {
	stopped := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		ticks := time.Tick(memoryCheckInterval)
		for {
			room := limit - passage.MemoryOutsideHeap()
			// The collector works harder near the limit, so that garbage alone does not fail a document.
			debug.SetMemoryLimit(max(room, 0) * 2 / 3)
			if goMemory() > room {
				os.Exit(exitOutOfMemory)
			}
			select {
			case <-ticks:
			case <-stopped:
				return
			}
		}
	})
	return func() {
		close(stopped)
		watching.Wait()
		debug.FreeOSMemory()
	}
}

// goMemory is what Go's runtime has from the system and has not given back.
func goMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64()) //nolint:gosec // No process has 8 EiB.
}
