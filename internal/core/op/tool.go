package op

import "sluice/internal/core/rawjson"

// ToolSet names a list of MCP tools that is served together.
type ToolSet string

// PlatformTools are served at /mcp, and to the agents that bind the platform.
const PlatformTools ToolSet = ""

// Tool offers an operation to models as an MCP tool. The tool's input, its permission and whether it only reads are the
// operation's.
//
// An operation that touches a credential or decides an approval must not be a tool. Nor must an operation that
// deletes more than the caller's own unpublished draft, a routine or a watch.
type Tool struct {
	Set ToolSet
	// Name and Description are written for a model. By default they are the operation's name and summary.
	Name        string
	Description string
	// Destructive marks a change that replaces or removes something.
	Destructive bool
	// Idempotent marks a change that a repeat does not add to.
	Idempotent bool
	// OpenWorld marks a tool that reaches outside Sluice.
	OpenWorld bool
	// PinsDraft marks a tool whose input names an agent's draft, by id and revision. An approval covers only that
	// revision.
	PinsDraft bool
	// Redact, if set, removes from the output what a model must not see or does not need.
	Redact rawjson.Edit
}

// Tools lists a set's operations in the order in which they were registered. No operation may be registered afterwards,
// since the list would miss it.
func (p *Pipeline) Tools(set ToolSet) []*Endpoint {
	p.toolsListed.Store(true)
	var endpoints []*Endpoint
	for _, endpoint := range p.Endpoints {
		if endpoint.Tool != nil && endpoint.Tool.Set == set {
			endpoints = append(endpoints, endpoint)
		}
	}
	return endpoints
}
