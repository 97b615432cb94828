package agents

import (
	"sluice/api/console/activity"
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/internal/automation/budget"
	"sluice/internal/core/op"
)

func showAgentSpend(v *page.Request) error {
	a, err := loadAgent(v)
	if err != nil {
		return err
	}
	limits, err := page.Invoke(v, budget.GetAgentBudget, op.ByID{ID: a.ID})
	if err != nil {
		return err
	}
	view, err := activity.LoadSpend(v, paths.Agent(a.ID)+"/spend", budget.Period{AgentID: a.ID}, limits)
	if err != nil {
		return err
	}
	return showTab(v, a, "/spend", activity.SpendPage(view))
}

func saveAgentBudget(v *page.Request) error {
	if _, err := page.Invoke(v, budget.SetAgentBudget, budget.AgentBudget{ID: v.ID(), Budget: activity.ReadBudget(v.Posted)}); err != nil {
		return v.Refused(err, showAgentSpend)
	}
	return v.Done(paths.Agent(v.ID())+"/spend", "done.saved")
}
