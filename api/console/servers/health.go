package servers

import (
	"cmp"
	"context"
	"math"

	"github.com/a-h/templ"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
)

const (
	hoursInWeek = 7 * 24
)

func showHealth(r *page.Request) error {
	pager := r.Pager(paths.Health)
	list, err := page.Invoke(r, health.List, pager.Page())
	if err != nil {
		return err
	}
	return showListTab(r, paths.Health, templ.NopComponent, healthPage(list.Items, pager.Links(list.Total)))
}

func showConnectionHealth(r *page.Request) error {
	week, err := page.Invoke(r, health.Get, health.Window{ID: r.ID(), Hours: hoursInWeek})
	if err != nil {
		return err
	}
	outages, err := page.Invoke(r, health.ListOutages, health.OutagesOf{ID: r.ID(), Cursor: r.Cursor()})
	if err != nil {
		return err
	}
	body := connectionHealthPage(week, outages.Items, r.LogLinks(outages.NextCursor))
	if !connection.Get.Allows(r.Actor) {
		return r.Show(cmp.Or(week.Label, week.Name), templ.Join(healthOnlyHeader(week), body))
	}
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	return showConnectionTab(r, c, "/health", body)
}

// uptime rounds down, so that only a server without any outage shows 100%.
func uptime(ctx context.Context, h health.Health) string {
	if h.Uptime == nil {
		return "–"
	}
	return text.T(ctx, "format.percent", "Number", text.Number(ctx, math.Floor(*h.Uptime*10_000)/100))
}
