package access

import (
	"net/url"
	"slices"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/oauthserver"
	"sluice/internal/org/identity"
)

type mcpClientsView struct {
	grants []oauthserver.Grant
	pages  []ui.Link
	// endpoints are those to choose from, and url and recipes are for the one chosen.
	endpoints []ui.Option
	choice    *ui.Form
	url       string
	recipes   []Recipe
	// newKeyURL is empty for someone who cannot create a key.
	newKeyURL string
}

func showMCPClients(v *page.Request) error {
	pager := v.Pager(paths.MCPClients)
	grants, err := page.Invoke(v, oauthserver.ListGrants, pager.Page())
	if err != nil {
		return err
	}
	agents, err := page.ListAll(v, agent.List)
	if err != nil {
		return err
	}
	chosen := page.ParseID(v.Echo.QueryParam("agent"))
	view := mcpClientsView{
		grants: grants.Items, pages: pager.Links(grants.Total), choice: &ui.Form{Values: url.Values{"agent": {chosen.String()}}},
		endpoints: []ui.Option{{Label: text.T(v.Ctx, "mcp_clients.platform")}}, url: v.PublicURL.String() + oauthserver.PlatformPath,
	}
	name, newKeyURL := "sluice", "/api-keys/new"
	view.endpoints = append(view.endpoints, ui.Option{Value: "research", Label: text.T(v.Ctx, "research.tools")})
	if v.Echo.QueryParam("agent") == "research" {
		name, view.url, view.choice = "research", v.PublicURL.String()+oauthserver.ResearchPath, v.Query()
	}
	for _, a := range slices.DeleteFunc(agents, func(a agent.Agent) bool { return a.Published == nil && a.ID != chosen }) {
		view.endpoints = append(view.endpoints, ui.Option{Value: a.ID.String(), Label: a.Name})
		if a.ID == chosen {
			name, view.url, newKeyURL = a.Slug, a.MCPURL, newKeyURL+"?agent="+a.ID.String()
		}
	}
	if view.recipes = Recipes(v.Ctx, name, view.url); identity.CreateAPIKey.Allows(v.Actor) {
		view.newKeyURL = newKeyURL
	}
	return v.Show(text.T(v.Ctx, "mcp_clients.title"), mcpClientsPage(view))
}

func disconnectMCPClient(v *page.Request) error {
	if _, err := page.Invoke(v, oauthserver.Disconnect, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showMCPClients)
	}
	return v.Done(paths.MCPClients, "done.client_disconnected")
}
