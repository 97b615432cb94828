package knowledge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
)

const (
	// maxUploadBytes is for all the files of one form.
	maxUploadBytes = 50 << 20
	// maxUploadParts is for the files and fields of one form. Each costs memory and an operation, however small it is.
	maxUploadParts = 1000
)

var errTooManyParts = errors.New("the form has too many parts")

func documentURL(id uuid.UUID) string { return "/documents/" + id.String() }

// uploadDocumentsRoute takes a larger form than other routes do, from a member who may add documents.
func uploadDocumentsRoute() page.Route {
	route := page.Post("/knowledge-bases/:id/documents", uploadDocuments)
	route.FormLimit = func(actor op.Actor) int64 {
		if knowledge.AddDocument.Allows(actor) {
			return maxUploadBytes
		}
		return page.MaxFormBytes
	}
	return route
}

type uploadedFile struct {
	name    string
	content []byte
}

// uploadDocuments adds each file that it can, and says why for each of the others.
func uploadDocuments(r *page.Request) error {
	if err := page.Admit(r, knowledge.AddDocument); err != nil {
		return err
	}
	showBase := basePages().showOne
	files, err := readUploads(r)
	switch {
	case errors.Is(err, errTooManyParts):
		return r.Refused(fault.New(fault.TooLarge, "documents.too_many_files", "Limit", maxUploadParts), showBase)
	case page.IsTooLarge(err):
		return r.Refused(fault.New(fault.TooLarge, "documents.too_many", "Limit", maxUploadBytes>>20), showBase)
	case err != nil:
		return r.UnreadableForm(err)
	}

	var problems fault.Fields
	if len(files) == 0 {
		problems.Add("upload", "documents.choose")
	}
	for _, file := range files {
		_, err := page.Invoke(r, knowledge.AddDocument, knowledge.NewDocument{
			BaseID:  r.ID(),
			Name:    file.name,
			File:    knowledge.FileOf(file.content),
			Replace: r.Posted.Checked("replace"),
		})
		if refusal, refused := errors.AsType[*fault.Error](err); refused {
			reason := refusal.Message
			if len(refusal.Fields) > 0 {
				reason = refusal.Fields[0].Message
			}
			notAdded := i18n.New("documents.not_added", "Name", fmt.Sprintf("%.255s", file.name))
			problems.AddFrom("upload", i18n.Join(notAdded, reason))
		}
	}
	if err := problems.Err(); err != nil {
		return r.Refused(err, showBase)
	}
	return r.Done(paths.Material(knowledge.Bases, r.ID()), "done.uploaded")
}

// readUploads returns the files of a multipart form, and reads its other fields into Posted. Of a file that is too
// large, it keeps just enough for the operation to refuse it.
func readUploads(r *page.Request) ([]uploadedFile, error) {
	r.Posted.Values = url.Values{}
	parts, err := r.Echo.Request().MultipartReader()
	if err != nil {
		return nil, err
	}
	var files []uploadedFile
	for count := 1; ; count++ {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A form that is cut short wraps EOF. Only a whole form ends in EOF itself.
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		if count > maxUploadParts {
			return nil, errTooManyParts
		}
		content, err := io.ReadAll(io.LimitReader(part, op.MaxFile+1))
		if err != nil {
			return nil, err
		}
		if name := part.FileName(); name != "" {
			files = append(files, uploadedFile{name: name, content: content})
		} else {
			r.Posted.Values.Add(part.FormName(), string(content))
		}
	}
}

func showDocument(r *page.Request) error {
	d, err := page.Invoke(r, knowledge.GetDocument, knowledge.DocumentWait{ID: r.ID()})
	if err != nil {
		return err
	}
	b, err := page.Invoke(r, knowledge.GetBase, op.ByID{ID: d.BaseID})
	if err != nil {
		return err
	}
	// A citation names a passage, and not the page that it is on.
	if cited := r.Query().Number("passage"); cited > 0 {
		r.Echo.QueryParams().Set("offset", fmt.Sprint((cited-1)/page.PageSize*page.PageSize))
	}
	pager := r.Pager(documentURL(d.ID))
	passages, err := page.Invoke(r, knowledge.ListPassages, knowledge.PageIn{ID: d.ID, Page: pager.Page()})
	if err != nil {
		return err
	}
	mayEdit := knowledge.DeleteDocument.Allows(r.Actor)
	return r.Show(d.Name, documentPage(b.Material, d, passages.Items, pager.Links(passages.Total), mayEdit))
}

func retryDocument(r *page.Request) error {
	if _, err := page.Invoke(r, knowledge.RetryDocument, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showDocument)
	}
	return r.Redirect(documentURL(r.ID()))
}

func deleteDocument(r *page.Request) error {
	d, err := page.Invoke(r, knowledge.GetDocument, knowledge.DocumentWait{ID: r.ID()})
	if err != nil {
		return r.Refused(err, showDocument)
	}
	if _, err := page.Invoke(r, knowledge.DeleteDocument, op.ByID{ID: d.ID}); err != nil {
		return r.Refused(err, showDocument)
	}
	return r.Done(paths.Material(knowledge.Bases, d.BaseID), "done.deleted")
}

func fileSize(ctx context.Context, bytes int32) string {
	if bytes >= 1<<20 {
		return text.Number(ctx, float64(bytes)/(1<<20)) + " MiB"
	}
	return text.Number(ctx, (bytes+1023)>>10) + " KiB"
}

func documentFacts(ctx context.Context, d knowledge.Document) string {
	facts := text.Of(ctx, "document_format", d.Format) + " · " + fileSize(ctx, d.Size)
	if d.Passages > 0 {
		facts += " · " + text.T(ctx, "documents.passages", "Count", d.Passages)
	}
	return facts
}
