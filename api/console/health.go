package console

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
)

const (
	healthURL   = "/mcp-servers/health"
	hoursInWeek = 7 * 24
)

func healthOfURL(h health.Health) string {
	return accountURL(connection.Shared, h.ConnectionID) + "/health"
}

func showHealth(v *visit) error {
	pager := v.pager(healthURL)
	list, err := invoke(v, health.List, pager.page())
	if err != nil {
		return err
	}
	return v.serversTab(healthURL, templ.NopComponent, healthPage(list.Items, pager.links(list.Total)))
}

func showConnectionHealth(v *visit) error {
	week, err := invoke(v, health.Get, health.Window{ID: v.id(), Hours: hoursInWeek})
	if err != nil {
		return err
	}
	outages, err := invoke(v, health.ListOutages, health.OutagesOf{ID: v.id(), Cursor: v.cursor()})
	if err != nil {
		return err
	}
	body := connectionHealthPage(week, outages.Items, v.logLinks(outages.NextCursor))
	if !connection.Get.Allows(v.actor) {
		return v.page(cmp.Or(week.Label, week.Name), templ.Join(watchedHeader(week), body))
	}
	c, err := v.connection()
	if err != nil {
		return err
	}
	return v.connectionTab(c, "/health", body)
}

// uptime rounds down, so that only a server without any outage has 100%.
func uptime(ctx context.Context, h health.Health) string {
	if h.Uptime == nil {
		return "–"
	}
	return text.T(ctx, "format.percent", "Number", text.Number(ctx, math.Floor(*h.Uptime*10_000)/100))
}

func latency(ctx context.Context, milliseconds *int64) string {
	if milliseconds == nil {
		return "–"
	}
	return text.T(ctx, "health.milliseconds", "Number", *milliseconds)
}

func span(ctx context.Context, d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return text.T(ctx, "span.seconds", "Number", int(d.Seconds()))
	case d < 2*time.Hour:
		return text.T(ctx, "span.minutes", "Number", int(d.Minutes()))
	}
	return text.T(ctx, "span.hours", "Number", int(d.Hours()), "Minutes", int(d.Minutes())%60)
}
