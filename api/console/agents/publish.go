package agents

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/widget/sharing"
	"sluice/internal/core/fault"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/model"
)

func publishURL(agentID uuid.UUID) string { return paths.Agent(agentID) + "/publish" }

func showPublish(v *page.Request) error {
	a, err := loadAgent(v)
	if err := cmp.Or(page.Admit(v, agent.Publish), err); err != nil {
		return err
	}
	if !a.HasChanges {
		return showTab(v, a, "/draft", nothingToPublish(a))
	}
	c := comparison{ctx: v.Ctx, names: map[uuid.UUID]string{}}
	bindings := slices.Concat(a.Draft.MCPServers, cmp.Or(a.Published, &agent.Spec{}).MCPServers)
	if c.shared, _, err = connectionsFor(v, bindings); err != nil {
		return err
	}
	if c.known, err = materialsOf(v, a.Published, &a.Draft); err != nil {
		return err
	}
	models, err := page.ListAll(v, model.List)
	if err != nil {
		return err
	}
	for _, m := range models {
		c.names[m.ID] = m.Name
	}
	var everyone sharing.Audience
	if slices.ContainsFunc(bindings, func(b agent.Binding) bool { return b.Approvers.Named() != nil }) {
		if everyone, err = sharing.LoadAudience(v); err != nil {
			return err
		}
	}
	for _, member := range everyone.Members {
		c.names[member.ID] = sharing.NameOf(member)
	}
	for _, group := range everyone.Groups {
		c.names[group.ID] = group.Name
	}
	return showTab(v, a, "/draft", publishPage(a, c.specs(a.Published, a.Draft)))
}

// publishDraft publishes the revision whose changes were shown, and no later one.
func publishDraft(v *page.Request) error {
	a, err := loadAgent(v)
	if err != nil {
		return err
	}
	_, err = page.Invoke(v, agent.Publish, agent.Publication{ID: a.ID, Revision: cmp.Or(v.Posted.Number("revision"), -1)})
	switch {
	case fault.Is(err, fault.InvalidInput):
		return v.Refused(atBindings(err, a.Draft), showDraft)
	case err != nil:
		return v.Refused(err, showPublish)
	}
	return v.Done(paths.Agent(a.ID), "done.published")
}
