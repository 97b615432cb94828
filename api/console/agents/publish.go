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
	if err := page.Admit(r, agent.Publish); err != nil {
		return err
	}
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	if !a.HasChanges {
		return showTab(r, a, "/draft", nothingToPublish(a))
	}
	c, err := loadComparison(r, a)
	if err != nil {
		return err
	}
	return showTab(r, a, "/draft", publishPage(a, c.specs(a.Published, a.Draft)))
}

// loadComparison reads the names of everything that an agent's draft and its published spec refer to.
func loadComparison(r *page.Request, a agent.Agent) (c comparison, err error) {
	c = comparison{ctx: r.Ctx, names: map[uuid.UUID]string{}}
	bindings := a.Draft.MCPServers
	if a.Published != nil {
		bindings = slices.Concat(bindings, a.Published.MCPServers)
	}
	if c.shared, _, err = connectionsFor(r, bindings); err != nil {
		return c, err
	}
	if c.known, err = materialsOf(r, a.Published, &a.Draft); err != nil {
		return c, err
	}
	models, err := page.ListAll(r, model.List)
	if err != nil {
		return c, err
	}
	for _, m := range models {
		c.names[m.ID] = m.Name
	}

	namesApprovers := slices.ContainsFunc(bindings, func(b agent.Binding) bool { return b.Approvers.Named() != nil })
	if !namesApprovers {
		return c, nil
	}
	everyone, err := sharing.LoadAudience(r)
	if err != nil {
		return c, err
	}
	for _, member := range everyone.Members {
		c.names[member.ID] = sharing.NameOf(member)
	}
	for _, group := range everyone.Groups {
		c.names[group.ID] = group.Name
	}
	return c, nil
}

// publishDraft publishes the revision whose changes were shown, and no later one.
func publishDraft(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	// Zero would publish whichever revision is the latest, so a form without a revision gets one that matches none.
	revision := cmp.Or(r.Posted.Number("revision"), -1)
	_, err = page.Invoke(r, agent.Publish, agent.Publication{ID: a.ID, Revision: revision})
	if fault.Is(err, fault.InvalidInput) {
		return r.Refused(mapProblemsToControls(err, a.Draft), showDraft)
	}
	if err != nil {
		return r.Refused(err, showPublish)
	}
	return r.Done(paths.Agent(a.ID), "done.published")
}
