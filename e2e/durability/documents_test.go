package durability

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestAnIntakeShowsItsProgressAndOutlivesACrashAndItsWorkflow(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	var crashed atomic.Bool
	embedder := owner.NewEmbeddingModel("Topics", func(r apptest.ModelRequest) apptest.Turn {
		if !crashed.Load() && !strings.HasPrefix(r.Prompts[0], "Part 0") {
			<-t.Context().Done()
		}
		return apptest.EmbedByTopic(r)
	})
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "# Part %d\nmarker-text\n", i)
	}
	base := owner.NewKnowledgeBase("Handbook", object{"embedding_model_id": embedder.ID})
	d := apptest.Document{ID: owner.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields("marker-name.md", text.String()+"holiday"))}
	testkit.Eventually(t, "the second batch", func() bool { return len(embedder.Requests()) == 2 })
	assert.Equal(t, "the progress", owner.Document(d),
		apptest.Document{ID: d.ID, Status: "embedding", Done: 32, Total: 40, Passages: 40})
	assert.Contains(t, owner.Page("/knowledge-bases/"+base).Body, "32 of 40", "data-live")

	sluice.Kill()
	crashed.Store(true)
	lost := sluice.Query(t, `WITH d AS (
		INSERT INTO documents (id, organization_id, base_id, name, format, size, status)
		SELECT gen_random_uuid(), organization_id, base_id, 'lost.txt', 'text', 6, 'reading' FROM documents RETURNING id)
		INSERT INTO document_files SELECT id, 'parcel' FROM d RETURNING document_id::text`)[0]
	sluice.Query(t, "UPDATE documents SET tries = 4 WHERE id = $1", lost)
	fatal := apptest.Document{ID: sluice.Query(t, `WITH d AS (
		INSERT INTO documents (id, organization_id, base_id, name, format, size, status, tries)
		SELECT gen_random_uuid(), organization_id, base_id, 'fatal.txt', format, size, status, 5 FROM documents WHERE id = $1 RETURNING id)
		INSERT INTO document_files SELECT id, 'parcel' FROM d RETURNING document_id::text`, lost)[0]}
	sluice.Start(t)
	sluice.TriggerSchedule(t, "Housekeeping")
	owner.AwaitDocument(apptest.Document{ID: lost}, "ready")
	assert.Equal(t, "the passages", owner.AwaitDocument(d, "ready").Passages, 40)
	assert.Equal(t, "the requests: two batches, one of them twice, and the lost document", len(embedder.Requests()), 4)
	assert.Equal(t, "the last passage, by its meaning",
		owner.SearchKnowledge("vacation").Citations(), []string{"marker-name.md: Part 39, lines 79-81"})
	assert.Contains(t, owner.AwaitDocument(fatal, "failed").Error, "fatal.txt", "cut off 5 times")
	owner.Post("/documents/"+fatal.ID+"/retry", nil).Want(200)
	owner.AwaitDocument(fatal, "ready")
	apptest.AwaitWorkflow(t, "intake/"+d.ID, "crashed")
	assert.NotContains(t, sluice.Histories(t)+sluice.Log.String(), "marker")
}
