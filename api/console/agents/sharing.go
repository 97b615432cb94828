package agents

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/widget/sharing"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

func showAgentSharing(v *page.Request) error {
	a, err := loadAgent(v)
	if err != nil {
		return err
	}
	view, err := sharing.Load(v, agent.GetSharing, agent.Share.Allows(v.Actor) && identity.MayShare(v.Actor, a.CreatedBy))
	if err != nil {
		return err
	}
	return showTab(v, a, "/sharing", sharing.Page(view, text.T(v.Ctx, "sharing.agent_lead")))
}

func shareAgent(v *page.Request) error { return sharing.Save(v, agent.Share, showAgentSharing) }
