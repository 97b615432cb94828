package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/prometheus/procfs"

	"sluice/internal/testkit"
)

// readers are the instance's child processes that read documents.
func (s *instance) readers(t testing.TB) (readers []procfs.Proc) {
	t.Helper()
	all, err := procfs.AllProcs()
	must(t, err)
	for _, p := range all {
		if stat, err := p.Stat(); err != nil || stat.PPID != s.process.cmd.Process.Pid {
			continue
		}
		if arguments, _ := p.CmdLine(); slices.Contains(arguments, "read-documents") {
			readers = append(readers, p)
		}
	}
	return readers
}

// frozenReader has a document read, and then stops the reader, so that the next document stays in its hands.
func (s *instance) frozenReader(t testing.TB, owner *client, base string) procfs.Proc {
	t.Helper()
	owner.takeIn(base, "ready", asFile("first.md", "Text."), object{"replace": true})
	readers := s.readers(t)
	if len(readers) != 1 {
		t.Fatalf("Sluice has %d readers, want 1", len(readers))
	}
	must(t, syscall.Kill(readers[0].PID, syscall.SIGSTOP))
	testkit.Eventually(t, "the reader to stop", func() bool { return stateOf(readers[0]) == "T" })
	return readers[0]
}

// awaitDocument returns once Sluice has begun to send a frozen reader a document.
func awaitDocument(t testing.TB, reader procfs.Proc) {
	t.Helper()
	input, err := os.Open(fmt.Sprintf("/proc/%d/fd/0", reader.PID))
	must(t, err)
	defer input.Close()
	_, err = input.Read(make([]byte, 1))
	must(t, err)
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
	sluice := start(t)
	owner := sluice.administrator(t)
	base := owner.base("Handbook")
	add := func(name string) document {
		return document{ID: owner.make("/knowledge-bases/"+base+"/documents", asFile(name, "Text."))}
	}
	state := func(d document) []string {
		return sluice.query(t, "SELECT concat_ws(' ', status, tries) FROM documents WHERE id = $1", d.ID)
	}

	reader := sluice.frozenReader(t, owner, base)
	environment, err := reader.Environ()
	must(t, err)
	equal(t, "the reader's environment", strings.Join(environment, " "), "")
	score, err := os.ReadFile(fmt.Sprintf("/proc/%d/oom_score_adj", reader.PID))
	must(t, err)
	equal(t, "how much the kernel prefers to kill the reader", string(score), "1000\n")

	interrupted := add("interrupted.md")
	awaitDocument(t, reader)
	sluice.stop(t)
	equal(t, "the document after a shutdown", state(interrupted), []string{"queued 0"})
	sluice.run(t)
	owner.settles(interrupted, "ready")

	reader = sluice.frozenReader(t, owner, base)
	sluice.kill()
	testkit.Eventually(t, "the reader to die with Sluice", func() bool { return stateOf(reader) == "Z" })
}

func TestADocumentThatKillsItsReaderFailsAndSluiceGoesOn(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	owner := sluice.administrator(t)
	base := owner.base("Handbook")

	reader := sluice.frozenReader(t, owner, base)
	unlucky := document{ID: owner.make("/knowledge-bases/"+base+"/documents", asFile("unlucky.md", "Text."))}
	awaitDocument(t, reader)
	must(t, syscall.Kill(reader.PID, syscall.SIGKILL))
	owner.settles(unlucky, "ready")

	// This document has lost one reader already.
	reader = sluice.frozenReader(t, owner, base)
	fatal := document{ID: sluice.query(t, `WITH d AS (
		INSERT INTO documents (id, organization_id, base_id, name, format, size, status, seen_at, tries)
		SELECT gen_random_uuid(), organization_id, base_id, 'fatal.md', format, size, 'reading', now() - interval '1 hour', 1 FROM documents WHERE id = $1 RETURNING id)
		INSERT INTO document_files SELECT id, 'Text.' FROM d RETURNING document_id::text`, unlucky.ID)[0]}
	sluice.runNow(t, "Housekeeping")
	awaitDocument(t, reader)
	must(t, syscall.Kill(reader.PID, syscall.SIGKILL))
	contains(t, owner.settles(fatal, "failed").Error, "fatal.md", "was killed", "memory")
	owner.post("/documents/"+fatal.ID+"/retry", nil).want(200)
	owner.settles(fatal, "ready")

	// A row of a hundred million cells.
	bomb := owner.takeIn(base, "failed", asFile("bomb.html", "<table><tr><th>A<tr>"+strings.Repeat("<td colspan=1000>x", 100_000)))
	contains(t, bomb.Error, "bomb.html", "more memory than a document may have")
	owner.post("/documents/"+bomb.ID+"/retry", nil).refused(409)
	owner.takeIn(base, "ready", asFile("next.md", "Text."))
}
