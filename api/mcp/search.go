package mcp

import (
	"encoding/json"
	"slices"

	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
)

var searchTool = ownTool{
	name: agent.SearchTools, description: agent.SearchDescription, inputSchema: agent.SearchSchema, readOnly: true, run: (*Gateway).search, listed: defers,
}

// callTool unwraps this one itself.
var callByNameTool = ownTool{name: agent.CallByName, description: agent.CallDescription, inputSchema: agent.CallSchema, open: true, listed: defers}

func defers(l *agent.Listing) bool {
	return slices.ContainsFunc(l.Routes, func(route *agent.Route) bool { return route.Deferred })
}

func (g *Gateway) search(v *visit, arguments json.RawMessage) (reply, error) {
	listing, err := g.Agents.Listing(v.connected, v.actor, v.agentID)
	if err != nil {
		return reply{}, err
	}
	matches, err := listing.Find(arguments)
	if err != nil {
		return reply{}, err
	}
	result, err := rawjson.Marshal(map[string]any{"content": textContent(string(matches)), "structuredContent": matches})
	return reply{result: result}, err
}
