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

type addToView struct {
	form           *ui.Form
	action, server string
	// binding is empty for a service.
	binding string
	agents  []agent.Agent
}

// loadAddition reads what the address asks to add.
func loadAddition(r *page.Request) (view addToView, err error) {
	if err := page.Admit(r, agent.SaveDraft); err != nil {
		return view, err
	}
	service := r.Echo.QueryParam("service")
	view.action = paths.AddService(service)
	if service == "" {
		view.binding = r.Echo.QueryParam("binding")
		view.action, service = paths.AddBinding(view.binding), view.binding
	}
	if b := bindingOf(view.binding); b.Account == connection.Shared {
		c, err := page.Invoke(r, connection.Get, op.ByID{ID: b.ConnectionID})
		view.server = widget.ConnectionTitle(c)
		return view, err
	}
	entry, err := page.Invoke(r, catalog.GetEntry, catalog.ByKey{Key: service})
	if view.server = entry.Name; view.binding != "" {
		view.server = text.T(r.Ctx, "draft.each_persons", "Service", entry.Name)
	}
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
	var a agent.Agent
	switch id := page.ParseID(r.Posted.Get("agent")); {
	case r.Posted.Has("agent", "new"):
		a, err = page.Invoke(r, agent.Create, agent.NewAgent{Spec: agent.Spec{Name: r.Posted.Get("spec.name")}})
	case id == uuid.Nil:
		err = fault.Invalid("agent", "add_to.choose")
	default:
		a, err = page.Invoke(r, agent.Get, op.ByID{ID: id})
	}
	switch {
	case err != nil:
		return r.Refused(err, showAddToAgent)
	case view.binding == "":
		return r.Redirect(draftURL(a.ID) + paths.ServiceQuery(r.Echo.QueryParam("service")))
	}
	if err := bind(r, a, view.binding); err != nil {
		return r.Refused(err, showAddToAgent)
	}
	return r.Done(draftAt(a.ID, bindingOf(view.binding)), "done.bound")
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

// bindHere is bind for the agent that the path names. It reads the draft anew, since checking a server takes a while.
func bindHere(r *page.Request, id string) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	return bind(r, a, id)
}

func bindInDraft(r *page.Request) error {
	id := r.Posted.Get("binding")
	if err := bindHere(r, id); err != nil {
		return r.Refused(err, showDraft)
	}
	return r.Done(draftAt(r.ID(), bindingOf(id)), "done.bound")
}

func draftPlace(r *page.Request) servers.ConnectPage {
	return servers.ConnectPage{Path: draftURL(r.ID()), Action: paths.Agent(r.ID()) + "/connect", Show: showDraft, Connected: func(c connection.Connection) error {
		if err := bindHere(r, servers.BindingFor(c)); err != nil {
			return err
		}
		if c.LastError != nil {
			// The connection is kept, and its binding says what went wrong.
			return r.Redirect(draftAt(r.ID(), bindingOf(servers.BindingFor(c))))
		}
		return r.Done(draftAt(r.ID(), bindingOf(servers.BindingFor(c))), "done.connected_and_bound")
	}}
}

// inDraft connects nothing for someone who could not then bind it.
func inDraft(handle func(*page.Request, servers.ConnectPage) error) page.Handler {
	return func(r *page.Request) error {
		if _, err := editableAgent(r); err != nil {
			return err
		}
		return handle(r, draftPlace(r))
	}
}

// addServerSheet is the catalog or the form that connects, if the address asks for one.
func addServerSheet(r *page.Request, a agent.Agent, all bindables) (templ.Component, error) {
	switch query := r.Echo.QueryParams(); {
	case query.Has("service"):
		service, sides := query.Get("service"), []connection.Side{connection.Shared}
		var ready []choice
		if service != "" {
			sides = servers.AllowedSides(r)
			for _, c := range all.shared {
				if c.CatalogKey == service {
					ready = append(ready, all.choice(bindingOf(c.ID.String())))
				}
			}
			ready = slices.DeleteFunc(append(ready, all.choice(bindingOf(service))), func(c choice) bool {
				return indexOfBinding(a.Draft.MCPServers, bindingID(c.Binding)) >= 0
			})
		}
		view, err := servers.LoadInPlace(r, draftPlace(r), sides)
		return connectSheet(a, view, ready), err
	case query.Has("q"):
		view, err := servers.SearchCatalog(r, draftURL(a.ID))
		return catalogSheet(a, view), err
	}
	return templ.NopComponent, nil
}
