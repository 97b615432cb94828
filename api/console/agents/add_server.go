package agents

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/servers"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

type addToAgentView struct {
	form           *ui.Form
	action, server string
	// binding is empty for a service.
	binding string
	agents  []agent.Agent
}

// loadAddition reads which binding or service the query asks to add.
func loadAddition(r *page.Request) (addToAgentView, error) {
	if err := page.Admit(r, agent.SaveDraft); err != nil {
		return addToAgentView{}, err
	}
	if service := r.Echo.QueryParam("service"); service != "" {
		entry, err := page.Invoke(r, catalog.GetEntry, catalog.ByKey{Key: service})
		return addToAgentView{action: paths.AddService(service), server: entry.Name}, err
	}
	id := r.Echo.QueryParam("binding")
	view := addToAgentView{action: paths.AddBinding(id), binding: id}
	if b := bindingOf(id); b.Account == connection.Shared {
		c, err := page.Invoke(r, connection.Get, op.ByID{ID: b.ConnectionID})
		view.server = widget.ConnectionTitle(c)
		return view, err
	}
	entry, err := page.Invoke(r, catalog.GetEntry, catalog.ByKey{Key: id})
	view.server = text.T(r.Ctx, "draft.each_persons", "Service", entry.Name)
	return view, err
}

func showAddToAgent(r *page.Request) error {
	view, err := loadAddition(r)
	if err != nil {
		return err
	}
	if view.agents, err = page.ListAll(r, agent.List); err != nil {
		return err
	}
	view.form = r.Form(paths.AddToAgent, url.Values{})
	return r.Show(text.T(r.Ctx, "add_to.title"), addToAgentPage(view))
}

func addToAgent(r *page.Request) error {
	view, err := loadAddition(r)
	if err != nil {
		return err
	}
	a, err := chosenAgent(r)
	if err != nil {
		return r.Refused(err, showAddToAgent)
	}
	if view.binding == "" {
		// The service's account is chosen on the draft.
		return r.Redirect(draftURL(a.ID) + paths.ServiceQuery(r.Echo.QueryParam("service")))
	}
	if err := bind(r, a, view.binding); err != nil {
		return r.Refused(err, showAddToAgent)
	}
	return r.Done(draftURLAtBinding(a.ID, bindingOf(view.binding)), "done.bound")
}

// chosenAgent reads the agent that the posted form chooses, or creates it if the form asks for a new agent.
func chosenAgent(r *page.Request) (agent.Agent, error) {
	if r.Posted.Has("agent", "new") {
		return page.Invoke(r, agent.Create, agent.NewAgent{Spec: agent.Spec{Name: r.Posted.Get("spec.name")}})
	}
	id := page.ParseID(r.Posted.Get("agent"))
	if id == uuid.Nil {
		return agent.Agent{}, fault.Invalid("agent", "add_to.choose")
	}
	return page.Invoke(r, agent.Get, op.ByID{ID: id})
}

// bind adds to a draft what it does not have yet.
func bind(r *page.Request, a agent.Agent, id string) error {
	if indexOfBinding(a.Draft.MCPServers, id) >= 0 {
		return nil
	}
	a.Draft.MCPServers = append(a.Draft.MCPServers, bindingOf(id))
	_, err := page.Invoke(r, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: a.Draft, Revision: a.DraftRevision})
	return err
}

// bindToAgentInPath binds to the agent that the path names. It reads the draft anew, since checking a server takes a
// while.
func bindToAgentInPath(r *page.Request, id string) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	return bind(r, a, id)
}

func bindInDraft(r *page.Request) error {
	id := r.Posted.Get("binding")
	if err := bindToAgentInPath(r, id); err != nil {
		return r.Refused(err, showDraft)
	}
	return r.Done(draftURLAtBinding(r.ID(), bindingOf(id)), "done.bound")
}

// draftConnectPage is the draft as a page that connects a server, and then binds it.
func draftConnectPage(r *page.Request) servers.ConnectPage {
	return servers.ConnectPage{
		Path:   draftURL(r.ID()),
		Action: paths.Agent(r.ID()) + "/connect",
		Show:   showDraft,
		Connected: func(c connection.Connection) error {
			id := servers.BindingFor(c)
			if err := bindToAgentInPath(r, id); err != nil {
				return err
			}
			next := draftURLAtBinding(r.ID(), bindingOf(id))
			if c.LastError != nil {
				// The connection is kept, and its binding says what went wrong.
				return r.Redirect(next)
			}
			return r.Done(next, "done.connected_and_bound")
		},
	}
}

// inDraft runs a handler that connects a server from the draft. It refuses a member who could not then bind the
// connection.
func inDraft(handle func(*page.Request, servers.ConnectPage) error) page.Handler {
	return func(r *page.Request) error {
		if _, err := editableAgent(r); err != nil {
			return err
		}
		return handle(r, draftConnectPage(r))
	}
}

// addServerSheet is the dialog over the draft, if the query asks for one: the catalog, or the form that connects.
func addServerSheet(r *page.Request, a agent.Agent, all bindables) (templ.Component, error) {
	query := r.Echo.QueryParams()
	if query.Has("service") {
		sides := []connection.Side{connection.Shared}
		var ready []bindingChoice
		if service := query.Get("service"); service != "" {
			sides = servers.AllowedSides(r)
			ready = all.unboundOn(service, a.Draft.MCPServers)
		}
		view, err := servers.LoadInPlace(r, draftConnectPage(r), sides)
		return connectSheet(a, view, ready), err
	}
	if query.Has("q") {
		view, err := servers.SearchCatalog(r, draftURL(a.ID))
		return catalogSheet(a, view), err
	}
	return templ.NopComponent, nil
}

// unboundOn lists the bindings to a service that need no new connection, and that the draft does not have yet.
func (all bindables) unboundOn(service string, draft []agent.Binding) []bindingChoice {
	var choices []bindingChoice
	for _, c := range all.shared {
		if c.CatalogKey == service {
			choices = append(choices, all.choiceFor(bindingOf(c.ID.String())))
		}
	}
	choices = append(choices, all.choiceFor(bindingOf(service)))
	return slices.DeleteFunc(choices, func(c bindingChoice) bool {
		return indexOfBinding(draft, bindingID(c.Binding)) >= 0
	})
}
