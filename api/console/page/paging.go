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

// PageSize is how many items a list or a log shows at a time.
const PageSize = 50

// Pager pages through a list by an offset in the query.
type Pager struct {
	// Parameter is the offset's name in the query. A page with two lists gives the second another name.
	Parameter string
	Size      int32

	request *Request
	path    string
}

// Pager returns the pager for the list at path.
func (r *Request) Pager(path string) Pager {
	return Pager{request: r, path: path, Parameter: "offset", Size: PageSize}
}

// Page is the part of the list that the query asks for.
func (p Pager) Page() op.Page {
	offset, err := strconv.ParseInt(p.request.Echo.QueryParam(p.Parameter), 10, 32)
	if err != nil || offset < 0 {
		offset = 0
	}
	return op.Page{Limit: p.Size, Offset: int32(offset)}
}

// Links lead to the previous and the next part of a list that has total items.
func (p Pager) Links(total int64) []ui.Link {
	offset, size := int64(p.Page().Offset), int64(p.Size)
	var links []ui.Link
	if offset > 0 {
		previous := max(min(offset, total)-size, 0)
		links = append(links, ui.Link{Label: text.T(p.request.Ctx, "paging.previous"), URL: p.urlAt(previous)})
	}
	if next := offset + size; next < total {
		links = append(links, ui.Link{Label: text.T(p.request.Ctx, "paging.next"), URL: p.urlAt(next)})
	}
	return links
}

func (p Pager) urlAt(offset int64) string {
	return p.path + "?" + url.Values{p.Parameter: {strconv.FormatInt(offset, 10)}}.Encode()
}

// Cursor is the part of a log that the query asks for.
func (r *Request) Cursor() op.Cursor {
	return op.Cursor{Limit: PageSize, From: ParseID(r.Echo.QueryParam("cursor"))}
}

// LogLinks lead to the newest and to the older entries of a log. They keep the filters in the query.
func (r *Request) LogLinks(next *uuid.UUID) []ui.Link {
	query := r.Echo.Request().URL.Query()
	query.Del("cursor")
	address := func() string {
		return strings.TrimSuffix(r.Echo.Request().URL.EscapedPath()+"?"+query.Encode(), "?")
	}
	var links []ui.Link
	if r.Cursor().From != uuid.Nil {
		links = append(links, ui.Link{Label: text.T(r.Ctx, "paging.newest"), URL: address()})
	}
	if next != nil {
		query.Set("cursor", next.String())
		links = append(links, ui.Link{Label: text.T(r.Ctx, "paging.older"), URL: address()})
	}
	return links
}
