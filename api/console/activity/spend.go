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

// LoadSpend reads the month that the query asks for, on behalf of the page at path.
func LoadSpend(r *page.Request, path string, period budget.Period, limits budget.Budget) (SpendView, error) {
	period.Month = r.Query().Get("month")
	spend, err := page.Invoke(r, budget.Get, period)
	if err != nil {
		return SpendView{}, err
	}
	view := SpendView{Spend: spend, budget: limits, path: path, oneAgent: path != paths.Spend}

	link := func(label string, month time.Time) ui.Link {
		return ui.Link{Label: label, URL: path + "?month=" + month.Format(budget.MonthFormat)}
	}
	firstDay := spend.Days[0].Day
	view.months = []ui.Link{link(text.T(r.Ctx, "spend.earlier"), firstDay.AddDate(0, -1, 0))}
	if next := firstDay.AddDate(0, 1, 0); next.Before(time.Now()) {
		view.months = append(view.months, link(text.T(r.Ctx, "spend.later"), next))
	}
	if budget.SetBudget.Allows(r.Actor) {
		initial := url.Values{"monthly": ui.Decimal(limits.Monthly), "per_run": ui.Decimal(limits.PerRun)}
		view.form = r.Form(path, initial)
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

// ReadBudget reads the form of SpendPage.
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
