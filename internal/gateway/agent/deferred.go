package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

// The two tools that stand for those which an agent defers.
const (
	SearchTools = ReservedPrefix + "search_tools"
	CallByName  = ReservedPrefix + "call"
)

const usualMatches, mostMatches = 8, 50

// Find answers a use of SearchTools.
func (l *Listing) Find(arguments json.RawMessage) (json.RawMessage, error) {
	var in struct {
		Query  string `json:"query"`
		Server string `json:"server"`
		Limit  uint   `json:"limit"`
		Offset uint   `json:"offset"`
	}
	if (len(arguments) > 0 && rawjson.Unmarshal(arguments, &in) != nil) || len(in.Query) > 1000 {
		return nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatim("The query and the server are text of up to 1,000 bytes, and the limit and the offset whole numbers."))
	}
	server := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(in.Server)), "_", "-")
	found := slices.DeleteFunc(slices.Clone(l.search(in.Query)), func(route *Route) bool { return server != "" && route.Source.Name != server })
	page := found[min(in.Offset, uint(len(found))):]
	definitions, err := Definitions(page[:min(cmp.Or(in.Limit, usualMatches), mostMatches, uint(len(page)))])
	if err != nil {
		return nil, err
	}
	for _, definition := range definitions {
		// It is for clients, and is not pinned.
		delete(definition, "_meta")
	}
	matches := map[string]any{"tools": definitions, "total": len(found)}
	if len(found) == 0 {
		matches["hint"] = fmt.Sprintf("No tool matches. Try other words, or browse a server: %s.", CountByServer(l.Routes))
	}
	for _, missing := range l.Unavailable {
		matches["unavailable"] = "Some servers cannot be reached, such as " + missing.Connection + ", so their tools are missing."
	}
	return rawjson.Marshal(matches)
}

// Unwrap reads the arguments of CallByName.
func Unwrap(arguments json.RawMessage) (tool string, inner json.RawMessage, _ error) {
	var in struct {
		Tool      string          `json:"tool"`
		Arguments json.RawMessage `json:"arguments"`
		// Unknown would be the tool's own arguments, which a model has put a level too high.
		Unknown map[string]json.RawMessage `json:",unknown"`
	}
	if rawjson.Unmarshal(arguments, &in) != nil || in.Tool == "" || len(in.Unknown) > 0 {
		return "", nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatimf(`Send {"tool": "<a name from %s>", "arguments": {…}}, and nothing beside them.`, SearchTools))
	}
	return strings.TrimSpace(in.Tool), in.Arguments, nil
}

// Deferred are the tools that only a search finds.
func (l *Listing) Deferred() []*Route {
	var deferred []*Route
	for _, route := range l.Routes {
		if route.Deferred {
			deferred = append(deferred, route)
		}
	}
	return deferred
}

// CountByServer counts tools server by server, as in "notes (12), shop (3)". It is empty if there are none.
func CountByServer(routes []*Route) string {
	var servers []string
	counts := map[string]int{}
	for _, route := range routes {
		if counts[route.Source.Name]++; counts[route.Source.Name] == 1 {
			servers = append(servers, route.Source.Name)
		}
	}
	for i, name := range servers {
		servers[i] = fmt.Sprintf("%s (%d)", name, counts[name])
	}
	return strings.Join(servers, ", ")
}
