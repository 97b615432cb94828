package agents

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/widget/sharing"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

func showAgentSharing(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	editable := agent.Share.Allows(r.Actor) && identity.MayShare(r.Actor, a.CreatedBy)
	view, err := sharing.Load(r, agent.GetSharing, editable)
	if err != nil {
		return err
	}
	return showTab(r, a, "/sharing", sharing.Page(view, text.T(r.Ctx, "sharing.agent_lead")))
}

func shareAgent(r *page.Request) error { return sharing.Save(r, agent.Share, showAgentSharing) }
