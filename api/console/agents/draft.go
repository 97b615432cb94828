package agents

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/servers"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
	"sluice/internal/servers/model"
)

type draftView struct {
	actor   op.Actor
	agent   agent.Agent
	form    *ui.Form
	servers []*serverChoices
	models  []model.Model
	known   visibleMaterials
	// deleted counts the bindings whose connection is gone.
	deleted int
	// partial is set if some connections are not offered.
	partial bool
	// opened is the binding that has just been added or edited.
	opened string
	// sheet lies over the page while a server is being added.
	sheet templ.Component
}

func draftURL(agentID uuid.UUID) string { return paths.Agent(agentID) + "/draft" }

// draftURLAtBinding is the draft with one binding's settings in view.
func draftURLAtBinding(agentID uuid.UUID, b agent.Binding) string {
	return draftURL(agentID) + "?open=" + url.QueryEscape(bindingID(b))
}

// bindingField names a control of a binding after what it binds, since ticking another changes the binding's index.
func bindingField(b agent.Binding, name string) string { return "binding." + bindingID(b) + "." + name }

// editableAgent reads the agent that the path names, for a member who may edit its draft.
func editableAgent(r *page.Request) (agent.Agent, error) {
	if err := page.Admit(r, agent.SaveDraft); err != nil {
		return agent.Agent{}, err
	}
	return loadAgent(r)
}

func showDraft(r *page.Request) (err error) {
	view := draftView{actor: r.Actor, opened: r.Echo.QueryParam("open")}
	if view.agent, err = editableAgent(r); err != nil {
		return err
	}
	if servers.WantsOnlyServices(r) {
		return servers.RenderServices(r, draftURL(view.agent.ID))
	}
	if view.models, err = page.ListAll(r, model.List); err != nil {
		return err
	}
	view.models = slices.DeleteFunc(view.models, func(m model.Model) bool { return m.Kind != model.Chat })
	if view.known, err = loadMaterials(r); err != nil {
		return err
	}
	all, err := loadBindables(r, view.agent.Draft.MCPServers)
	if err != nil {
		return err
	}
	view.servers, view.deleted = all.byServer(view.agent.Draft.MCPServers, r.Actor.SeesAll)
	view.partial = all.partial
	view.form = r.Form(draftURL(view.agent.ID), view.values())
	// A refusal to publish is shown on the draft, where it can be corrected.
	if publication := r.Form(publishURL(view.agent.ID), nil); publication.Refusal != nil {
		view.form.Refusal = publication.Refusal
	}
	if view.sheet, err = addServerSheet(r, view.agent, all); err != nil {
		return err
	}
	return showTab(r, view.agent, "/draft", draftPage(view))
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
	for _, k := range knowledge.Bindable {
		values[materialField(k)] = ui.IDValues(*a.Draft.Of(k.Name))
	}
	for _, server := range view.servers {
		for _, c := range server.choices {
			values[bindingField(c.Binding, "prefix")] = ui.On(c.Prefix == nil || *c.Prefix)
			for name, on := range bindingSwitches(&c.Binding) {
				values[bindingField(c.Binding, name)] = ui.On(*on)
			}
			values[bindingField(c.Binding, "visible_tools")] = c.byOwnNames().VisibleTools
			fillToolGroups(values, c.byOwnNames())
		}
	}
	return values
}

func bindingSwitches(b *agent.Binding) map[string]*bool {
	return map[string]*bool{"resources": &b.Resources, "prompts": &b.Prompts, "visible": &b.Visible}
}

// readDraft applies the form to a spec, so that what the form does not show stays as it is.
func readDraft(f *ui.Form, spec agent.Spec) agent.Spec {
	// A form cannot tell one kind of line break from another.
	if typed := f.Text("spec.instructions"); typed != strings.ReplaceAll(spec.Instructions, "\r\n", "\n") {
		spec.Instructions = typed
	}
	spec.Name = f.Get("spec.name")
	spec.MaxToolNameLength = int(f.Number("spec.max_tool_name_length"))
	spec.ToolSearch = f.Checked("spec.tool_search")
	spec.MaxSteps = f.Number("spec.max_steps")
	spec.ModelID = nil
	if id := page.ParseID(f.Get("spec.model_id")); id != uuid.Nil {
		spec.ModelID = &id
	}
	for _, k := range knowledge.Bindable {
		*spec.Of(k.Name) = op.Map(f.Values[materialField(k)], page.ParseID)
	}
	spec.MCPServers = readBindings(f, spec.MCPServers)
	return spec
}

// readBindings returns the ticked bindings. The page groups them by server, but the stored ones keep their stored
// order, since the earlier of two bindings wins a prefix.
func readBindings(f *ui.Form, stored []agent.Binding) []agent.Binding {
	unread := map[string]bool{}
	for _, id := range f.Values["bound"] {
		unread[id] = true
	}
	var bindings []agent.Binding
	for _, b := range slices.Concat(stored, op.Map(f.Values["bound"], bindingOf)) {
		if id := bindingID(b); unread[id] {
			bindings = append(bindings, readBinding(f, b))
			delete(unread, id)
		}
	}
	return bindings
}

func readBinding(f *ui.Form, b agent.Binding) agent.Binding {
	readToolGroups(f, &b)
	b.VisibleTools = keepStoredOrder(b.VisibleTools, f.Values[bindingField(b, "visible_tools")])
	b.Prefix = new(f.Checked(bindingField(b, "prefix")))
	for name, on := range bindingSwitches(&b) {
		*on = f.Checked(bindingField(b, name))
	}
	return b
}

// saveDraft also answers each button that leads away from the form, so that none of them loses an edit.
func saveDraft(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	spec := readDraft(r.Posted, a.Draft)
	change := agent.DraftChange{ID: a.ID, Spec: spec, Revision: r.Posted.Number("revision")}
	if _, err = page.Invoke(r, agent.SaveDraft, change); err != nil {
		return r.Refused(mapProblemsToControls(err, spec), showDraft)
	}
	if next := r.Posted.Get("then"); next != "" {
		return r.Redirect(page.LocalPath(next))
	}
	return r.Done(draftURL(a.ID), "done.draft_saved")
}

// mapProblemsToControls renames a refusal's problems from the spec's bindings, which go by index, to the form's
// controls.
func mapProblemsToControls(err error, spec agent.Spec) error {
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

func deleteAgent(r *page.Request) error {
	if _, err := page.Invoke(r, agent.Delete, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showDraft)
	}
	return r.Done("/agents", "done.agent_deleted")
}
