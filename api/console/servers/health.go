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

func showHealth(v *page.Request) error {
	pager := v.Pager(paths.Health)
	list, err := page.Invoke(v, health.List, pager.Page())
	if err != nil {
		return err
	}
	return showListTab(v, paths.Health, templ.NopComponent, healthPage(list.Items, pager.Links(list.Total)))
}

func showConnectionHealth(v *page.Request) error {
	week, err := page.Invoke(v, health.Get, health.Window{ID: v.ID(), Hours: hoursInWeek})
	if err != nil {
		return err
	}
	outages, err := page.Invoke(v, health.ListOutages, health.OutagesOf{ID: v.ID(), Cursor: v.Cursor()})
	if err != nil {
		return err
	}
	body := connectionHealthPage(week, outages.Items, v.LogLinks(outages.NextCursor))
	if !connection.Get.Allows(v.Actor) {
		return v.Show(cmp.Or(week.Label, week.Name), templ.Join(watchedHeader(week), body))
	}
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	return showConnectionTab(v, c, "/health", body)
}

// uptime rounds down, so that only a server without any outage has 100%.
func uptime(ctx context.Context, h health.Health) string {
	if h.Uptime == nil {
		return "–"
	}
	return text.T(ctx, "format.percent", "Number", text.Number(ctx, math.Floor(*h.Uptime*10_000)/100))
}
