package manifest

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"sluice/internal/admin/restclient"
	"sluice/internal/core/fault"
	"sluice/internal/servers/connection"
)

// Export returns the manifest of the key's organization, and a note on each thing that it cannot carry.
func Export(ctx context.Context, c *restclient.Client) (text string, notes []string, err error) {
	o, err := load(ctx, c, true)
	if err != nil {
		return "", nil, err
	} else if o.unnamed != "" {
		return "", nil, fault.New(fault.Forbidden, "%s", cannotList(o.unnamed))
	}
	noteUnknown := func(what string, entry object) {
		if strings.Contains(compact(entry), `"`+unknown+`"`) {
			notes = append(notes, fmt.Sprintf("The %s %s names something that was deleted, or is hidden from this key. Replace %s before you apply the file.", what, entry["name"], unknown))
		}
	}
	connections, agents, secrets := []any{}, []any{}, variables{}
	for _, stored := range o.connections {
		entry := stored.export(secrets)
		if entry["url"], err = stored.exportURL(ctx, c, secrets); err != nil {
			return "", nil, err
		}
		if connections = append(connections, entry); stored.authType == string(connection.AuthOAuth) {
			notes = append(notes, "The connection "+stored.name+" is signed in to with OAuth, which no file carries. Wherever the file creates it, a person must sign in.")
		}
		if masked := as[string](entry["url"]); strings.Count(masked, "${") > strings.Count(masked, "$${") {
			notes = append(notes, "The URL of the connection "+stored.name+" has variables in place of what may be secret. Set each to its part of the URL, as the connection's page shows it to an administrator.")
		}
		noteUnknown("connection", entry)
	}
	for _, stored := range o.agents {
		entry := stored.export()
		agents = append(agents, entry)
		noteUnknown("agent", entry)
	}
	text, err = write(object{"connections": connections, "agents": agents})
	return text, notes, err
}

func (c *storedConnection) export(secrets variables) object {
	entry := maps.Clone(c.settings)
	if c.authType == string(connection.AuthBearer) {
		entry["auth_token"] = secrets.refer(c.name, "token")
	}
	if len(c.headerNames) > 0 {
		headers := object{}
		for _, name := range c.headerNames {
			headers[as[string](name)] = secrets.refer(c.name, as[string](name))
		}
		entry["headers"] = headers
	}
	if c.sharing != nil {
		entry["sharing"] = c.sharing
	}
	return entry
}

func (a *storedAgent) export() object {
	entry := maps.Clone(a.published)
	if a.published == nil {
		entry = maps.Clone(a.draft)
		entry["publish"] = false
	} else if !same(a.draft, a.published) {
		entry["draft"] = a.draft
	}
	if a.sharing != nil {
		entry["sharing"] = a.sharing
	}
	return entry
}
