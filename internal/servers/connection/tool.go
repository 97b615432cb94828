package connection

import (
	"encoding/json"
	"net/url"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// personalTools are the tools of the twins that [On] makes, by the name of the original operation.
var personalTools = map[string]*op.Tool{
	List.Name: {
		Redact:      redactForModel,
		Description: "List the person's own accounts on MCP servers. An agent reaches one by its catalog_key, never by its id.",
	},
}

// redactForModel edits a list of connections.
var redactForModel = rawjson.Member("items", rawjson.Each(rawjson.All(
	rawjson.Member("url", rawjson.Text(originOnly)),
	rawjson.Member("last_tools", rawjson.Each(hideChangedTool)),
)))

// originOnly drops the parts of a server's URL that may carry a key.
func originOnly(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// hideChangedTool leaves nothing of a tool that nobody has accepted, since even its name is the server's to write.
func hideChangedTool(raw json.RawMessage) json.RawMessage {
	var tool ServerTool
	if rawjson.Unmarshal(raw, &tool) != nil || tool.Changed {
		return json.RawMessage(`{"changed":true}`)
	}
	return raw
}
