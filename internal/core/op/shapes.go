package op

import (
	"cmp"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"sluice/internal/core/rawjson"
)

// The sizes of a page, which the tags of Page and Cursor repeat.
const (
	defaultPageSize = 50
	maxPageSize     = 200
)

// Nothing is the input or output of an operation that has none.
type Nothing struct{}

// ByID is the input of an operation that needs only the id in its path.
type ByID struct {
	ID uuid.UUID `json:"id" path:"id"`
}

// Page chooses part of a list.
type Page struct {
	Limit  int32 `json:"limit,omitzero" query:"limit" minimum:"1" maximum:"200" default:"50"`
	Offset int32 `json:"offset,omitzero" query:"offset" minimum:"0"`
}

// Size is how many items the page holds at most.
func (p Page) Size() int32 { return cmp.Or(p.Limit, defaultPageSize) }

// List is a page of a list, with the length of the whole.
type List[T any] struct {
	Items []T   `json:"items"`
	Total int64 `json:"total"`
}

// PageOf cuts a page from a list that is in memory.
func PageOf[T any](page Page, all []T) List[T] {
	start := min(int(page.Offset), len(all))
	rest := all[start:]
	size := min(int(page.Size()), len(rest))
	return List[T]{Items: rest[:size], Total: int64(len(all))}
}

// All reads a whole list, in pages of the largest size. With an error, it also returns the items that it had read.
func All[T any](read func(Page) (List[T], error)) ([]T, error) {
	var all []T
	page := Page{Limit: maxPageSize}
	for {
		list, err := read(page)
		all = append(all, list.Items...)
		if err != nil {
			return all, err
		}
		if len(list.Items) < maxPageSize {
			return all, nil
		}
		page.Offset += maxPageSize
	}
}

// Cursor chooses part of a log.
type Cursor struct {
	Limit int32     `json:"limit,omitzero" query:"limit" minimum:"1" maximum:"200" default:"50"`
	From  uuid.UUID `json:"cursor,omitzero" query:"cursor" doc:"The next_cursor of the page before."`
}

// Before is the id that every entry of the page is older than.
func (c Cursor) Before() uuid.UUID { return cmp.Or(c.From, uuid.Max) }

// Fetch is how many rows to read: one more than the page holds, to learn whether another follows.
func (c Cursor) Fetch() int32 { return cmp.Or(c.Limit, defaultPageSize) + 1 }

// Log is a page of a log, newest first.
type Log[T any] struct {
	Items      []T        `json:"items"`
	NextCursor *uuid.UUID `json:"next_cursor"`
}

// NewLog makes a page from the entries that were fetched for the cursor. See [Cursor.Fetch].
func NewLog[T any](cursor Cursor, entries []T, idOf func(T) uuid.UUID) Log[T] {
	if len(entries) < int(cursor.Fetch()) {
		return Log[T]{Items: entries}
	}
	// The extra entry shows only that another page follows.
	items := entries[:len(entries)-1]
	last := items[len(items)-1]
	return Log[T]{Items: items, NextCursor: new(idOf(last))}
}

// Map converts each row to what a reply shows of it.
func Map[Row, T any](rows []Row, view func(Row) T) []T {
	items := make([]T, len(rows))
	for i, row := range rows {
		items[i] = view(row)
	}
	return items
}

// Optional is a field of a patch for which null is a value, and so differs from leaving the field out.
type Optional[T any] struct {
	Set   bool
	Value T
}

// Some returns an Optional that is set.
func Some[T any](value T) Optional[T] { return Optional[T]{Set: true, Value: value} }

// IsZero makes the omitzero option leave out an Optional that is not set.
func (o Optional[T]) IsZero() bool { return !o.Set }

// MarshalJSON writes the value alone. A nil list or map is null here, since in a patch that is not the same as empty.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	value := reflect.ValueOf(o.Value)
	isCollection := value.Kind() == reflect.Slice || value.Kind() == reflect.Map
	if isCollection && value.IsNil() {
		return []byte("null"), nil
	}
	return rawjson.Marshal(o.Value)
}

// UnmarshalJSON reads the value, and notes that there was one.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	o.Set = true
	return rawjson.Unmarshal(data, &o.Value)
}

// Schema gives an Optional the schema of its value.
func (Optional[T]) Schema(r huma.Registry) *huma.Schema {
	return r.Schema(reflect.TypeFor[T](), true, "")
}

// Deferred is an output that may describe work that has not ended. REST answers 202 while it is pending.
type Deferred interface{ Pending() bool }
