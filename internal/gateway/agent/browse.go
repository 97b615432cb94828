package agent

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"sluice/internal/client/mcp"
	"sluice/internal/core/rawjson"
)

// One page of an agent's takes pages of a server's until it has met any of these.
const (
	maxPages = 20
	maxItems = 1000
	maxBytes = 4 << 20
	maxTime  = 10 * time.Second
)

// ListKind is one of the lists that a server has beside its tools.
type ListKind struct {
	// Method asks for it, and Member holds it in the result.
	Method, Member string
	// key is the member by which an item is asked for.
	key string
}

// The kinds of list.
var (
	Prompts   = ListKind{"prompts/list", "prompts", "name"}
	Resources = ListKind{"resources/list", "resources", "uri"}
	Templates = ListKind{"resources/templates/list", "resourceTemplates", "uriTemplate"}
)

// Cursors say, by the name of each source that has more, where to go on.
type Cursors map[string]string

// Browse lists one kind from every source side by side, or with cursors the rest of some. A server that fails costs only its
// own items.
func (s *Service) Browse(ctx context.Context, all Sources, kind ListKind, from Cursors) (items []json.RawMessage, next Cursors) {
	sources := all.WithResources()
	if kind == Prompts {
		sources = all.WithPrompts()
	}
	pages, cursors := make([][]json.RawMessage, len(sources)), make([]string, len(sources))
	var reading sync.WaitGroup
	for i, source := range sources {
		if cursor, has := from[source.Name]; has || from == nil {
			reading.Go(func() { pages[i], cursors[i] = s.readList(ctx, source, kind, cursor) })
		}
	}
	reading.Wait()
	next = Cursors{}
	for i, source := range sources {
		for _, item := range pages[i] {
			if item, servable := all.rename(source, kind, item); servable {
				items = append(items, item)
			}
		}
		if cursors[i] != "" {
			next[source.Name] = cursors[i]
		}
	}
	return items, next
}

func (s *Service) readList(ctx context.Context, source *Source, kind ListKind, cursor string) (items []json.RawMessage, next string) {
	began, size := time.Now(), 0
	for range maxPages {
		q := mcp.Query{Method: kind.Method}
		if cursor != "" {
			q.Params = map[string]any{"cursor": cursor}
		}
		var page map[string]json.RawMessage
		var more []json.RawMessage
		result, err := s.connections.Query(ctx, source.Account, q)
		if err != nil || rawjson.Unmarshal(result.Raw, &page) != nil {
			return items, ""
		}
		// A page without either is empty, or the last.
		_, next = rawjson.Unmarshal(page[kind.Member], &more), ""
		_ = rawjson.Unmarshal(page["nextCursor"], &next)
		if items = append(items, more...); next == cursor || next == "" {
			return items, ""
		}
		if cursor, size = next, size+len(result.Raw); len(items) >= maxItems || size >= maxBytes || time.Since(began) >= maxTime {
			break
		}
	}
	return items, cursor
}

// rename gives an item the agent's name for it. It is not servable without one, or if that leads to another source.
func (all Sources) rename(source *Source, kind ListKind, item json.RawMessage) (_ json.RawMessage, servable bool) {
	name, find := source.URI, all.Resource
	if kind == Prompts {
		name, find = source.PromptName, all.Prompt
	}
	item = rawjson.Member(kind.key, rawjson.Text(func(own string) string {
		holder, _ := find(name(own))
		servable = holder == source
		return name(own)
	}))(item)
	return item, servable
}

// Complete passes on a request to complete an argument.
func (s *Service) Complete(ctx context.Context, source *Source, params map[string]any) (mcp.Result, error) {
	return s.connections.Query(ctx, source.Account, mcp.Query{Method: "completion/complete", Params: params})
}

// Listen is [connection.Service.Listen] for the lists that a source's binding passes on.
func (s *Service) Listen(ctx context.Context, source *Source, changed func(list string)) (opened <-chan struct{}) {
	return s.connections.Listen(ctx, source.Account, func(list string) {
		if list == mcp.Tools || (list == mcp.Prompts && source.Prompts) || (list == mcp.Resources && source.Resources) {
			changed(list)
		}
	})
}
