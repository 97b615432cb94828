package console

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/api/console/ui"
	"sluice/internal/agent"
	"sluice/internal/catalog"
	"sluice/internal/connection"
	"sluice/internal/fault"
	"sluice/internal/model"
	"sluice/internal/op"
)

type draftView struct {
	actor op.Actor
	agent agent.Agent
	form  *ui.Form
	// choices are all that can be bound: first what is, in the draft's order.
	choices []choice
	// services can be bound to each person's own account.
	services []catalog.Listing
	models   []model.Model
	// deleted counts the bindings whose connection is gone.
	deleted int
}

// choice is a binding that the draft has or could have.
type choice struct {
	agent.Binding
	// known is the connection, or for a personal binding the visitor's own account. It is nil if they see none.
	known *connection.Connection
}

const platformID = string(connection.Platform)

// bindingID is a connection's id or a service's key, which is never as long as an id, and never platformID.
func bindingID(b agent.Binding) string {
	if b.Account == connection.Platform {
		return platformID
	}
	return cmp.Or(b.CatalogKey, b.ConnectionID.String())
}

func bindingOf(id string) agent.Binding {
	if id == platformID {
		return agent.Binding{Account: connection.Platform}
	}
	if connectionID := parseID(id); connectionID.String() == id {
		return agent.Binding{Account: connection.Shared, ConnectionID: connectionID}
	}
	return agent.Binding{Account: connection.Personal, CatalogKey: id}
}

// bindingField names a control of a binding after what it binds, since ticking another changes the binding's index.
func bindingField(b agent.Binding, name string) string { return "binding." + bindingID(b) + "." + name }

func showDraft(v *visit) error {
	if err := admit(v, agent.SaveDraft); err != nil {
		return err
	}
	view := draftView{actor: v.actor}
	var err error
	if view.agent, err = v.agent(); err != nil {
		return err
	}
	if view.services, _, err = v.choosableServices(); err != nil {
		return err
	}
	if view.models, err = listAll(v, model.List); err != nil {
		return err
	}
	shared, err := listAll(v, connection.List)
	if err != nil {
		return err
	}
	own, err := listAll(v, connection.On(connection.Personal, connection.List))
	if err != nil {
		return err
	}
	platformTools, err := listAll(v, agent.ListPlatformTools)
	if err != nil {
		return err
	}
	view.offer(shared, own, platformTools)
	view.form = v.form(agentURL(view.agent.ID)+"/draft", view.values())
	// A service that was added by the form that is being shown again has its own controls now.
	if added := view.form.Get("add_service"); added != "" && slices.ContainsFunc(view.choices, func(c choice) bool { return c.CatalogKey == added }) {
		view.form.Values = view.values()
	}
	return v.agentTab(view.agent, "/draft", draftPage(view))
}

func (view *draftView) offer(shared, own []connection.Connection, platformTools []connection.ServerTool) {
	known, offered := map[string]*connection.Connection{platformID: {LastTools: platformTools}}, map[string]bool{}
	for _, c := range shared {
		known[c.ID.String()] = &c
	}
	for _, c := range own {
		if c.IsMain {
			known[c.CatalogKey] = &c
		}
	}
	unbound := op.Map(shared, func(c connection.Connection) agent.Binding { return bindingOf(c.ID.String()) })
	for _, b := range slices.Concat(view.agent.Draft.MCPServers, unbound, []agent.Binding{bindingOf(platformID)}) {
		switch id := bindingID(b); {
		case offered[id]:
		// To anyone else, it may be a connection that is not shared with them, which saving must keep.
		case b.Account == connection.Shared && known[id] == nil && view.actor.SeesAll:
			view.deleted++
		default:
			view.choices, offered[id] = append(view.choices, choice{b, known[id]}), true
		}
	}
	view.services = slices.DeleteFunc(view.services, func(service catalog.Listing) bool { return offered[service.Key] })
}

func (view *draftView) values() url.Values {
	a := view.agent
	values := url.Values{
		"revision":                  {fmt.Sprint(a.DraftRevision)},
		"spec.name":                 {a.Draft.Name},
		"spec.instructions":         {a.Draft.Instructions},
		"spec.max_tool_name_length": {fmt.Sprint(a.Draft.MaxToolNameLength)},
		"spec.model_id":             {fmt.Sprint(cmp.Or(a.Draft.ModelID, &uuid.Nil))},
		"spec.max_steps":            {fmt.Sprint(a.Draft.MaxSteps)},
		"spec.tool_search":          ui.On(a.Draft.ToolSearch),
		"bound":                     op.Map(a.Draft.MCPServers, bindingID),
	}
	for _, c := range view.choices {
		values.Set(bindingField(c.Binding, "approval"), string(cmp.Or(c.Approval, agent.HoldWrites)))
		values[bindingField(c.Binding, "prefix")] = ui.On(c.Prefix == nil || *c.Prefix)
		for name, on := range switches(&c.Binding) {
			values[bindingField(c.Binding, name)] = ui.On(*on)
		}
		values[bindingField(c.Binding, "visible_tools")] = c.VisibleTools
		fillAllowlist(values, bindingField(c.Binding, "allowed_tools"), c.AllowedTools)
	}
	return values
}

func switches(b *agent.Binding) map[string]*bool {
	return map[string]*bool{"resources": &b.Resources, "prompts": &b.Prompts, "visible": &b.Visible}
}

// readDraft applies the form to a spec, so that what the form does not show stays as it is.
func readDraft(f *ui.Form, spec agent.Spec) agent.Spec {
	spec.Name, spec.Instructions = f.Get("spec.name"), f.Text("spec.instructions")
	spec.MaxToolNameLength, spec.ToolSearch = int(f.Number("spec.max_tool_name_length")), f.Checked("spec.tool_search")
	spec.MaxSteps, spec.ModelID = f.Number("spec.max_steps"), nil
	if id := parseID(f.Get("spec.model_id")); id != uuid.Nil {
		spec.ModelID = &id
	}
	earlier := spec.MCPServers
	spec.MCPServers = op.Map(op.Map(f.Values["bound"], bindingOf), func(b agent.Binding) agent.Binding {
		if i := slices.IndexFunc(earlier, func(was agent.Binding) bool { return bindingID(was) == bindingID(b) }); i >= 0 {
			b = earlier[i]
		}
		b.AllowedTools, b.VisibleTools = readAllowlist(f, bindingField(b, "allowed_tools")), f.Values[bindingField(b, "visible_tools")]
		for name, on := range switches(&b) {
			*on = f.Checked(bindingField(b, name))
		}
		b.Approval, b.Prefix = agent.Policy(f.Get(bindingField(b, "approval"))), new(f.Checked(bindingField(b, "prefix")))
		return b
	})
	if service := f.Get("add_service"); service != "" {
		spec.MCPServers = append(spec.MCPServers, bindingOf(service))
	}
	return spec
}

func saveDraft(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	spec := readDraft(v.posted, a.Draft)
	if a, err = invoke(v, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: spec, Revision: v.posted.Number("revision")}); err != nil {
		return v.refused(atBindings(err, spec), showDraft)
	}
	if id := v.posted.Get("gates"); id != "" {
		return v.redirect(gatesURL(a.ID, bindingOf(id)))
	}
	if !v.posted.Checked("publish") {
		return v.done(agentURL(a.ID)+"/draft", "done.draft_saved")
	}
	if !a.HasChanges {
		return v.done(agentURL(a.ID), "done.unchanged")
	}
	if _, err := invoke(v, agent.Publish, agent.Publication{ID: a.ID, Revision: a.DraftRevision}); err != nil {
		// The draft was saved all the same, and the next attempt edits that revision.
		v.posted.Values.Set("revision", fmt.Sprint(a.DraftRevision))
		return v.refused(atBindings(err, spec), showDraft)
	}
	return v.done(agentURL(a.ID), "done.published")
}

// atBindings moves a refusal's problems from the spec's bindings to their controls.
func atBindings(err error, spec agent.Spec) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	for i, problem := range refusal.Fields {
		for index, binding := range spec.MCPServers {
			if name, found := strings.CutPrefix(problem.Field, fmt.Sprintf("spec.mcp_servers[%d].", index)); found {
				refusal.Fields[i].Field = bindingField(binding, name)
			}
		}
	}
	return refusal
}

func deleteAgent(v *visit) error {
	if _, err := invoke(v, agent.Delete, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showDraft)
	}
	return v.done("/agents", "done.agent_deleted")
}
