package agents

import (
	"sluice/api/console/activity"
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/internal/automation/budget"
	"sluice/internal/core/op"
)

func showAgentSpend(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	limits, err := page.Invoke(r, budget.GetAgentBudget, op.ByID{ID: a.ID})
	if err != nil {
		return err
	}
	view, err := activity.LoadSpend(r, paths.Agent(a.ID)+"/spend", budget.Period{AgentID: a.ID}, limits)
	if err != nil {
		return err
	}
	return showTab(r, a, "/spend", activity.SpendPage(view))
}

func saveAgentBudget(r *page.Request) error {
	in := budget.AgentBudget{ID: r.ID(), Budget: activity.ReadBudget(r.Posted)}
	if _, err := page.Invoke(r, budget.SetAgentBudget, in); err != nil {
		return r.Refused(err, showAgentSpend)
	}
	return r.Done(paths.Agent(r.ID())+"/spend", "done.saved")
}
