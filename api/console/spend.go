package console

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/budget"
	"sluice/internal/core/op"
)

type spendView struct {
	budget.Spend
	budget budget.Budget
	// path is the page's, and the form nil for those who may not set the budget.
	path     string
	form     *ui.Form
	months   []ui.Link
	oneAgent bool
}

func (v *visit) spendView(path string, period budget.Period, limits budget.Budget) (view spendView, err error) {
	view = spendView{path: path, budget: limits, oneAgent: path != spendURL}
	period.Month = v.query().Get("month")
	if view.Spend, err = invoke(v, budget.Get, period); err != nil {
		return view, err
	}
	link := func(label string, month time.Time) ui.Link {
		return ui.Link{Label: label, URL: path + "?month=" + month.Format(budget.MonthFormat)}
	}
	view.months = []ui.Link{link(text.T(v.ctx, "spend.earlier"), view.Days[0].Day.AddDate(0, -1, 0))}
	if next := view.Days[0].Day.AddDate(0, 1, 0); next.Before(time.Now()) {
		view.months = append(view.months, link(text.T(v.ctx, "spend.later"), next))
	}
	if budget.SetBudget.Allows(v.actor) {
		view.form = v.form(path, url.Values{"monthly": ui.Decimal(limits.Monthly), "per_run": ui.Decimal(limits.PerRun)})
	}
	return view, nil
}

func showSpend(v *visit) error {
	limits, err := invoke(v, budget.GetBudget, op.Nothing{})
	if err != nil {
		return err
	}
	view, err := v.spendView(spendURL, budget.Period{}, limits)
	if err != nil {
		return err
	}
	return v.activityTab(spendURL, spendPage(view))
}

func showAgentSpend(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	limits, err := invoke(v, budget.GetAgentBudget, op.ByID{ID: a.ID})
	if err != nil {
		return err
	}
	view, err := v.spendView(agentURL(a.ID)+"/spend", budget.Period{AgentID: a.ID}, limits)
	if err != nil {
		return err
	}
	return v.agentTab(a, "/spend", spendPage(view))
}

func readBudget(f *ui.Form) budget.Budget {
	return budget.Budget{Monthly: f.Decimal("monthly"), PerRun: f.Decimal("per_run")}
}

func saveBudget(v *visit) error {
	if _, err := invoke(v, budget.SetBudget, readBudget(v.posted)); err != nil {
		return v.refused(err, showSpend)
	}
	return v.done(spendURL, "done.saved")
}

func saveAgentBudget(v *visit) error {
	if _, err := invoke(v, budget.SetAgentBudget, budget.AgentBudget{ID: v.id(), Budget: readBudget(v.posted)}); err != nil {
		return v.refused(err, showAgentSpend)
	}
	return v.done(agentURL(v.id())+"/spend", "done.saved")
}

func monthName(ctx context.Context, day time.Time) string {
	return fmt.Sprintf("%s %d", text.Of(ctx, "month", strings.ToLower(day.Month().String())), day.Year())
}
