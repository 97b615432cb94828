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

// An agent with tool search leaves its deferred tools out of its list. A model finds and calls them through these two.
const (
	SearchTools = ReservedPrefix + "search_tools"
	CallByName  = ReservedPrefix + "call"
)

// The limits of a search.
const (
	defaultMatches = 8
	maxMatches     = 50
	maxQueryBytes  = 1000
)

// searchArguments are the arguments of SearchTools.
type searchArguments struct {
	Query  string `json:"query"`
	Server string `json:"server"`
	Limit  uint   `json:"limit"`
	Offset uint   `json:"offset"`
}

// Find answers a call to SearchTools.
func (l *Listing) Find(arguments json.RawMessage) (json.RawMessage, error) {
	var in searchArguments
	malformed := len(arguments) > 0 && rawjson.Unmarshal(arguments, &in) != nil
	if malformed || len(in.Query) > maxQueryBytes {
		return nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatim(
			"The query and the server are text of up to 1,000 bytes, and the limit and the offset whole numbers."))
	}
	serverName := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(in.Server)), "_", "-")
	onOtherServer := func(route *Route) bool { return serverName != "" && route.Source.Name != serverName }
	found := slices.DeleteFunc(slices.Clone(l.search(in.Query)), onOtherServer)

	rest := found[min(in.Offset, uint(len(found))):]
	pageSize := min(cmp.Or(in.Limit, defaultMatches), maxMatches, uint(len(rest)))
	definitions, err := Definitions(rest[:pageSize])
	if err != nil {
		return nil, err
	}
	for _, definition := range definitions {
		// A tool's _meta is meant for clients, and a pin of the tool does not cover it.
		delete(definition, "_meta")
	}

	answer := map[string]any{"tools": definitions, "total": len(found)}
	if len(found) == 0 {
		answer["hint"] = fmt.Sprintf("No tool matches. Try other words, or browse a server: %s.", CountByServer(l.Routes))
	}
	if len(l.Unavailable) > 0 {
		example := l.Unavailable[len(l.Unavailable)-1].Connection
		answer["unavailable"] = "Some servers cannot be reached, such as " + example + ", so their tools are missing."
	}
	return rawjson.Marshal(answer)
}

// Unwrap reads the arguments of CallByName: the name of the tool to call, and that tool's own arguments.
func Unwrap(arguments json.RawMessage) (tool string, inner json.RawMessage, _ error) {
	var in struct {
		Tool      string          `json:"tool"`
		Arguments json.RawMessage `json:"arguments"`
		// Unknown catches the tool's own arguments when a model has put them a level too high.
		Unknown map[string]json.RawMessage `json:",unknown"`
	}
	if rawjson.Unmarshal(arguments, &in) != nil || in.Tool == "" || len(in.Unknown) > 0 {
		return "", nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatimf(
			`Send {"tool": "<a name from %s>", "arguments": {…}}, and nothing beside them.`, SearchTools))
	}
	return strings.TrimSpace(in.Tool), in.Arguments, nil
}

// Deferred returns the tools that only a search finds.
func (l *Listing) Deferred() []*Route {
	var deferred []*Route
	for _, route := range l.Routes {
		if route.Deferred {
			deferred = append(deferred, route)
		}
	}
	return deferred
}

// CountByServer counts tools server by server, as in "notes (12), shop (3)". It is empty if there are no tools.
func CountByServer(routes []*Route) string {
	var servers []string
	counts := map[string]int{}
	for _, route := range routes {
		counts[route.Source.Name]++
		if counts[route.Source.Name] == 1 {
			servers = append(servers, route.Source.Name)
		}
	}
	for i, name := range servers {
		servers[i] = fmt.Sprintf("%s (%d)", name, counts[name])
	}
	return strings.Join(servers, ", ")
}
