package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
)

const (
	uploadRoute = "/knowledge-bases/:id/documents"
	// maxUploadBytes is for all the files of one form.
	maxUploadBytes = 50 << 20
	// maxUploadParts is for the files and fields of one form. Each costs memory and an operation, however small it is.
	maxUploadParts = 1000
)

var errTooManyParts = errors.New("the form has too many parts")

func documentURL(id uuid.UUID) string { return "/documents/" + id.String() }

// formLimit is smaller for a stranger, and larger for the one form that carries documents.
func (v *visit) formLimit() int64 {
	if v.actor.Kind != op.Person {
		return wire.MaxUncounted
	}
	if v.http.Path() == uploadRoute && knowledge.AddDocument.Allows(v.actor) {
		return maxUploadBytes
	}
	return maxFormBytes
}

type uploadedFile struct {
	name    string
	content []byte
}

// uploadDocuments adds each file that it can, and names the others.
func uploadDocuments(v *visit) error {
	if err := admit(v, knowledge.AddDocument); err != nil {
		return err
	}
	files, err := v.uploads()
	if errors.Is(err, errTooManyParts) {
		return v.refused(fault.New(fault.TooLarge, "%s", text.T(v.ctx, "documents.too_many_files", "Limit", maxUploadParts)), basePages().showOne)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return v.refused(fault.New(fault.TooLarge, "%s", text.T(v.ctx, "documents.too_many", "Limit", maxUploadBytes>>20)), basePages().showOne)
	} else if err != nil {
		return v.unreadableForm(err)
	}
	var problems fault.Fields
	if len(files) == 0 {
		problems.Add("upload", "%s", text.T(v.ctx, "documents.choose"))
	}
	for _, file := range files {
		_, err := invoke(v, knowledge.AddDocument, knowledge.NewDocument{BaseID: v.id(), Name: file.name, File: knowledge.FileOf(file.content), Replace: v.posted.Checked("replace")})
		if refusal, refused := errors.AsType[*fault.Error](err); refused {
			reason := refusal.Message
			if len(refusal.Fields) > 0 {
				reason = refusal.Fields[0].Message
			}
			problems.Add("upload", "%s %s", text.T(v.ctx, "documents.not_added", "Name", fmt.Sprintf("%.255s", file.name)), text.Sentences(v.ctx, reason))
		}
	}
	if err := problems.Err(); err != nil {
		return v.refused(err, basePages().showOne)
	}
	return v.done(materialURL(knowledge.Bases, v.id()), "done.uploaded")
}

// uploads keeps only enough of a file that is too large for the operation to refuse it.
func (v *visit) uploads() (files []uploadedFile, _ error) {
	parts, err := v.http.Request().MultipartReader()
	v.posted.Values = url.Values{}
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
			v.posted.Values.Add(part.FormName(), string(content))
		}
	}
	if err == io.EOF { //nolint:errorlint // A form that is cut short wraps it, and only a whole one ends in it.
		return files, nil
	}
	return nil, err
}

func showDocument(v *visit) error {
	d, err := invoke(v, knowledge.GetDocument, knowledge.DocumentWait{ID: v.id()})
	if err != nil {
		return err
	}
	b, err := invoke(v, knowledge.GetBase, op.ByID{ID: d.BaseID})
	if err != nil {
		return err
	}
	// A citation names a passage, and not the page that it is on.
	if cited := v.query().Number("passage"); cited > 0 {
		v.http.QueryParams().Set("offset", fmt.Sprint((cited-1)/pageSize*pageSize))
	}
	pager := v.pager(documentURL(d.ID))
	passages, err := invoke(v, knowledge.ListPassages, knowledge.PageIn{ID: d.ID, Page: pager.page()})
	if err != nil {
		return err
	}
	return v.page(d.Name, documentPage(b.Material, d, passages.Items, pager.links(passages.Total), knowledge.DeleteDocument.Allows(v.actor)))
}

func retryDocument(v *visit) error {
	if _, err := invoke(v, knowledge.RetryDocument, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showDocument)
	}
	return v.redirect(documentURL(v.id()))
}

func deleteDocument(v *visit) error {
	d, err := invoke(v, knowledge.GetDocument, knowledge.DocumentWait{ID: v.id()})
	if err == nil {
		_, err = invoke(v, knowledge.DeleteDocument, op.ByID{ID: d.ID})
	}
	if err != nil {
		return v.refused(err, showDocument)
	}
	return v.done(materialURL(knowledge.Bases, d.BaseID), "done.deleted")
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
