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

func showPublish(r *page.Request) error {
	a, err := loadAgent(r)
	if err := cmp.Or(page.Admit(r, agent.Publish), err); err != nil {
		return err
	}
	if !a.HasChanges {
		return showTab(r, a, "/draft", nothingToPublish(a))
	}
	c := comparison{ctx: r.Ctx, names: map[uuid.UUID]string{}}
	bindings := slices.Concat(a.Draft.MCPServers, cmp.Or(a.Published, &agent.Spec{}).MCPServers)
	if c.shared, _, err = connectionsFor(r, bindings); err != nil {
		return err
	}
	if c.known, err = materialsOf(r, a.Published, &a.Draft); err != nil {
		return err
	}
	models, err := page.ListAll(r, model.List)
	if err != nil {
		return err
	}
	for _, m := range models {
		c.names[m.ID] = m.Name
	}
	var everyone sharing.Audience
	if slices.ContainsFunc(bindings, func(b agent.Binding) bool { return b.Approvers.Named() != nil }) {
		if everyone, err = sharing.LoadAudience(r); err != nil {
			return err
		}
	}
	for _, member := range everyone.Members {
		c.names[member.ID] = sharing.NameOf(member)
	}
	for _, group := range everyone.Groups {
		c.names[group.ID] = group.Name
	}
	return showTab(r, a, "/draft", publishPage(a, c.specs(a.Published, a.Draft)))
}

// publishDraft publishes the revision whose changes were shown, and no later one.
func publishDraft(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	_, err = page.Invoke(r, agent.Publish, agent.Publication{ID: a.ID, Revision: cmp.Or(r.Posted.Number("revision"), -1)})
	switch {
	case fault.Is(err, fault.InvalidInput):
		return r.Refused(atBindings(err, a.Draft), showDraft)
	case err != nil:
		return r.Refused(err, showPublish)
	}
	return r.Done(paths.Agent(a.ID), "done.published")
}
