package durability

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/prometheus/procfs"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// frozenReader has a document read, and then stops the reader, so that the next document stays in its hands.
func frozenReader(t testing.TB, s *apptest.Instance, owner *apptest.Client, base string) procfs.Proc {
	t.Helper()
	owner.AddDocument(base, "ready", apptest.FileFields("first.md", "Text."), object{"replace": true})
	return freezeOnlyReader(t, s)
}

func freezeOnlyReader(t testing.TB, s *apptest.Instance) procfs.Proc {
	t.Helper()
	readers := s.DocumentReaders(t)
	if len(readers) != 1 {
		t.Fatalf("Sluice has %d readers, want 1", len(readers))
	}
	assert.NoError(t, syscall.Kill(readers[0].PID, syscall.SIGSTOP))
	testkit.Eventually(t, "the reader to stop", func() bool { return stateOf(readers[0]) == "T" })
	return readers[0]
}

// awaitDocument returns once Sluice has begun to send a frozen reader a document.
func awaitDocument(t testing.TB, reader procfs.Proc) {
	t.Helper()
	input, err := os.Open(fmt.Sprintf("/proc/%d/fd/0", reader.PID))
	assert.NoError(t, err)
	defer input.Close()
	_, err = input.Read(make([]byte, 1))
	assert.NoError(t, err)
}

// stateOf is Z for a process that has ended, whether or not it has been waited for.
func stateOf(p procfs.Proc) string {
	stat, err := p.Stat()
	if err != nil {
		return "Z"
	}
	return stat.State
}

func TestADocumentIsReadInAChildThatHasNoSecretsAndDiesWithSluice(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	base := owner.NewKnowledgeBase("Handbook")
	add := func(name string) apptest.Document {
		return apptest.Document{ID: owner.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields(name, "Text."))}
	}
	state := func(d apptest.Document) []string {
		return sluice.Query(t, "SELECT concat_ws(' ', status, tries) FROM documents WHERE id = $1", d.ID)
	}

	reader := frozenReader(t, sluice, owner, base)
	environment, err := reader.Environ()
	assert.NoError(t, err)
	assert.Equal(t, "the reader's environment", strings.Join(environment, " "), "")
	score, err := os.ReadFile(fmt.Sprintf("/proc/%d/oom_score_adj", reader.PID))
	assert.NoError(t, err)
	assert.Equal(t, "how much the kernel prefers to kill the reader", string(score), "1000\n")

	interrupted := add("interrupted.md")
	awaitDocument(t, reader)
	sluice.Stop(t)
	assert.Equal(t, "the document after a shutdown", state(interrupted), []string{"queued 0"})
	sluice.Start(t)
	owner.AwaitDocument(interrupted, "ready")

	reader = frozenReader(t, sluice, owner, base)
	sluice.Kill()
	testkit.Eventually(t, "the reader to die with Sluice", func() bool { return stateOf(reader) == "Z" })
}

func TestADocumentThatKillsItsReaderFailsAndSluiceGoesOn(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	base := owner.NewKnowledgeBase("Handbook")

	reader := frozenReader(t, sluice, owner, base)
	unlucky := apptest.Document{ID: owner.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields("unlucky.md", "Text."))}
	awaitDocument(t, reader)
	assert.NoError(t, syscall.Kill(reader.PID, syscall.SIGKILL))
	owner.AwaitDocument(unlucky, "ready")

	// This document has lost one reader already.
	reader = frozenReader(t, sluice, owner, base)
	fatal := apptest.Document{ID: sluice.Query(t, `WITH d AS (
		INSERT INTO documents (id, organization_id, base_id, name, format, size, status, tries)
		SELECT gen_random_uuid(), organization_id, base_id, 'fatal.md', format, size, 'reading', 1 FROM documents WHERE id = $1 RETURNING id)
		INSERT INTO document_files SELECT id, 'Text.' FROM d RETURNING document_id::text`, unlucky.ID)[0]}
	sluice.TriggerSchedule(t, "Housekeeping")
	awaitDocument(t, reader)
	assert.NoError(t, syscall.Kill(reader.PID, syscall.SIGKILL))
	assert.Contains(t, owner.AwaitDocument(fatal, "failed").Error, "fatal.md", "was killed", "memory")
	owner.Post("/documents/"+fatal.ID+"/retry", nil).Want(200)
	owner.AwaitDocument(fatal, "ready")

	// A row of a hundred million cells.
	bomb := owner.AddDocument(base, "failed",
		apptest.FileFields("bomb.html", "<table><tr><th>A<tr>"+strings.Repeat("<td colspan=1000>x", 100_000)))
	assert.Contains(t, bomb.Error, "bomb.html", "more memory than a document may have")
	owner.Post("/documents/"+bomb.ID+"/retry", nil).Refused(409)
	owner.AddDocument(base, "ready", apptest.FileFields("next.md", "Text."))
}

func TestOneOrganizationsLongDocumentsHoldUpNoSmallFileAndTakeTurnsWithOthers(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	busy, other := sluice.NewOrganization(t), sluice.NewOrganization(t)
	busyBase, otherBase := busy.NewKnowledgeBase("Archive"), other.NewKnowledgeBase("Handbook")
	// This is too large for the quick reader, and yet costs the test little to read.
	long := "Text." + strings.Repeat("\n", 300<<10)
	addLong := func(owner *apptest.Client, base, name string) apptest.Document {
		return apptest.Document{ID: owner.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields(name, long))}
	}
	awaitLine := func(count int) {
		testkit.Eventually(t, fmt.Sprint(count, " documents in line"), func() bool {
			return len(sluice.Query(t, "SELECT name FROM documents WHERE status = 'queued' AND line = 'main_reader'")) == count
		})
	}

	busy.AwaitDocument(addLong(busy, busyBase, "first.txt"), "ready")
	mainReader := freezeOnlyReader(t, sluice)
	var backlog []apptest.Document
	for i := range 10 {
		backlog = append(backlog, addLong(busy, busyBase, fmt.Sprint(i, ".txt")))
	}
	awaitLine(9)

	other.AddDocument(otherBase, "ready", apptest.FileFields("note.txt", "One line."))
	assert.Equal(t, "what is ready while the main reader is frozen",
		sluice.Query(t, "SELECT name FROM documents WHERE status = 'ready' ORDER BY id"), []string{"first.txt", "note.txt"})

	last := addLong(other, otherBase, "other.txt")
	awaitLine(10)
	assert.NoError(t, syscall.Kill(mainReader.PID, syscall.SIGCONT))
	other.AwaitDocument(last, "ready")
	for _, document := range backlog {
		busy.AwaitDocument(document, "ready")
	}
	// It is signalled after the frozen document, though a document whose timer fires just then may get ahead of it.
	order := sluice.Query(t, "SELECT d.name FROM documents d JOIN passages p ON p.document_id = d.id ORDER BY p.id")
	if overtaken := len(order) - 1 - slices.Index(order, "other.txt"); overtaken < 5 {
		t.Errorf("the documents were read in the order %v", order)
	}
}
