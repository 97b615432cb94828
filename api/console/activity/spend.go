package activity

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"sluice/api/console/page"
	"sluice/api/console/paths"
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

func LoadSpend(r *page.Request, path string, period budget.Period, limits budget.Budget) (view spendView, err error) {
	view = spendView{path: path, budget: limits, oneAgent: path != paths.Spend}
	period.Month = r.Query().Get("month")
	if view.Spend, err = page.Invoke(r, budget.Get, period); err != nil {
		return view, err
	}
	link := func(label string, month time.Time) ui.Link {
		return ui.Link{Label: label, URL: path + "?month=" + month.Format(budget.MonthFormat)}
	}
	view.months = []ui.Link{link(text.T(r.Ctx, "spend.earlier"), view.Days[0].Day.AddDate(0, -1, 0))}
	if next := view.Days[0].Day.AddDate(0, 1, 0); next.Before(time.Now()) {
		view.months = append(view.months, link(text.T(r.Ctx, "spend.later"), next))
	}
	if budget.SetBudget.Allows(r.Actor) {
		view.form = r.Form(path, url.Values{"monthly": ui.Decimal(limits.Monthly), "per_run": ui.Decimal(limits.PerRun)})
	}
	return view, nil
}

func showSpend(r *page.Request) error {
	limits, err := page.Invoke(r, budget.GetBudget, op.Nothing{})
	if err != nil {
		return err
	}
	view, err := LoadSpend(r, paths.Spend, budget.Period{}, limits)
	if err != nil {
		return err
	}
	return showTab(r, paths.Spend, SpendPage(view))
}

func ReadBudget(f *ui.Form) budget.Budget {
	return budget.Budget{Monthly: f.Decimal("monthly"), PerRun: f.Decimal("per_run")}
}

func saveBudget(r *page.Request) error {
	if _, err := page.Invoke(r, budget.SetBudget, ReadBudget(r.Posted)); err != nil {
		return r.Refused(err, showSpend)
	}
	return r.Done(paths.Spend, "done.saved")
}

func monthName(ctx context.Context, day time.Time) string {
	return fmt.Sprintf("%s %d", text.Of(ctx, "month", strings.ToLower(day.Month().String())), day.Year())
}
