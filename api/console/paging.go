package console

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
)

const pageSize = 50

// pager walks a list by an offset in the address.
type pager struct {
	v *visit
	// path is that of the list's page, and parameter the offset's name in its query.
	path, parameter string
	size            int32
}

func (v *visit) pager(path string) pager {
	return pager{v: v, path: path, parameter: "offset", size: pageSize}
}

func (p pager) page() op.Page {
	offset, err := strconv.ParseInt(p.v.http.QueryParam(p.parameter), 10, 32)
	if err != nil || offset < 0 {
		offset = 0
	}
	return op.Page{Limit: p.size, Offset: int32(offset)}
}

func (p pager) links(total int64) (links []ui.Link) {
	offset, size := int64(p.page().Offset), int64(p.size)
	at := func(offset int64) string {
		return p.path + "?" + url.Values{p.parameter: {strconv.FormatInt(offset, 10)}}.Encode()
	}
	if offset > 0 {
		links = append(links, ui.Link{Label: text.T(p.v.ctx, "paging.previous"), URL: at(max(min(offset, total)-size, 0))})
	}
	if offset+size < total {
		links = append(links, ui.Link{Label: text.T(p.v.ctx, "paging.next"), URL: at(offset + size)})
	}
	return links
}

// cursor is the part of a log that the address names.
func (v *visit) cursor() op.Cursor {
	return op.Cursor{Limit: pageSize, From: parseID(v.http.QueryParam("cursor"))}
}

// logLinks keep the rest of the query, which may hold filters.
func (v *visit) logLinks(next *uuid.UUID) (links []ui.Link) {
	query := v.http.Request().URL.Query()
	address := func() string {
		return strings.TrimSuffix(v.http.Request().URL.EscapedPath()+"?"+query.Encode(), "?")
	}
	if query.Del("cursor"); v.cursor().From != uuid.Nil {
		links = append(links, ui.Link{Label: text.T(v.ctx, "paging.newest"), URL: address()})
	}
	if next != nil {
		query.Set("cursor", next.String())
		links = append(links, ui.Link{Label: text.T(v.ctx, "paging.older"), URL: address()})
	}
	return links
}

// listAll reads a whole list, for a form that offers each item as a choice.
func listAll[T any](v *visit, o op.Operation[op.Page, op.List[T]]) ([]T, error) {
	return op.InvokeAll(v.ctx, v.Pipeline, o, v.actor)
}
