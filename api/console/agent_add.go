package console

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// addToAgentURL takes a binding, or a service whose account is yet to be chosen.
const addToAgentURL = "/agents/add"

func addBindingURL(id string) string { return addToAgentURL + "?binding=" + url.QueryEscape(id) }

func addServiceURL(key string) string { return addToAgentURL + serviceQuery(key) }

func (v *visit) mayBind(c connection.Connection) bool {
	return agent.SaveDraft.Allows(v.actor) && bindingFor(c) != ""
}

type addToView struct {
	form           *ui.Form
	action, server string
	// binding is empty for a service.
	binding string
	agents  []agent.Agent
}

// addition reads what the address asks to add.
func (v *visit) addition() (view addToView, err error) {
	if err := admit(v, agent.SaveDraft); err != nil {
		return view, err
	}
	service := v.http.QueryParam("service")
	view.action = addServiceURL(service)
	if service == "" {
		view.binding = v.http.QueryParam("binding")
		view.action, service = addBindingURL(view.binding), view.binding
	}
	if b := bindingOf(view.binding); b.Account == connection.Shared {
		c, err := invoke(v, connection.Get, op.ByID{ID: b.ConnectionID})
		view.server = connectionTitle(c)
		return view, err
	}
	entry, err := invoke(v, catalog.GetEntry, catalog.ByKey{Key: service})
	if view.server = entry.Name; view.binding != "" {
		view.server = text.T(v.ctx, "draft.each_persons", "Service", entry.Name)
	}
	return view, err
}

func showAddToAgent(v *visit) error {
	view, err := v.addition()
	if err != nil {
		return err
	}
	if view.agents, err = listAll(v, agent.List); err != nil {
		return err
	}
	view.form = v.form(addToAgentURL, url.Values{})
	return v.page(text.T(v.ctx, "add_to.title"), addToAgentPage(view))
}

func addToAgent(v *visit) error {
	view, err := v.addition()
	if err != nil {
		return err
	}
	var a agent.Agent
	switch id := parseID(v.posted.Get("agent")); {
	case v.posted.Has("agent", "new"):
		a, err = invoke(v, agent.Create, agent.NewAgent{Spec: agent.Spec{Name: v.posted.Get("spec.name")}})
	case id == uuid.Nil:
		err = fault.Invalid("agent", "%s", text.T(v.ctx, "add_to.choose"))
	default:
		a, err = invoke(v, agent.Get, op.ByID{ID: id})
	}
	switch {
	case err != nil:
		return v.refused(err, showAddToAgent)
	case view.binding == "":
		return v.redirect(draftURL(a.ID) + serviceQuery(v.http.QueryParam("service")))
	}
	if err := v.bind(a, view.binding); err != nil {
		return v.refused(err, showAddToAgent)
	}
	return v.done(draftAt(a.ID, bindingOf(view.binding)), "done.bound")
}

// bind adds to a draft what it does not have yet.
func (v *visit) bind(a agent.Agent, id string) error {
	if indexOfBinding(a.Draft.MCPServers, id) >= 0 {
		return nil
	}
	a.Draft.MCPServers = append(a.Draft.MCPServers, bindingOf(id))
	_, err := invoke(v, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: a.Draft, Revision: a.DraftRevision})
	return err
}

// bindHere is bind for the agent that the path names. It reads the draft anew, since checking a server takes a while.
func (v *visit) bindHere(id string) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	return v.bind(a, id)
}

func bindInDraft(v *visit) error {
	id := v.posted.Get("binding")
	if err := v.bindHere(id); err != nil {
		return v.refused(err, showDraft)
	}
	return v.done(draftAt(v.id(), bindingOf(id)), "done.bound")
}

func (v *visit) draftPlace() place {
	return place{page: draftURL(v.id()), action: agentURL(v.id()) + "/connect", show: showDraft, connected: func(c connection.Connection) error {
		if err := v.bindHere(bindingFor(c)); err != nil {
			return err
		}
		if c.LastError != nil {
			// The connection is kept, and its binding says what went wrong.
			return v.redirect(draftAt(v.id(), bindingOf(bindingFor(c))))
		}
		return v.done(draftAt(v.id(), bindingOf(bindingFor(c))), "done.connected_and_bound")
	}}
}

// inDraft connects nothing for someone who could not then bind it.
func inDraft(handle func(*visit, place) error) handler {
	return func(v *visit) error {
		if _, err := v.editableAgent(); err != nil {
			return err
		}
		return handle(v, v.draftPlace())
	}
}

// addServerSheet is the catalog or the form that connects, if the address asks for one.
func (v *visit) addServerSheet(a agent.Agent, all bindables) (templ.Component, error) {
	switch query := v.http.QueryParams(); {
	case query.Has("service"):
		service, sides := query.Get("service"), []connection.Side{connection.Shared}
		var ready []choice
		if service != "" {
			sides = v.sides()
			for _, c := range all.shared {
				if c.CatalogKey == service {
					ready = append(ready, all.choice(bindingOf(c.ID.String())))
				}
			}
			ready = slices.DeleteFunc(append(ready, all.choice(bindingOf(service))), func(c choice) bool {
				return indexOfBinding(a.Draft.MCPServers, bindingID(c.Binding)) >= 0
			})
		}
		view, err := v.inPlace(v.draftPlace(), sides)
		return connectSheet(a, view, ready), err
	case query.Has("q"):
		view, err := v.searchCatalog(draftURL(a.ID))
		return catalogSheet(a, view), err
	}
	return templ.NopComponent, nil
}
