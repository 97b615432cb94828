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
func loadAddition(v *page.Request) (view addToView, err error) {
	if err := page.Admit(v, agent.SaveDraft); err != nil {
		return view, err
	}
	service := v.Echo.QueryParam("service")
	view.action = paths.AddService(service)
	if service == "" {
		view.binding = v.Echo.QueryParam("binding")
		view.action, service = paths.AddBinding(view.binding), view.binding
	}
	if b := bindingOf(view.binding); b.Account == connection.Shared {
		c, err := page.Invoke(v, connection.Get, op.ByID{ID: b.ConnectionID})
		view.server = widget.ConnectionTitle(c)
		return view, err
	}
	entry, err := page.Invoke(v, catalog.GetEntry, catalog.ByKey{Key: service})
	if view.server = entry.Name; view.binding != "" {
		view.server = text.T(v.Ctx, "draft.each_persons", "Service", entry.Name)
	}
	return view, err
}

func showAddToAgent(v *page.Request) error {
	view, err := loadAddition(v)
	if err != nil {
		return err
	}
	if view.agents, err = page.ListAll(v, agent.List); err != nil {
		return err
	}
	view.form = v.Form(paths.AddToAgent, url.Values{})
	return v.Show(text.T(v.Ctx, "add_to.title"), addToAgentPage(view))
}

func addToAgent(v *page.Request) error {
	view, err := loadAddition(v)
	if err != nil {
		return err
	}
	var a agent.Agent
	switch id := page.ParseID(v.Posted.Get("agent")); {
	case v.Posted.Has("agent", "new"):
		a, err = page.Invoke(v, agent.Create, agent.NewAgent{Spec: agent.Spec{Name: v.Posted.Get("spec.name")}})
	case id == uuid.Nil:
		err = fault.Invalid("agent", "%s", text.T(v.Ctx, "add_to.choose"))
	default:
		a, err = page.Invoke(v, agent.Get, op.ByID{ID: id})
	}
	switch {
	case err != nil:
		return v.Refused(err, showAddToAgent)
	case view.binding == "":
		return v.Redirect(draftURL(a.ID) + paths.ServiceQuery(v.Echo.QueryParam("service")))
	}
	if err := bind(v, a, view.binding); err != nil {
		return v.Refused(err, showAddToAgent)
	}
	return v.Done(draftAt(a.ID, bindingOf(view.binding)), "done.bound")
}

// bind adds to a draft what it does not have yet.
func bind(v *page.Request, a agent.Agent, id string) error {
	if indexOfBinding(a.Draft.MCPServers, id) >= 0 {
		return nil
	}
	a.Draft.MCPServers = append(a.Draft.MCPServers, bindingOf(id))
	_, err := page.Invoke(v, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: a.Draft, Revision: a.DraftRevision})
	return err
}

// bindHere is bind for the agent that the path names. It reads the draft anew, since checking a server takes a while.
func bindHere(v *page.Request, id string) error {
	a, err := loadAgent(v)
	if err != nil {
		return err
	}
	return bind(v, a, id)
}

func bindInDraft(v *page.Request) error {
	id := v.Posted.Get("binding")
	if err := bindHere(v, id); err != nil {
		return v.Refused(err, showDraft)
	}
	return v.Done(draftAt(v.ID(), bindingOf(id)), "done.bound")
}

func draftPlace(v *page.Request) servers.ConnectPage {
	return servers.ConnectPage{Path: draftURL(v.ID()), Action: paths.Agent(v.ID()) + "/connect", Show: showDraft, Connected: func(c connection.Connection) error {
		if err := bindHere(v, servers.BindingFor(c)); err != nil {
			return err
		}
		if c.LastError != nil {
			// The connection is kept, and its binding says what went wrong.
			return v.Redirect(draftAt(v.ID(), bindingOf(servers.BindingFor(c))))
		}
		return v.Done(draftAt(v.ID(), bindingOf(servers.BindingFor(c))), "done.connected_and_bound")
	}}
}

// inDraft connects nothing for someone who could not then bind it.
func inDraft(handle func(*page.Request, servers.ConnectPage) error) page.Handler {
	return func(v *page.Request) error {
		if _, err := editableAgent(v); err != nil {
			return err
		}
		return handle(v, draftPlace(v))
	}
}

// addServerSheet is the catalog or the form that connects, if the address asks for one.
func addServerSheet(v *page.Request, a agent.Agent, all bindables) (templ.Component, error) {
	switch query := v.Echo.QueryParams(); {
	case query.Has("service"):
		service, sides := query.Get("service"), []connection.Side{connection.Shared}
		var ready []choice
		if service != "" {
			sides = servers.AllowedSides(v)
			for _, c := range all.shared {
				if c.CatalogKey == service {
					ready = append(ready, all.choice(bindingOf(c.ID.String())))
				}
			}
			ready = slices.DeleteFunc(append(ready, all.choice(bindingOf(service))), func(c choice) bool {
				return indexOfBinding(a.Draft.MCPServers, bindingID(c.Binding)) >= 0
			})
		}
		view, err := servers.LoadInPlace(v, draftPlace(v), sides)
		return connectSheet(a, view, ready), err
	case query.Has("q"):
		view, err := servers.SearchCatalog(v, draftURL(a.ID))
		return catalogSheet(a, view), err
	}
	return templ.NopComponent, nil
}
