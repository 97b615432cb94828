package reader

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/knowledge/passage"
)

// TestMain makes the test's own program the child, as the sluice command does.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == Command {
		fmt.Fprintln(os.Stderr, Serve())
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// started is a reader whose child has read a document and waits for the next.
func started(t *testing.T) *Reader {
	t.Helper()
	limits := DefaultLimits
	limits.Idle = time.Hour
	r := New(limits)
	t.Cleanup(r.Close)
	expectToRead(t, r)
	return r
}

func expectToRead(t *testing.T, r *Reader) {
	t.Helper()
	reading, err := r.Read(t.Context(), passage.Markdown, []byte("# Fees\n9"), nil)
	want := passage.Passage{Heading: "Fees", Text: "# Fees\n9", FirstLine: 1, LastLine: 2}
	if err != nil || len(reading.Passages) != 1 || reading.Passages[0] != want {
		t.Fatalf("got %+v and %v, want %+v", reading, err, want)
	}
}

func expectRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	if !fault.Is(err, fault.InvalidInput) || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got %v, want a refusal that says %q", err, cause)
	}
}

func signalChild(t *testing.T, r *Reader, signal syscall.Signal) {
	t.Helper()
	if err := r.child.process.Signal(signal); err != nil {
		t.Fatal(err)
	}
}

// freeze stops the child, which then is as a document that takes for ever leaves it.
func freeze(t *testing.T, r *Reader) {
	t.Helper()
	signalChild(t, r, syscall.SIGSTOP)
}

var longDocument = []byte(strings.Repeat("word ", 100_000))

func TestOneChildReadsDocumentsInTurnAndEndsWhenItIsIdle(t *testing.T) {
	t.Parallel()
	r := started(t)
	first := r.child
	_, err := r.Read(t.Context(), passage.Plain, []byte("caf\xe9"), nil)
	expectRefusal(t, err, "another encoding")
	signalChild(t, r, syscall.SIGTERM)
	signalChild(t, r, syscall.SIGINT)
	r.limits.Idle = time.Millisecond
	expectToRead(t, r)
	<-first.ended
	if first.status.Signal() != syscall.SIGKILL {
		t.Errorf("the child ended with the status %#x, and not because the reader stopped it", first.status)
	}
	expectToRead(t, r)
}

func TestADocumentThatTakesTooMuchMemoryIsRefused(t *testing.T) {
	t.Parallel()
	r := started(t)
	// A row of a hundred million cells.
	bomb := "<table><tr><th>A<tr>" + strings.Repeat("<td colspan=1000>x", 100_000)
	r.limits.Memory = 64 << 20
	_, err := r.Read(t.Context(), passage.HTML, []byte(bomb), nil)
	expectRefusal(t, err, "more memory than a document may have")
	expectToRead(t, r)
}

func TestADocumentThatTakesTooLongIsRefused(t *testing.T) {
	t.Parallel()
	r := started(t)
	frozen := r.child
	freeze(t, r)
	r.limits.Time = time.Millisecond
	_, err := r.Read(t.Context(), passage.Plain, longDocument, nil)
	expectRefusal(t, err, "takes longer than the limit")
	if !frozen.hasEnded() {
		t.Error("the child is still there")
	}
	r.limits.Time = DefaultLimits.Time
	expectToRead(t, r)
}

func TestAChildThatSendsTooMuchIsCutOff(t *testing.T) {
	t.Parallel()
	r := started(t)
	r.limits.Output = 10_000
	_, err := r.Read(t.Context(), passage.Plain, longDocument, nil)
	expectRefusal(t, err, "MiB of text")
	expectToRead(t, r)
}

func TestACancelledReadingDoesNotBlameTheDocument(t *testing.T) {
	t.Parallel()
	r := started(t)
	freeze(t, r)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Read(ctx, passage.Plain, longDocument, nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	expectToRead(t, r)
}

func TestAChildThatDiedWhileIdleIsReplaced(t *testing.T) {
	t.Parallel()
	r := started(t)
	signalChild(t, r, syscall.SIGKILL)
	<-r.child.ended
	expectToRead(t, r)
}

// The input closes when the parent dies, which is how a child outside Linux learns of that.
func TestAChildExitsWhenItsInputCloses(t *testing.T) {
	t.Parallel()
	r := started(t)
	if err := r.child.input.Close(); err != nil {
		t.Fatal(err)
	}
	<-r.child.ended
	if status := r.child.status.ExitStatus(); status != 0 {
		t.Errorf("the child exited with %d", status)
	}
}
