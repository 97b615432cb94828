package builtin

import (
	"context"
	"encoding/json"

	"sluice/internal/gateway/agent"
)

// searchTools stand in for those of an agent's tools that a model is not shown.
type searchTools struct{ search, callByName *Tool }

func newSearchTools(agents *agent.Service) searchTools {
	search := &Tool{
		Name:        agent.SearchTools,
		Description: "Find tools that are not in this list, and get their definitions. Then use one through " + agent.CallByName + ".",
		InputSchema: `{"type":"object","properties":{` +
			`"query":{"type":"string","description":"A few words about what the tool should do, or its name. Leave it out to browse."},` +
			`"server":{"type":"string","description":"Only this server's tools."},` +
			`"limit":{"type":"integer","minimum":1,"maximum":50,"default":8},` +
			`"offset":{"type":"integer","minimum":0,"description":"How many matches to skip."}}}`,
		ReadOnly: true,
		Call: func(ctx context.Context, scope *Scope, arguments json.RawMessage) (Result, error) {
			listing, err := agents.Listing(ctx, scope.Actor, scope.AgentID)
			if err != nil {
				return Result{}, err
			}
			matches, err := listing.Find(arguments)
			return Result{Text: string(matches), Structured: matches}, err
		},
	}
	// This tool has no Call. It is only an envelope, which is opened with agent.Unwrap before any tool is looked up.
	callByName := &Tool{
		Name: agent.CallByName,
		Description: "Call a tool that " + agent.SearchTools + " found. " +
			"It may change something, or wait for a person's approval, as that tool would.",
		InputSchema: `{"type":"object","properties":{` +
			`"tool":{"type":"string","description":"Its name."},` +
			`"arguments":{"type":"object","description":"As its inputSchema describes them.","additionalProperties":true}},` +
			`"required":["tool"]}`,
		OpenWorld: true,
	}
	return searchTools{search: search, callByName: callByName}
}

func (s searchTools) offer(scope *Scope, unlisted []*agent.Route, offer *Offer) {
	if len(unlisted) == 0 {
		return
	}
	opening := "These servers have tools that are not listed"
	if scope.Run != nil {
		opening = "More tools are available than you see"
	}
	offer.Tell("%s: %s. Find them with %s, and use them through %s.", opening, agent.CountByServer(unlisted), s.search.Name, s.callByName.Name)
	offer.Tools = append(offer.Tools, s.search, s.callByName)
}
