package knowledge_test

import (
	"archive/zip"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/knowledge"
	"sluice/internal/org/notify"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// startWithoutHousekeeping starts a Sluice that leaves a document without a workflow as it is.
func startWithoutHousekeeping(t *testing.T) *apptest.Instance {
	t.Helper()
	s := apptest.Start(t)
	id := s.Setting("SLUICE_TEMPORAL_TASK_QUEUE") + "/" + flow.Housekeeping
	schedule := apptest.TemporalClient(t).ScheduleClient().GetHandle(t.Context(), id)
	testkit.Eventually(t, "Housekeeping to be removed", func() bool { return schedule.Delete(t.Context()) == nil })
	return s
}

// hangingBase is a knowledge base whose embedding model answers nothing until it is released.
type hangingBase struct {
	owner     *apptest.Client
	id        string
	model     *apptest.Model
	release   func()
	documents []apptest.Document
}

func newHangingBase(t *testing.T, s *apptest.Instance, documents int) *hangingBase {
	t.Helper()
	released := make(chan struct{})
	b := &hangingBase{owner: s.NewOrganization(t), release: sync.OnceFunc(func() { close(released) })}
	b.model = b.owner.NewEmbeddingModel("Slow", func(r apptest.ModelRequest) apptest.Turn {
		select {
		case <-released:
		case <-t.Context().Done():
		}
		return apptest.EmbedByTopic(r)
	})
	b.id = b.owner.NewKnowledgeBase("Handbook", object{"embedding_model_id": b.model.ID})
	for i := range documents {
		id := b.owner.Create("/knowledge-bases/"+b.id+"/documents", apptest.FileFields(fmt.Sprint(i, ".md"), "A refund."))
		b.documents = append(b.documents, apptest.Document{ID: id})
	}
	return b
}

func (b *hangingBase) awaitRequests(t *testing.T, count int) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint(count, " requests for vectors"), func() bool { return len(b.model.Requests()) >= count })
}

// awaitLine waits until so many of a base's documents are in a line, and returns their ids.
func awaitLine(t *testing.T, s *apptest.Instance, base, line string, count int) (ids []string) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint(count, " documents in the line ", line), func() bool {
		ids = s.Query(t, "SELECT id::text FROM documents WHERE base_id = $1 AND line = $2", base, line)
		return len(ids) == count
	})
	return ids
}

// intakeEvents returns the events of one type in the latest workflow of a document.
func intakeEvents(t *testing.T, document string, kind enums.EventType) (found []*history.HistoryEvent) {
	t.Helper()
	client := apptest.TemporalClient(t)
	events := client.GetWorkflowHistory(t.Context(), "intake/"+document, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for events.HasNext() {
		event, err := events.Next()
		assert.NoError(t, err)
		if event.GetEventType() == kind {
			found = append(found, event)
		}
	}
	return found
}

func TestAnEmbeddingModelThatHangsHoldsOnlyItsOrganizationsShare(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	first := newHangingBase(t, s, 5)
	first.awaitRequests(t, 4)
	pastItsShare := awaitLine(t, s, first.id, "embedding_share", 1)[0]

	other := s.NewOrganization(t)
	model := other.NewEmbeddingModel("Topics", apptest.EmbedByTopic)
	base := other.NewKnowledgeBase("Handbook", object{"embedding_model_id": model.ID})
	other.AddDocument(base, "ready", apptest.FileFields("a.md", "A parcel."))
	assert.Equal(t, "the requests to the model that hangs", len(first.model.Requests()), 4)

	// Four such organizations take all of the process's turns.
	hanging := []*hangingBase{first}
	for range 3 {
		next := newHangingBase(t, s, 4)
		next.awaitRequests(t, 4)
		hanging = append(hanging, next)
	}
	late := apptest.Document{ID: other.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields("b.md", "A van."))}
	awaitLine(t, s, base, "embedding", 1)
	assert.Equal(t, "the requests to the other model", len(model.Requests()), 1)

	for _, b := range hanging {
		b.release()
		for _, document := range b.documents {
			b.owner.AwaitDocument(document, "ready")
		}
		assert.Equal(t, "the requests for each document", len(b.model.Requests()), len(b.documents))
	}
	other.AwaitDocument(late, "ready")
	testkit.Eventually(t, "the signal that the turn came", func() bool {
		return strings.Contains(s.Histories(t), string(flow.TurnCame))
	})
	apptest.AwaitWorkflow(t, "intake/"+pastItsShare, "waited")
}

func TestVectorsThatArePaidForOutlastTheCancellationOfTheirActivity(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t)
	base := newHangingBase(t, s, 1)
	document := base.documents[0]
	base.awaitRequests(t, 1)

	// The activity's next heartbeat is refused, as it is after Temporal has missed the earlier ones.
	assert.NoError(t, apptest.TemporalClient(t).TerminateWorkflow(t.Context(), "intake/"+document.ID, "", "a test"))
	s.Query(t, "INSERT INTO outbox (workflow, subject) VALUES ($1, $2)", flow.Intake, document.ID)
	testkit.Eventually(t, "a new workflow to have tried twice", func() bool {
		return len(intakeEvents(t, document.ID, enums.EVENT_TYPE_TIMER_FIRED)) > 0 &&
			len(intakeEvents(t, document.ID, enums.EVENT_TYPE_ACTIVITY_TASK_COMPLETED)) >= 2 &&
			len(intakeEvents(t, document.ID, enums.EVENT_TYPE_WORKFLOW_EXECUTION_TERMINATED)) == 0
	})

	base.release()
	base.owner.AwaitDocument(document, "ready")
	assert.Equal(t, "the requests for vectors", len(base.model.Requests()), 1)
	assert.Equal(t, "the hits by meaning", base.owner.SearchKnowledge("money").Citations(), []string{"0.md: line 1"})
}

func TestAModelThatStaysAwayFailsItsDocumentsWithOneNotification(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	asksFor := func(seconds string) apptest.Script {
		return func(apptest.ModelRequest) apptest.Turn { return apptest.Turn{Status: 429, RetryAfter: seconds} }
	}
	model := owner.NewEmbeddingModel("Busy", asksFor("3600"))
	base := owner.NewKnowledgeBase("Handbook", object{"embedding_model_id": model.ID})
	for _, name := range []string{"a.md", "b.md"} {
		failed := owner.AddDocument(base, "failed", apptest.FileFields(name, "A refund."))
		assert.Contains(t, failed.Error, name, "not yet by its meaning", "429")
		assert.NotContains(t, failed.Error, "ask again")
		assert.Equal(t, "whether it can be tried again", failed.CanRetry, true)
	}
	told := owner.AwaitNotifications("work_failed")[0]
	assert.Contains(t, told.Title+told.Body+told.URL, "Handbook", "a.md", base)

	// The documents that still wait for a retry do not silence a later failure.
	owner.Instance.Query(t, "UPDATE failure_notices SET sent_at = now() - interval '1 hour' WHERE recipient_id = $1", owner.ID)
	owner.AddDocument(base, "failed", apptest.FileFields("later.md", "A refund."))
	owner.AwaitNotifications("work_failed", "work_failed")

	model.Follow(asksFor("600"))
	waiting := apptest.Document{ID: owner.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields("c.md", "A van."))}
	testkit.Eventually(t, "the model's refusal", func() bool { return owner.Document(waiting).Error != "" })
	assert.Contains(t, owner.Document(waiting).Error, "429", "Sluice will ask again.")
	// Another model ends the wait.
	working := owner.NewEmbeddingModel("Topics", apptest.EmbedByTopic)
	owner.Patch("/knowledge-bases/"+base, object{"embedding_model_id": working.ID}).Want(200)
	owner.AwaitDocument(waiting, "ready")
}

// addWithoutWorkflow stores a text file as a document that no workflow takes in.
func addWithoutWorkflow(t *testing.T, s *apptest.Instance, owner *apptest.Client, name, status string) apptest.Document {
	t.Helper()
	return apptest.Document{ID: s.Query(t, `WITH d AS (
		INSERT INTO documents (id, organization_id, base_id, name, format, size, status)
		VALUES (gen_random_uuid(), $1, $2, $3, 'text', 5, $4) RETURNING id)
		INSERT INTO document_files SELECT id, 'Text.' FROM d RETURNING document_id::text`,
		owner.OrganizationID, owner.NewKnowledgeBase("Base of "+name), name, status)[0]}
}

// newService stands for another worker process on an instance's database.
func newService(t *testing.T, s *apptest.Instance) *knowledge.Service {
	t.Helper()
	quiet := slog.New(slog.DiscardHandler)
	database, err := store.Open(t.Context(), s.Setting("SLUICE_DATABASE_URL"), quiet)
	assert.NoError(t, err)
	t.Cleanup(database.Close)
	return knowledge.New(database, nil, nil, notify.New(notify.Config{DB: database, Log: quiet}), "")
}

func TestAReadingOutlastsTheCancellationOfItsActivityAndHasItsDocumentToItself(t *testing.T) {
	t.Parallel()
	s := startWithoutHousekeeping(t)
	owner := s.Administrator(t)
	service := newService(t, s)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()

	for name, read := range map[string]func(context.Context, uuid.UUID, <-chan struct{}) (flow.DocumentState, error){
		"quick.txt": service.ReadWithQuickReader,
		"main.txt":  service.ReadWithMainReader,
	} {
		document := addWithoutWorkflow(t, s, owner, name, "queued")
		id := uuid.MustParse(document.ID)

		s.Query(t, "UPDATE documents SET claimed_until = now() + interval '1 hour' WHERE id = $1", id)
		state, err := read(t.Context(), id, nil)
		assert.NoError(t, err)
		assert.Equal(t, "whether it waits for the earlier attempt", state.AwaitsTurn, true)
		assert.Equal(t, "the tries", s.Query(t, "SELECT tries::text FROM documents WHERE id = $1", id), []string{"0"})

		s.Query(t, "UPDATE documents SET claimed_until = now() WHERE id = $1", id)
		_, err = read(cancelled, id, nil)
		assert.NoError(t, err)
		owner.AwaitDocument(document, "ready")
	}
}

func TestADocumentThatIsGivenUpSaysWhyAndCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	s := startWithoutHousekeeping(t)
	owner := s.Administrator(t)
	document := addWithoutWorkflow(t, s, owner, "stuck.txt", "reading")

	service := newService(t, s)
	// A step may be repeated, and must then tell nobody again.
	for range 2 {
		assert.NoError(t, service.GiveUpIntake(t.Context(), uuid.MustParse(document.ID)))
	}

	assert.Contains(t, owner.AwaitDocument(document, "failed").Error, "stuck.txt", "could not finish")
	assert.Contains(t, owner.AwaitNotifications("work_failed")[0].Body, "stuck.txt", "could not finish")
	owner.Post("/documents/"+document.ID+"/retry", nil).Want(200)
	owner.AwaitDocument(document, "ready")
}

func TestASmallFileThatIsTooMuchForTheQuickReaderGoesToTheMainReader(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	file := apptest.FileFields("packed.docx", packedWordFile(t))
	document := owner.AddDocument(owner.NewKnowledgeBase("Handbook"), "ready", file)
	assert.Equal(t, "the passages", document.Passages, 2500)

	var steps []string
	for _, event := range intakeEvents(t, document.ID, enums.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED) {
		steps = append(steps, event.GetActivityTaskScheduledEventAttributes().GetActivityType().GetName())
	}
	assert.Contains(t, strings.Join(steps, " "), "ReadWithQuickReader ReadWithMainReader")
}

// packedWordFile is a few kilobytes that unpack to 2,500 paragraphs, with more than 2 MiB of text.
func packedWordFile(t *testing.T) string {
	t.Helper()
	paragraph := "<p><r><t>" + strings.Repeat("=", 900) + "</t></r></p>"
	parts := map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="/officeDocument" Target="word/document.xml"/></Relationships>`,
		"word/document.xml": `<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><body>` +
			strings.Repeat(paragraph, 2500) + "</body></document>",
	}
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, err := archive.Create(name)
		assert.NoError(t, err)
		_, err = part.Write([]byte(content))
		assert.NoError(t, err)
	}
	assert.NoError(t, archive.Close())
	return file.String()
}
