package knowledge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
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
	maxUnread = 200
	pollEvery = 200 * time.Millisecond
)

// Status is how far a document has been taken in.
type Status = db.DocumentStatus

// The statuses. Its words find a document from Embedding on.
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

// Passage is a part of a document, which is what a search finds.
type Passage struct {
	Position  int32  `json:"passage" doc:"Its number in the document."`
	Place     string `json:"place" doc:"The next four fields in words, to cite."`
	Page      int32  `json:"page,omitzero" doc:"In a PDF."`
	FirstLine int32  `json:"first_line,omitzero" doc:"In any other file but a Word file."`
	LastLine  int32  `json:"last_line,omitzero"`
	Heading   string `json:"heading,omitzero" doc:"The headings that it stands under."`
	Text      string `json:"text"`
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

// PageIn chooses part of a list that belongs to what the path names.
type PageIn struct {
	ID uuid.UUID `json:"id" path:"id"`
	op.Page
}

// The operations on documents.
var (
	AddDocument = op.Operation[NewDocument, Document]{
		Name: "add_document", Route: "POST /knowledge-bases/{id}/documents", Status: http.StatusCreated, Needs: Bases.edits, Upload: true,
		Summary: "Add a text, Markdown, HTML, CSV, PDF or Word file of up to 10 MiB, which is then taken in.",
		Tool: &op.Tool{
			Destructive: true,
			Description: "Add a text, Markdown, HTML, CSV, PDF or Word (.docx) document to a knowledge base. It is taken in " +
				"afterwards: give wait, like 30s, and check that its status is ready.",
		},
	}
	ListDocuments = op.Operation[PageIn, op.List[Document]]{
		Name: "list_documents", Route: "GET /knowledge-bases/{id}/documents", Needs: Bases.views, ReadOnly: true,
		Summary: "List a knowledge base's documents, newest first, each with its progress.",
		Tool: &op.Tool{
			Description: "List a knowledge base's documents, newest first, each with its status and why it failed if it did.",
		},
	}
	GetDocument = op.Operation[DocumentWait, Document]{
		Name: "get_document", Route: "GET /documents/{id}", Needs: Bases.views, ReadOnly: true,
		Summary: "Read how far a document has been taken in.",
		Tool: &op.Tool{
			Description: "Read how far a document has been taken in. With wait, like 30s, it answers once that has ended.",
		},
	}
	ListPassages = op.Operation[PageIn, op.List[Passage]]{
		Name: "list_passages", Route: "GET /documents/{id}/passages", Needs: Bases.views, ReadOnly: true,
		Summary: "Read a document's text, passage by passage.",
	}
	RetryDocument = op.Operation[op.ByID, Document]{
		Name: "retry_document", Route: "POST /documents/{id}/retry", Needs: Bases.edits,
		Summary: "Go on with a document that has can_retry, from where it stopped.",
	}
	DeleteDocument = op.Operation[op.ByID, op.Nothing]{
		Name: "delete_document", Route: "DELETE /documents/{id}", Status: http.StatusNoContent, Needs: Bases.edits,
		Summary: "Delete a document. No search finds it from then on.",
	}
)

// misreadWarning is for a document whose passages an earlier reader made. Its file is gone, so only a person can mend it.
var misreadWarning = i18n.New("knowledge.may_be_misread")

func showDocument(row db.Document) Document {
	if row.MayBeMisread {
		row.Warning = i18n.Join(row.Warning, misreadWarning)
	}
	return Document{
		ID: row.ID, BaseID: row.BaseID, Name: row.Name, Format: passage.Format(row.Format), Size: row.Size, Status: row.Status,
		Done: row.Done, Total: row.Total, Passages: row.Passages, Error: row.Error, Warning: row.Warning, CanRetry: row.CanRetry, CreatedAt: row.CreatedAt,
	}
}

func showPassage(row db.PassagesAfterRow) Passage {
	var place string
	switch {
	case row.Page != 0:
		place = fmt.Sprint("page ", row.Page)
	case row.FirstLine == 0:
		place = fmt.Sprint("passage ", row.Position)
	case row.FirstLine == row.LastLine:
		place = fmt.Sprint("line ", row.FirstLine)
	default:
		place = fmt.Sprintf("lines %d-%d", row.FirstLine, row.LastLine)
	}
	return Passage{
		Position: row.Position, Place: strings.TrimPrefix(row.Heading+", "+place, ", "),
		Page: row.Page, FirstLine: row.FirstLine, LastLine: row.LastLine, Heading: row.Heading, Text: row.Content,
	}
}

func (s *Service) addDocument(ctx context.Context, r *op.Request, in NewDocument) (Document, error) {
	_, badWait := op.ParseWait(in.Wait)
	content, err := in.bytes()
	if err := cmp.Or(err, badWait); err != nil {
		return Document{}, err
	}
	if in.Name = oneLine(in.Name); in.Name == "" {
		return Document{}, fault.Invalid("name", "knowledge.name_empty")
	}
	row := db.CreateDocumentParams{
		ID: store.NewID(), OrganizationID: r.Actor.OrganizationID, BaseID: in.BaseID, Name: in.Name,
		Format: string(passage.FormatOf(in.Name, content)), Size: int32(len(content)), //nolint:gosec // It is at most op.MaxFile.
	}
	if err := r.Commit(ctx, func(tx *store.Tx) error {
		base, err := Bases.Find(ctx, tx.Queries, r.Actor, in.BaseID)
		if err != nil {
			return err
		}
		r.About(row.ID, "%s in %s", in.Name, base.Name)
		if err := makeRoom(ctx, tx, row, in.Replace); err != nil {
			return err
		}
		if err := tx.CreateDocument(ctx, row); err != nil {
			return err
		}
		if err := tx.CreateDocumentFile(ctx, row.ID, content); err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Intake, row.ID)
	}); err != nil {
		return Document{}, err
	}
	return s.getDocument(ctx, r, DocumentWait{ID: row.ID, Wait: in.Wait})
}

func makeRoom(ctx context.Context, tx *store.Tx, row db.CreateDocumentParams, replace bool) error {
	// One at a time, so that two files cannot take one name, nor many overrun the limit.
	if err := tx.Lock(ctx, "documents of "+row.OrganizationID.String()); err != nil {
		return err
	}
	if taken, err := tx.DocumentNameIsTaken(ctx, row.BaseID, row.Name); err != nil {
		return err
	} else if taken && !replace {
		return fault.New(fault.Conflict, "knowledge.document_name_taken")
	}
	if unread, err := tx.CountUnreadDocuments(ctx, row.OrganizationID); err != nil {
		return err
	} else if unread >= maxUnread {
		refusal := fault.New(fault.RateLimited, "knowledge.too_many_unread", "Limit", maxUnread)
		refusal.RetryAfter = 10 * time.Second
		return refusal
	}
	return tx.DeleteUnreadableNamesakes(ctx, row.BaseID, row.Name)
}

func findDocument(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (db.Document, error) {
	row, err := q.Document(ctx, actor.OrganizationID, id)
	if err == nil {
		_, err = Bases.Find(ctx, q, actor, row.BaseID)
	}
	if err != nil {
		return db.Document{}, hiding(err, "document")
	}
	return row, nil
}

func (s *Service) getDocument(ctx context.Context, r *op.Request, in DocumentWait) (Document, error) {
	wait, err := op.ParseWait(in.Wait)
	if err != nil {
		return Document{}, err
	}
	for deadline := time.Now().Add(wait); ; {
		row, err := findDocument(ctx, s.db.Queries, r.Actor, in.ID)
		if err != nil || row.Status.Ended() || time.Until(deadline) <= 0 {
			return showDocument(row), err
		}
		select {
		case <-ctx.Done():
			return showDocument(row), nil
		case <-time.After(min(pollEvery, time.Until(deadline))):
		}
	}
}

func (s *Service) listDocuments(ctx context.Context, r *op.Request, in PageIn) (list op.List[Document], err error) {
	if _, err := Bases.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return list, err
	}
	rows, err := s.db.ListDocuments(ctx, in.ID, in.Offset, in.Size())
	if err != nil {
		return list, err
	}
	count, err := s.db.CountDocuments(ctx, []uuid.UUID{in.ID})
	return op.List[Document]{Items: op.Map(rows, showDocument), Total: count.Documents}, err
}

func (s *Service) listPassages(ctx context.Context, r *op.Request, in PageIn) (list op.List[Passage], err error) {
	d, err := findDocument(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return list, err
	}
	rows, err := s.db.PassagesAfter(ctx, d.ID, in.Offset, in.Size())
	return op.List[Passage]{Items: op.Map(rows, showPassage), Total: int64(d.Passages)}, err
}

// retryDocument leaves alone one that has not failed, so that a repeated request does no harm.
func (s *Service) retryDocument(ctx context.Context, r *op.Request, in op.ByID) (Document, error) {
	if err := r.Commit(ctx, func(tx *store.Tx) error {
		d, err := findDocument(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(d.ID, "%s", d.Name)
		switch d, err = tx.LockDocument(ctx, d.ID); {
		case err != nil, d.Status != Failed:
			return store.OrMissing(err, "document")
		case !d.CanRetry:
			return fault.New(fault.Conflict, "knowledge.retry_is_futile")
		}
		d.Status, d.Error, d.CanRetry, d.Tries, d.FailingSince = Queued, i18n.Message{}, false, 0, nil
		if d.Passages > 0 {
			d.Status = Embedding
		}
		if err := setState(ctx, tx, &d); err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Intake, d.ID)
	}); err != nil {
		return Document{}, err
	}
	return s.getDocument(ctx, r, DocumentWait{ID: in.ID})
}

func (s *Service) deleteDocument(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		d, err := findDocument(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		r.About(d.ID, "%s", d.Name)
		return tx.DeleteDocument(ctx, d.ID)
	})
}
