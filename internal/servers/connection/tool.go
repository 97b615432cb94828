package connection

import (
	"encoding/json"
	"net/url"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// personalTools are the MCP tools of the personal operations that [On] derives, by the name of the shared operation.
var personalTools = map[string]*op.Tool{
	List.Name: {
		Redact: redactForModel,
		Description: "List the person's own accounts on MCP servers. An agent reaches one by its catalog_key, " +
			"never by its id.",
	},
}

// redactForModel removes from a list of connections what a model must not read.
var redactForModel = rawjson.Member("items", rawjson.Each(rawjson.All(
	rawjson.Member("url", rawjson.Text(originOnly)),
	rawjson.Member("last_tools", rawjson.Each(hideChangedTool)),
)))

// originOnly drops the parts of a server's URL that may carry a key.
func originOnly(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

// hideChangedTool hides all of a tool whose change nobody has accepted, since even its name is written by the server.
func hideChangedTool(raw json.RawMessage) json.RawMessage {
	var tool ServerTool
	if err := rawjson.Unmarshal(raw, &tool); err != nil || tool.Changed {
		return json.RawMessage(`{"changed":true}`)
	}
	return raw
}
