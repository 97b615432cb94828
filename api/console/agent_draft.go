package console

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/api/console/ui"
	"sluice/internal/agent"
	"sluice/internal/connection"
	"sluice/internal/fault"
	"sluice/internal/op"
)

type draftView struct {
	actor op.Actor
	agent agent.Agent
	form  *ui.Form
	// connections are all that can be bound: first those that are, in the draft's order.
	connections []connection.Connection
	// deleted counts the bindings whose connection is gone.
	deleted int
}

// bindingField names a control of a binding after its connection, since ticking another changes the binding's index.
func bindingField(connectionID uuid.UUID, name string) string {
	return "binding." + connectionID.String() + "." + name
}

func showDraft(v *visit) error {
	if err := admit(v, agent.SaveDraft); err != nil {
		return err
	}
	a, err := v.agent()
	if err != nil {
		return err
	}
	unbound, err := listAll(v, connection.List)
	if err != nil {
		return err
	}
	view := draftView{actor: v.actor, agent: a, form: v.form(agentURL(a.ID)+"/draft", draftValues(a, unbound))}
	for _, binding := range a.Draft.MCPServers {
		isBound := func(c connection.Connection) bool { return c.ID == binding.ConnectionID }
		if i := slices.IndexFunc(unbound, isBound); i >= 0 {
			view.connections = append(view.connections, unbound[i])
			unbound = slices.Delete(unbound, i, i+1)
		} else if !slices.ContainsFunc(view.connections, isBound) {
			view.deleted++
		}
	}
	view.connections = append(view.connections, unbound...)
	return v.agentTab(a, "/draft", draftPage(view))
}

func draftValues(a agent.Agent, connections []connection.Connection) url.Values {
	values := url.Values{
		"revision":                  {fmt.Sprint(a.DraftRevision)},
		"spec.name":                 {a.Draft.Name},
		"spec.instructions":         {a.Draft.Instructions},
		"spec.max_tool_name_length": {fmt.Sprint(a.Draft.MaxToolNameLength)},
	}
	fill := func(b agent.Binding) {
		values.Set(bindingField(b.ConnectionID, "approval"), string(b.Approval))
		values[bindingField(b.ConnectionID, "prefix")] = ui.On(b.Prefix == nil || *b.Prefix)
		fillAllowlist(values, bindingField(b.ConnectionID, "allowed_tools"), b.AllowedTools)
	}
	for _, c := range connections {
		fill(agent.Binding{ConnectionID: c.ID, Approval: agent.HoldWrites})
	}
	for _, binding := range a.Draft.MCPServers {
		values.Add("bound", binding.ConnectionID.String())
		fill(binding)
	}
	return values
}

// readDraft applies the form to a spec, so that what the form does not show stays as it is.
func readDraft(f *ui.Form, spec agent.Spec) agent.Spec {
	spec.Name, spec.Instructions = f.Get("spec.name"), f.Text("spec.instructions")
	spec.MaxToolNameLength = int(f.Number("spec.max_tool_name_length"))
	spec.MCPServers = op.Map(op.Map(f.Values["bound"], parseID), func(id uuid.UUID) agent.Binding {
		return agent.Binding{
			Account:      agent.Organization,
			ConnectionID: id,
			AllowedTools: readAllowlist(f, bindingField(id, "allowed_tools")),
			Approval:     agent.Policy(f.Get(bindingField(id, "approval"))),
			Prefix:       new(f.Checked(bindingField(id, "prefix"))),
		}
	})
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
				refusal.Fields[i].Field = bindingField(binding.ConnectionID, name)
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
