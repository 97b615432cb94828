package console

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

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
	known   knownMaterials
	// deleted counts the bindings whose connection is gone.
	deleted int
	// partial is set if some connections are not offered.
	partial bool
	// opened is the binding that has just been added or edited.
	opened string
	// sheet lies over the page while a server is being added.
	sheet templ.Component
}

func draftURL(agentID uuid.UUID) string { return agentURL(agentID) + "/draft" }

// draftAt is the draft with one binding's settings in view.
func draftAt(agentID uuid.UUID, b agent.Binding) string {
	return draftURL(agentID) + "?open=" + url.QueryEscape(bindingID(b))
}

// bindingField names a control of a binding after what it binds, since ticking another changes the binding's index.
func bindingField(b agent.Binding, name string) string { return "binding." + bindingID(b) + "." + name }

// editableAgent is the one that the path names, for someone who may edit its draft.
func (v *visit) editableAgent() (agent.Agent, error) {
	if err := admit(v, agent.SaveDraft); err != nil {
		return agent.Agent{}, err
	}
	return v.agent()
}

func showDraft(v *visit) (err error) {
	view := draftView{actor: v.actor, opened: v.http.QueryParam("open")}
	if view.agent, err = v.editableAgent(); err != nil {
		return err
	}
	if v.wantsOnlyServices() {
		return v.renderServices(draftURL(view.agent.ID))
	}
	if view.models, err = listAll(v, model.List); err != nil {
		return err
	}
	view.models = slices.DeleteFunc(view.models, func(m model.Model) bool { return m.Kind != model.Chat })
	if view.known, err = v.knownMaterials(); err != nil {
		return err
	}
	all, err := v.bindables(view.agent.Draft.MCPServers)
	if err != nil {
		return err
	}
	view.servers, view.deleted = all.byServer(view.agent.Draft.MCPServers, v.actor.SeesAll)
	view.partial = all.partial
	view.form = v.form(draftURL(view.agent.ID), view.values())
	// What keeps a draft from being published is mended here.
	if publication := v.form(publishURL(view.agent.ID), nil); publication.Refusal != nil {
		view.form.Refusal = publication.Refusal
	}
	if view.sheet, err = v.addServerSheet(view.agent, all); err != nil {
		return err
	}
	return v.agentTab(view.agent, "/draft", draftPage(view))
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
		values[materialField(k)] = idValues(*a.Draft.Of(k.Name))
	}
	for _, server := range view.servers {
		for _, c := range server.choices {
			values[bindingField(c.Binding, "prefix")] = ui.On(c.Prefix == nil || *c.Prefix)
			for name, on := range switches(&c.Binding) {
				values[bindingField(c.Binding, name)] = ui.On(*on)
			}
			values[bindingField(c.Binding, "visible_tools")] = c.byOwnNames().VisibleTools
			fillToolGroups(values, c.byOwnNames())
		}
	}
	return values
}

func switches(b *agent.Binding) map[string]*bool {
	return map[string]*bool{"resources": &b.Resources, "prompts": &b.Prompts, "visible": &b.Visible}
}

// readDraft applies the form to a spec, so that what the form does not show stays as it is.
func readDraft(f *ui.Form, spec agent.Spec) agent.Spec {
	// A form cannot tell one kind of line break from another.
	if typed := f.Text("spec.instructions"); typed != strings.ReplaceAll(spec.Instructions, "\r\n", "\n") {
		spec.Instructions = typed
	}
	spec.Name = f.Get("spec.name")
	spec.MaxToolNameLength, spec.ToolSearch = int(f.Number("spec.max_tool_name_length")), f.Checked("spec.tool_search")
	spec.MaxSteps, spec.ModelID = f.Number("spec.max_steps"), nil
	if id := parseID(f.Get("spec.model_id")); id != uuid.Nil {
		spec.ModelID = &id
	}
	for _, k := range knowledge.Bindable {
		*spec.Of(k.Name) = op.Map(f.Values[materialField(k)], parseID)
	}
	// The page groups bindings by server. Their own order is kept, since the earlier of two wins a prefix.
	offered := slices.Concat(spec.MCPServers, op.Map(f.Values["bound"], bindingOf))
	ticked := map[string]bool{}
	for _, id := range f.Values["bound"] {
		ticked[id] = true
	}
	spec.MCPServers = nil
	for _, b := range offered {
		if id := bindingID(b); ticked[id] {
			spec.MCPServers, ticked[id] = append(spec.MCPServers, readBinding(f, b)), false
		}
	}
	return spec
}

func readBinding(f *ui.Form, b agent.Binding) agent.Binding {
	readToolGroups(f, &b)
	b.VisibleTools, b.Prefix = inOrderOf(b.VisibleTools, f.Values[bindingField(b, "visible_tools")]), new(f.Checked(bindingField(b, "prefix")))
	for name, on := range switches(&b) {
		*on = f.Checked(bindingField(b, name))
	}
	return b
}

// saveDraft also answers each button that leads away from the form, so that none of them loses an edit.
func saveDraft(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	spec := readDraft(v.posted, a.Draft)
	if _, err = invoke(v, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: spec, Revision: v.posted.Number("revision")}); err != nil {
		return v.refused(atBindings(err, spec), showDraft)
	}
	if next := v.posted.Get("then"); next != "" {
		return v.redirect(localPath(next))
	}
	return v.done(draftURL(a.ID), "done.draft_saved")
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
