package knowledge

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/knowledge/passage"
)

const (
	// maxUnread is how many of an organization's documents may wait to be read.
	maxUnread = 200
	// pollInterval is how often a request that waits for a document reads its status.
	pollInterval = 200 * time.Millisecond
)

// Status is how far a document has been taken in.
type Status = db.DocumentStatus

// The statuses of a document. A search by words finds a document from the status Embedding on.
const (
	Queued    = db.DocumentQueued
	Reading   = db.DocumentReading
	Embedding = db.DocumentEmbedding
	Ready     = db.DocumentReady
	Failed    = db.DocumentFailed
)

// Document is a file in a knowledge base.
type Document struct {
	ID        uuid.UUID      `json:"id"`
	BaseID    uuid.UUID      `json:"knowledge_base_id"`
	Name      string         `json:"name"`
	Format    passage.Format `json:"format" enum:"text,markdown,html,csv,pdf,docx"`
	Size      int32          `json:"size" doc:"In bytes."`
	Status    Status         `json:"status" enum:"queued,reading,embedding,ready,failed"`
	Done      int32          `json:"done" doc:"Pages of a PDF while reading, and passages while embedding."`
	Total     int32          `json:"total"`
	Passages  int32          `json:"passages" doc:"How many can be found."`
	Error     i18n.Message   `json:"error,omitzero" doc:"Why it failed, or why the embedding model is being asked again."`
	Warning   i18n.Message   `json:"warning,omitzero" doc:"What was left out, or may have been misread."`
	CanRetry  bool           `json:"can_retry" doc:"Whether it failed for a reason that is not in the file."`
	CreatedAt time.Time      `json:"created_at"`
}

// NewDocument is the input of AddDocument.
type NewDocument struct {
	BaseID uuid.UUID `json:"id" path:"id" doc:"The knowledge base's."`
	Name   string    `json:"name" maxLength:"255" doc:"Hits cite it. Its extension gives the format: .md or none, .html, .csv, .tsv, .pdf, .docx, or any other for plain text."`
	File
	Replace bool   `json:"replace,omitzero" doc:"Take the place of the document of this name, once this one has been read."`
	Wait    string `json:"wait,omitzero" doc:"How long to wait for it to be ready or to fail, like 30s."`
}

// DocumentWait is the input of GetDocument.
type DocumentWait struct {
	ID   uuid.UUID `json:"id" path:"id"`
	Wait string    `json:"wait,omitzero" query:"wait" doc:"How long to wait for it to be ready or to fail, like 30s."`
}

// PageIn chooses a page of a base's documents, or of a document's passages.
type PageIn struct {
	ID uuid.UUID `json:"id" path:"id"`
	op.Page
}

// The operations on documents.
var (
	AddDocument = op.Operation[NewDocument, Document]{
		Name:    "add_document",
		Route:   "POST /knowledge-bases/{id}/documents",
		Status:  http.StatusCreated,
		Needs:   Bases.edits,
		Upload:  true,
		Summary: "Add a text, Markdown, HTML, CSV, PDF or Word file of up to 10 MiB, which is then taken in.",
		Tool: &op.Tool{
			Destructive: true,
			Description: "Add a text, Markdown, HTML, CSV, PDF or Word (.docx) document to a knowledge base. " +
				"It is taken in afterwards: give wait, like 30s, and check that its status is ready.",
		},
	}
	ListDocuments = op.Operation[PageIn, op.List[Document]]{
		Name:     "list_documents",
		Route:    "GET /knowledge-bases/{id}/documents",
		Needs:    Bases.views,
		ReadOnly: true,
		Summary:  "List a knowledge base's documents, newest first, each with its progress.",
		Tool: &op.Tool{
			Description: "List a knowledge base's documents, newest first, each with its status and why it failed if it " +
				"did.",
		},
	}
	GetDocument = op.Operation[DocumentWait, Document]{
		Name:     "get_document",
		Route:    "GET /documents/{id}",
		Needs:    Bases.views,
		ReadOnly: true,
		Summary:  "Read how far a document has been taken in.",
		Tool: &op.Tool{
			Description: "Read how far a document has been taken in. With wait, like 30s, it answers once that has ended.",
		},
	}
	ListPassages = op.Operation[PageIn, op.List[Passage]]{
		Name:     "list_passages",
		Route:    "GET /documents/{id}/passages",
		Needs:    Bases.views,
		ReadOnly: true,
		Summary:  "Read a document's text, passage by passage.",
	}
	RetryDocument = op.Operation[op.ByID, Document]{
		Name:    "retry_document",
		Route:   "POST /documents/{id}/retry",
		Needs:   Bases.edits,
		Summary: "Go on with a document that has can_retry, from where it stopped.",
	}
	DeleteDocument = op.Operation[op.ByID, op.Nothing]{
		Name:    "delete_document",
		Route:   "DELETE /documents/{id}",
		Status:  http.StatusNoContent,
		Needs:   Bases.edits,
		Summary: "Delete a document. No search finds it from then on.",
	}
)

// misreadWarning is shown on a document whose passages were made by an earlier version of the reader. The document's
// file is gone, so only a person can correct the passages, by adding the file again.
var misreadWarning = i18n.New("knowledge.may_be_misread")

func showDocument(row db.Document) Document {
	if row.Status == Embedding && !row.Error.IsZero() {
		row.Error = i18n.New("knowledge.will_ask_again", "Cause", row.Error)
	}
	if row.MayBeMisread {
		row.Warning = i18n.Join(row.Warning, misreadWarning)
	}
	return Document{
		ID:        row.ID,
		BaseID:    row.BaseID,
		Name:      row.Name,
		Format:    passage.Format(row.Format),
		Size:      row.Size,
		Status:    row.Status,
		Done:      row.Done,
		Total:     row.Total,
		Passages:  row.Passages,
		Error:     row.Error,
		Warning:   row.Warning,
		CanRetry:  row.CanRetry,
		CreatedAt: row.CreatedAt,
	}
}

func (s *Service) addDocument(ctx context.Context, r *op.Request, in NewDocument) (Document, error) {
	content, err := in.bytes()
	if err != nil {
		return Document{}, err
	}
	// The wait is used last, but a malformed wait must be refused before the document is stored.
	if _, err := op.ParseWait(in.Wait); err != nil {
		return Document{}, err
	}
	name := oneLine(in.Name)
	if name == "" {
		return Document{}, fault.Invalid("name", "knowledge.name_empty")
	}
	document := db.CreateDocumentParams{
		ID:             store.NewID(),
		OrganizationID: r.Actor.OrganizationID,
		BaseID:         in.BaseID,
		Name:           name,
		Format:         string(passage.FormatOf(name, content)),
		Size:           int32(len(content)), //nolint:gosec // It is at most op.MaxFile.
	}
	err = r.Commit(ctx, func(tx *store.Tx) error {
		base, err := Bases.Find(ctx, tx.Queries, r.Actor, in.BaseID)
		if err != nil {
			return err
		}
		r.About(document.ID, "%s in %s", name, base.Name)
		if err := admitDocument(ctx, tx, document, in.Replace); err != nil {
			return err
		}
		if err := tx.CreateDocument(ctx, document); err != nil {
			return fmt.Errorf("store the document: %w", err)
		}
		if err := tx.CreateDocumentFile(ctx, document.ID, content); err != nil {
			return fmt.Errorf("store the document's file: %w", err)
		}
		return tx.Start(ctx, flow.Intake, document.ID)
	})
	if err != nil {
		return Document{}, err
	}
	return s.getDocument(ctx, r, DocumentWait{ID: document.ID, Wait: in.Wait})
}

// admitDocument refuses a new document if its name is taken, or if too many documents wait to be read. Otherwise it
// deletes the unreadable documents of the same name.
func admitDocument(ctx context.Context, tx *store.Tx, document db.CreateDocumentParams, replace bool) error {
	// An organization's uploads take turns, so that two files cannot take one name and many cannot overrun the limit.
	if err := tx.Lock(ctx, "documents of "+document.OrganizationID.String()); err != nil {
		return err
	}
	nameIsTaken, err := tx.DocumentNameIsTaken(ctx, document.BaseID, document.Name)
	if err != nil {
		return fmt.Errorf("check the document's name: %w", err)
	}
	if nameIsTaken && !replace {
		return fault.New(fault.Conflict, "knowledge.document_name_taken")
	}
	unread, err := tx.CountUnreadDocuments(ctx, document.OrganizationID)
	if err != nil {
		return fmt.Errorf("count the unread documents: %w", err)
	}
	if unread >= maxUnread {
		refusal := fault.New(fault.RateLimited, "knowledge.too_many_unread", "Limit", maxUnread)
		refusal.RetryAfter = 10 * time.Second
		return refusal
	}
	return tx.DeleteUnreadableNamesakes(ctx, document.BaseID, document.Name)
}

// findDocument reads a document whose knowledge base the actor may see.
func findDocument(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (db.Document, error) {
	document, err := q.Document(ctx, actor.OrganizationID, id)
	if err != nil {
		return db.Document{}, asMissing(err, "document")
	}
	if _, err := Bases.Find(ctx, q, actor, document.BaseID); err != nil {
		return db.Document{}, asMissing(err, "document")
	}
	return document, nil
}

// getDocument answers when the document is ready or has failed, or else when the wait is over.
func (s *Service) getDocument(ctx context.Context, r *op.Request, in DocumentWait) (Document, error) {
	wait, err := op.ParseWait(in.Wait)
	if err != nil {
		return Document{}, err
	}
	deadline := time.Now().Add(wait)
	for {
		document, err := findDocument(ctx, s.db.Queries, r.Actor, in.ID)
		if err != nil {
			return Document{}, err
		}
		timeLeft := time.Until(deadline)
		if document.Status.Ended() || timeLeft <= 0 {
			return showDocument(document), nil
		}
		select {
		case <-ctx.Done():
			return showDocument(document), nil
		case <-time.After(min(pollInterval, timeLeft)):
		}
	}
}

func (s *Service) listDocuments(ctx context.Context, r *op.Request, in PageIn) (op.List[Document], error) {
	if _, err := Bases.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return op.List[Document]{}, err
	}
	rows, err := s.db.ListDocuments(ctx, in.ID, in.Offset, in.Size())
	if err != nil {
		return op.List[Document]{}, fmt.Errorf("list the documents: %w", err)
	}
	counts, err := s.db.CountDocuments(ctx, []uuid.UUID{in.ID})
	if err != nil {
		return op.List[Document]{}, fmt.Errorf("count the documents: %w", err)
	}
	return op.List[Document]{Items: op.Map(rows, showDocument), Total: counts.Documents}, nil
}

func (s *Service) retryDocument(ctx context.Context, r *op.Request, in op.ByID) (Document, error) {
	err := r.Commit(ctx, func(tx *store.Tx) error {
		document, err := findDocument(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(document.ID, "%s", document.Name)
		return resumeIntake(ctx, tx, document.ID)
	})
	if err != nil {
		return Document{}, err
	}
	return s.getDocument(ctx, r, DocumentWait{ID: in.ID})
}

// resumeIntake has a failed document go on from where it stopped. It leaves a document that has not failed alone, so
// that a repeated request does no harm.
func resumeIntake(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	document, err := tx.LockDocument(ctx, id)
	if err != nil {
		return store.OrMissing(err, "document")
	}
	if document.Status != Failed {
		return nil
	}
	if !document.CanRetry {
		return fault.New(fault.Conflict, "knowledge.retry_is_futile")
	}
	document.Status = Queued
	if document.Passages > 0 {
		document.Status = Embedding
	}
	document.Error = i18n.Message{}
	document.CanRetry = false
	document.Tries = 0
	if err := saveDocumentState(ctx, tx, &document); err != nil {
		return err
	}
	return tx.Signal(ctx, flow.Intake, flow.Changed, document.ID)
}

func (s *Service) deleteDocument(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		document, err := findDocument(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(document.ID, "%s", document.Name)
		return tx.DeleteDocument(ctx, document.ID)
	})
}
