package page

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
)

const PageSize = 50

// Pager walks a list by an offset in the address.
type Pager struct {
	request *Request
	// path is that of the list's page, and parameter the offset's name in its query.
	path, Parameter string
	Size            int32
}

func (r *Request) Pager(path string) Pager {
	return Pager{request: r, path: path, Parameter: "offset", Size: PageSize}
}

func (p Pager) Page() op.Page {
	offset, err := strconv.ParseInt(p.request.Echo.QueryParam(p.Parameter), 10, 32)
	if err != nil || offset < 0 {
		offset = 0
	}
	return op.Page{Limit: p.Size, Offset: int32(offset)}
}

func (p Pager) Links(total int64) (links []ui.Link) {
	offset, size := int64(p.Page().Offset), int64(p.Size)
	at := func(offset int64) string {
		return p.path + "?" + url.Values{p.Parameter: {strconv.FormatInt(offset, 10)}}.Encode()
	}
	if offset > 0 {
		links = append(links, ui.Link{Label: text.T(p.request.Ctx, "paging.previous"), URL: at(max(min(offset, total)-size, 0))})
	}
	if offset+size < total {
		links = append(links, ui.Link{Label: text.T(p.request.Ctx, "paging.next"), URL: at(offset + size)})
	}
	return links
}

// Cursor is the part of a log that the address names.
func (r *Request) Cursor() op.Cursor {
	return op.Cursor{Limit: PageSize, From: ParseID(r.Echo.QueryParam("cursor"))}
}

// LogLinks keep the rest of the query, which may hold filters.
func (r *Request) LogLinks(next *uuid.UUID) (links []ui.Link) {
	query := r.Echo.Request().URL.Query()
	address := func() string {
		return strings.TrimSuffix(r.Echo.Request().URL.EscapedPath()+"?"+query.Encode(), "?")
	}
	if query.Del("cursor"); r.Cursor().From != uuid.Nil {
		links = append(links, ui.Link{Label: text.T(r.Ctx, "paging.newest"), URL: address()})
	}
	if next != nil {
		query.Set("cursor", next.String())
		links = append(links, ui.Link{Label: text.T(r.Ctx, "paging.older"), URL: address()})
	}
	return links
}

// ListAll reads a whole list, for a form that offers each item as a choice.
func ListAll[T any](r *Request, o op.Operation[op.Page, op.List[T]]) ([]T, error) {
	return op.InvokeAll(r.Ctx, r.Pipeline, o, r.Actor)
}
