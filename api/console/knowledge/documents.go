package knowledge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/core/fault"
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

// uploadDocuments adds each file that it can, and names the others.
func uploadDocuments(v *page.Request) error {
	if err := page.Admit(v, knowledge.AddDocument); err != nil {
		return err
	}
	files, err := uploads(v)
	if errors.Is(err, errTooManyParts) {
		return v.Refused(fault.New(fault.TooLarge, "%s", text.T(v.Ctx, "documents.too_many_files", "Limit", maxUploadParts)), basePages().showOne)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return v.Refused(fault.New(fault.TooLarge, "%s", text.T(v.Ctx, "documents.too_many", "Limit", maxUploadBytes>>20)), basePages().showOne)
	} else if err != nil {
		return v.UnreadableForm(err)
	}
	var problems fault.Fields
	if len(files) == 0 {
		problems.Add("upload", "%s", text.T(v.Ctx, "documents.choose"))
	}
	for _, file := range files {
		_, err := page.Invoke(v, knowledge.AddDocument, knowledge.NewDocument{BaseID: v.ID(), Name: file.name, File: knowledge.FileOf(file.content), Replace: v.Posted.Checked("replace")})
		if refusal, refused := errors.AsType[*fault.Error](err); refused {
			reason := refusal.Message
			if len(refusal.Fields) > 0 {
				reason = refusal.Fields[0].Message
			}
			problems.Add("upload", "%s %s", text.T(v.Ctx, "documents.not_added", "Name", fmt.Sprintf("%.255s", file.name)), text.Sentences(v.Ctx, reason))
		}
	}
	if err := problems.Err(); err != nil {
		return v.Refused(err, basePages().showOne)
	}
	return v.Done(paths.Material(knowledge.Bases, v.ID()), "done.uploaded")
}

// uploads keeps only enough of a file that is too large for the operation to refuse it.
func uploads(v *page.Request) (files []uploadedFile, _ error) {
	parts, err := v.Echo.Request().MultipartReader()
	v.Posted.Values = url.Values{}
	for count := 1; err == nil; count++ {
		var part *multipart.Part
		var content []byte
		if part, err = parts.NextPart(); err != nil {
			break
		}
		if count > maxUploadParts {
			return nil, errTooManyParts
		}
		if content, err = io.ReadAll(io.LimitReader(part, op.MaxFile+1)); part.FileName() != "" {
			files = append(files, uploadedFile{part.FileName(), content})
		} else {
			v.Posted.Values.Add(part.FormName(), string(content))
		}
	}
	if err == io.EOF { //nolint:errorlint // A form that is cut short wraps it, and only a whole one ends in it.
		return files, nil
	}
	return nil, err
}

func showDocument(v *page.Request) error {
	d, err := page.Invoke(v, knowledge.GetDocument, knowledge.DocumentWait{ID: v.ID()})
	if err != nil {
		return err
	}
	b, err := page.Invoke(v, knowledge.GetBase, op.ByID{ID: d.BaseID})
	if err != nil {
		return err
	}
	// A citation names a passage, and not the page that it is on.
	if cited := v.Query().Number("passage"); cited > 0 {
		v.Echo.QueryParams().Set("offset", fmt.Sprint((cited-1)/page.PageSize*page.PageSize))
	}
	pager := v.Pager(documentURL(d.ID))
	passages, err := page.Invoke(v, knowledge.ListPassages, knowledge.PageIn{ID: d.ID, Page: pager.Page()})
	if err != nil {
		return err
	}
	return v.Show(d.Name, documentPage(b.Material, d, passages.Items, pager.Links(passages.Total), knowledge.DeleteDocument.Allows(v.Actor)))
}

func retryDocument(v *page.Request) error {
	if _, err := page.Invoke(v, knowledge.RetryDocument, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showDocument)
	}
	return v.Redirect(documentURL(v.ID()))
}

func deleteDocument(v *page.Request) error {
	d, err := page.Invoke(v, knowledge.GetDocument, knowledge.DocumentWait{ID: v.ID()})
	if err == nil {
		_, err = page.Invoke(v, knowledge.DeleteDocument, op.ByID{ID: d.ID})
	}
	if err != nil {
		return v.Refused(err, showDocument)
	}
	return v.Done(paths.Material(knowledge.Bases, d.BaseID), "done.deleted")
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
