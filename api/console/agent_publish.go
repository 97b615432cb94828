package console

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/model"
)

func publishURL(agentID uuid.UUID) string { return agentURL(agentID) + "/publish" }

func showPublish(v *visit) error {
	a, err := v.agent()
	if err := cmp.Or(admit(v, agent.Publish), err); err != nil {
		return err
	}
	if !a.HasChanges {
		return v.agentTab(a, "/draft", nothingToPublish(a))
	}
	c := comparison{ctx: v.ctx, names: map[uuid.UUID]string{}}
	bindings := slices.Concat(a.Draft.MCPServers, cmp.Or(a.Published, &agent.Spec{}).MCPServers)
	if c.shared, _, err = v.connectionsFor(bindings); err != nil {
		return err
	}
	if c.known, err = v.materialsOf(a.Published, &a.Draft); err != nil {
		return err
	}
	models, err := listAll(v, model.List)
	if err != nil {
		return err
	}
	for _, m := range models {
		c.names[m.ID] = m.Name
	}
	var everyone audience
	if slices.ContainsFunc(bindings, func(b agent.Binding) bool { return b.Approvers.Named() != nil }) {
		if everyone, err = v.audience(); err != nil {
			return err
		}
	}
	for _, member := range everyone.members {
		c.names[member.ID] = nameOf(member)
	}
	for _, group := range everyone.groups {
		c.names[group.ID] = group.Name
	}
	return v.agentTab(a, "/draft", publishPage(a, c.specs(a.Published, a.Draft)))
}

// publishDraft publishes the revision whose changes were shown, and no later one.
func publishDraft(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	_, err = invoke(v, agent.Publish, agent.Publication{ID: a.ID, Revision: cmp.Or(v.posted.Number("revision"), -1)})
	switch {
	case fault.Is(err, fault.InvalidInput):
		return v.refused(atBindings(err, a.Draft), showDraft)
	case err != nil:
		return v.refused(err, showPublish)
	}
	return v.done(agentURL(a.ID), "done.published")
}
