package console

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/op"
	"sluice/internal/spend"
)

type spendView struct {
	spend.Spend
	budget spend.Budget
	// path is the page's, and the form nil for those who may not set the budget.
	path     string
	form     *ui.Form
	months   []ui.Link
	oneAgent bool
}

func (v *visit) spendView(path string, period spend.Period, budget spend.Budget) (view spendView, err error) {
	view = spendView{path: path, budget: budget, oneAgent: path != spendURL}
	period.Month = v.query().Get("month")
	if view.Spend, err = invoke(v, spend.Get, period); err != nil {
		return view, err
	}
	link := func(label string, month time.Time) ui.Link {
		return ui.Link{Label: label, URL: path + "?month=" + month.Format(spend.MonthFormat)}
	}
	view.months = []ui.Link{link(text.T(v.ctx, "spend.earlier"), view.Days[0].Day.AddDate(0, -1, 0))}
	if next := view.Days[0].Day.AddDate(0, 1, 0); next.Before(time.Now()) {
		view.months = append(view.months, link(text.T(v.ctx, "spend.later"), next))
	}
	if spend.SetBudget.Allows(v.actor) {
		view.form = v.form(path, url.Values{"monthly": ui.Decimal(budget.Monthly), "per_run": ui.Decimal(budget.PerRun)})
	}
	return view, nil
}

func showSpend(v *visit) error {
	budget, err := invoke(v, spend.GetBudget, op.Nothing{})
	if err != nil {
		return err
	}
	view, err := v.spendView(spendURL, spend.Period{}, budget)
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
	budget, err := invoke(v, spend.GetAgentBudget, op.ByID{ID: a.ID})
	if err != nil {
		return err
	}
	view, err := v.spendView(agentURL(a.ID)+"/spend", spend.Period{AgentID: a.ID}, budget)
	if err != nil {
		return err
	}
	return v.agentTab(a, "/spend", spendPage(view))
}

func readBudget(f *ui.Form) spend.Budget {
	return spend.Budget{Monthly: f.Decimal("monthly"), PerRun: f.Decimal("per_run")}
}

func saveBudget(v *visit) error {
	if _, err := invoke(v, spend.SetBudget, readBudget(v.posted)); err != nil {
		return v.refused(err, showSpend)
	}
	return v.done(spendURL, "done.saved")
}

func saveAgentBudget(v *visit) error {
	if _, err := invoke(v, spend.SetAgentBudget, spend.AgentBudget{ID: v.id(), Budget: readBudget(v.posted)}); err != nil {
		return v.refused(err, showAgentSpend)
	}
	return v.done(agentURL(v.id())+"/spend", "done.saved")
}

func monthName(ctx context.Context, day time.Time) string {
	return fmt.Sprintf("%s %d", text.Of(ctx, "month", strings.ToLower(day.Month().String())), day.Year())
}
