package gateway

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/agent"
	"sluice/internal/fault"
	"sluice/internal/rawjson"
)

// The tools that stand for those which an agent defers.
const (
	searchTools = agent.ReservedPrefix + "search_tools"
	callByName  = agent.ReservedPrefix + "call"

	usualMatches, mostMatches = 8, 50
)

var searchTool = ownTool{
	name: searchTools, readOnly: true, run: (*Gateway).search, listed: defers,
	description: "Find tools that are not in this list, and get their definitions. Then use one through " + callByName + ".",
	inputSchema: `{"type":"object","properties":{"query":{"type":"string","description":"A few words about what the tool should do, or its name. Leave it out to browse."},` +
		`"server":{"type":"string","description":"Only this server's tools."},"limit":{"type":"integer","minimum":1,"maximum":50,"default":8},` +
		`"offset":{"type":"integer","minimum":0,"description":"How many matches to skip."}}}`,
}

// callTool unwraps this one itself.
var callByNameTool = ownTool{
	name: callByName, open: true, listed: defers,
	description: "Call a tool that " + searchTools + " found. It may change something, or wait for a person's approval, as that tool would.",
	inputSchema: `{"type":"object","properties":{"tool":{"type":"string","description":"Its name."},` +
		`"arguments":{"type":"object","description":"As its inputSchema describes them.","additionalProperties":true}},"required":["tool"]}`,
}

func defers(l *agent.Listing) bool {
	return slices.ContainsFunc(l.Routes, func(route *agent.Route) bool { return route.Deferred })
}

func (g *Gateway) search(v *visit, arguments json.RawMessage) (reply, error) {
	var in struct {
		Query  string `json:"query"`
		Server string `json:"server"`
		Limit  uint   `json:"limit"`
		Offset uint   `json:"offset"`
	}
	if (len(arguments) > 0 && rawjson.Unmarshal(arguments, &in) != nil) || len(in.Query) > 1000 {
		return reply{}, fault.New(fault.InvalidInput, "The query and the server are text of up to 1,000 bytes, and the limit and the offset whole numbers.")
	}
	listing, err := g.Agents.Listing(v.connected, v.actor, v.agentID)
	if err != nil {
		return reply{}, err
	}
	server := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(in.Server)), "_", "-")
	found := slices.DeleteFunc(slices.Clone(listing.Search(in.Query)), func(route *agent.Route) bool { return server != "" && route.Source.Name != server })
	page := found[min(in.Offset, uint(len(found))):]
	definitions, err := define(page[:min(cmp.Or(in.Limit, usualMatches), mostMatches, uint(len(page)))])
	if err != nil {
		return reply{}, err
	}
	matches := map[string]any{"tools": definitions, "total": len(found)}
	if len(found) == 0 {
		matches["hint"] = fmt.Sprintf("No tool matches. Try other words, or browse a server: %s.", listing.Deferred())
	}
	for _, missing := range listing.Unavailable {
		matches["unavailable"] = "Some servers cannot be reached, such as " + missing.Connection + ", so their tools are missing."
	}
	text, err := rawjson.Marshal(matches)
	if err != nil {
		return reply{}, err
	}
	result, err := rawjson.Marshal(map[string]any{"content": textContent(string(text)), "structuredContent": json.RawMessage(text)})
	return reply{result: result}, err
}

// unwrap reads the arguments of sluice_call.
func unwrap(arguments json.RawMessage) (tool string, inner json.RawMessage, _ error) {
	var in struct {
		Tool      string          `json:"tool"`
		Arguments json.RawMessage `json:"arguments"`
		// Unknown would be the tool's own arguments, which a model has put a level too high.
		Unknown map[string]json.RawMessage `json:",unknown"`
	}
	if rawjson.Unmarshal(arguments, &in) != nil || in.Tool == "" || len(in.Unknown) > 0 {
		return "", nil, fault.New(fault.InvalidInput, `Send {"tool": "<a name from %s>", "arguments": {…}}, and nothing beside them.`, searchTools)
	}
	return strings.TrimSpace(in.Tool), in.Arguments, nil
}
