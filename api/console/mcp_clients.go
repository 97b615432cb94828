package console

import (
	"net/url"
	"slices"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/oauthserver"
	"sluice/internal/org/identity"
)

const mcpClientsURL = "/mcp-clients"

type mcpClientsView struct {
	grants []oauthserver.Grant
	pages  []ui.Link
	// endpoints are those to choose from, and url and recipes are for the one chosen.
	endpoints []ui.Option
	choice    *ui.Form
	url       string
	recipes   []recipe
	// newKeyURL is empty for someone who cannot create a key.
	newKeyURL string
}

func showMCPClients(v *visit) error {
	pager := v.pager(mcpClientsURL)
	grants, err := invoke(v, oauthserver.ListGrants, pager.page())
	if err != nil {
		return err
	}
	agents, err := listAll(v, agent.List)
	if err != nil {
		return err
	}
	chosen := parseID(v.http.QueryParam("agent"))
	view := mcpClientsView{
		grants: grants.Items, pages: pager.links(grants.Total), choice: &ui.Form{Values: url.Values{"agent": {chosen.String()}}},
		endpoints: []ui.Option{{Label: text.T(v.ctx, "mcp_clients.platform")}}, url: v.PublicURL.String() + oauthserver.PlatformPath,
	}
	name, newKeyURL := "sluice", "/api-keys/new"
	view.endpoints = append(view.endpoints, ui.Option{Value: "research", Label: text.T(v.ctx, "research.tools")})
	if v.http.QueryParam("agent") == "research" {
		name, view.url, view.choice = "research", v.PublicURL.String()+oauthserver.ResearchPath, v.query()
	}
	for _, a := range slices.DeleteFunc(agents, func(a agent.Agent) bool { return a.Published == nil && a.ID != chosen }) {
		view.endpoints = append(view.endpoints, ui.Option{Value: a.ID.String(), Label: a.Name})
		if a.ID == chosen {
			name, view.url, newKeyURL = a.Slug, a.MCPURL, newKeyURL+"?agent="+a.ID.String()
		}
	}
	if view.recipes = recipes(v.ctx, name, view.url); identity.CreateAPIKey.Allows(v.actor) {
		view.newKeyURL = newKeyURL
	}
	return v.page(text.T(v.ctx, "mcp_clients.title"), mcpClientsPage(view))
}

func disconnectMCPClient(v *visit) error {
	if _, err := invoke(v, oauthserver.Disconnect, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showMCPClients)
	}
	return v.done(mcpClientsURL, "done.client_disconnected")
}
