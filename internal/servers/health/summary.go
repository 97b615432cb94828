package health

import (
	"cmp"
	"time"

	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// record is what is stored about one connection within a window.
type record struct {
	sweptAt *time.Time
	sums    []db.HealthHour
	outages []db.Outage
}

func (r *record) summarize(c connection.Connection, since, now time.Time) Health {
	h := Health{ConnectionID: c.ID, Name: c.Name, Label: c.Label, IsEnabled: c.IsEnabled, LastStatus: c.LastStatus, SweptAt: r.sweptAt}
	sums := map[int64]db.HealthHour{}
	var whole db.HealthHour
	for _, sum := range r.sums {
		sums[sum.Hour.Unix()] = sum
		whole.Answered, whole.TotalMs = whole.Answered+sum.Answered, whole.TotalMs+sum.TotalMs
	}
	for start := since; !start.After(now); start = start.Add(time.Hour) {
		sum, end := sums[start.Unix()], earlier(start.Add(time.Hour), now)
		h.Hours = append(h.Hours, Hour{
			Start: start.UTC(), Answered: sum.Answered, Failed: sum.Failed, LatencyMS: meanLatency(sum),
			DownSeconds: int64(r.downtime(start, end).Seconds()),
		})
	}
	if from := later(since, c.CreatedAt); len(r.sums)+len(r.outages) > 0 && now.After(from) {
		h.Uptime = new(1 - float64(r.downtime(from, now))/float64(now.Sub(from)))
	}
	for _, outage := range r.outages {
		if outage.EndedAt == nil {
			h.DownSince = &outage.StartedAt
			h.DownCause = new(outage.Cause)
		}
	}
	h.LatencyMS = meanLatency(whole)
	return h
}

func (r *record) downtime(from, to time.Time) (down time.Duration) {
	for _, outage := range r.outages {
		down += max(earlier(*cmp.Or(outage.EndedAt, &to), to).Sub(later(outage.StartedAt, from)), 0)
	}
	return down
}

func meanLatency(sum db.HealthHour) *int64 {
	if sum.Answered == 0 {
		return nil
	}
	return new(sum.TotalMs / int64(sum.Answered))
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
