package health

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// summarizeAll returns the health of connections over the last hours, in the order of ids. It leaves out the
// connections that the actor may not see.
func (s *Service) summarizeAll(ctx context.Context, actor op.Actor, hours int, ids ...uuid.UUID) ([]Health, error) {
	now := time.Now()
	since := now.Truncate(time.Hour).Add(-time.Duration(hours-1) * time.Hour)
	visible, err := s.connections.Visible(ctx, actor, ids)
	if err != nil {
		return nil, err
	}
	histories, err := s.readHistories(ctx, ids, since)
	if err != nil {
		return nil, err
	}
	var summaries []Health
	for _, id := range ids {
		if c, ok := visible[id]; ok {
			summaries = append(summaries, histories[id].summarize(c, since, now))
		}
	}
	return summaries, nil
}

// history is what is stored about one connection within a window of time.
type history struct {
	sweptAt *time.Time
	// hours has a row only for each hour in which the connection was probed.
	hours   []db.HealthHour
	outages []db.Outage
}

// readHistories returns a history for every id, even if nothing is stored about it.
func (s *Service) readHistories(ctx context.Context, ids []uuid.UUID, since time.Time) (map[uuid.UUID]*history, error) {
	states, err := s.db.HealthOf(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("read the times of the last sweep: %w", err)
	}
	hours, err := s.db.HealthHours(ctx, ids, since)
	if err != nil {
		return nil, fmt.Errorf("read the hourly counts of probes: %w", err)
	}
	outages, err := s.db.OutagesSince(ctx, ids, since)
	if err != nil {
		return nil, fmt.Errorf("read the outages: %w", err)
	}

	histories := map[uuid.UUID]*history{}
	for _, id := range ids {
		histories[id] = &history{}
	}
	for _, state := range states {
		histories[state.ConnectionID].sweptAt = state.SweptAt
	}
	for _, hour := range hours {
		h := histories[hour.ConnectionID]
		h.hours = append(h.hours, hour)
	}
	for _, outage := range outages {
		h := histories[outage.ConnectionID]
		h.outages = append(h.outages, outage)
	}
	return histories, nil
}

func (h *history) summarize(c connection.Connection, since, now time.Time) Health {
	summary := Health{
		ConnectionID: c.ID,
		Name:         c.Name,
		Label:        c.Label,
		IsEnabled:    c.IsEnabled,
		LastStatus:   c.LastStatus,
		SweptAt:      h.sweptAt,
		Uptime:       h.uptime(later(since, c.CreatedAt), now),
		LatencyMS:    meanLatency(h.hours...),
		Hours:        h.hourByHour(since, now),
	}
	for _, outage := range h.outages {
		if outage.EndedAt == nil {
			summary.DownSince = &outage.StartedAt
			summary.DownCause = new(outage.Cause)
		}
	}
	return summary
}

// hourByHour returns every hour from since to now, including the hours with no probe.
func (h *history) hourByHour(since, now time.Time) []Hour {
	countsByStart := map[int64]db.HealthHour{}
	for _, counts := range h.hours {
		countsByStart[counts.Hour.Unix()] = counts
	}
	var hours []Hour
	for start := since; !start.After(now); start = start.Add(time.Hour) {
		counts := countsByStart[start.Unix()]
		end := earlier(start.Add(time.Hour), now)
		hours = append(hours, Hour{
			Start:       start.UTC(),
			Answered:    counts.Answered,
			Failed:      counts.Failed,
			LatencyMS:   meanLatency(counts),
			DownSeconds: int64(h.downtime(start, end).Seconds()),
		})
	}
	return hours
}

// uptime is the share of a period that had no outage. It is nil if nothing is known about the period.
func (h *history) uptime(from, to time.Time) *float64 {
	nothingRecorded := len(h.hours) == 0 && len(h.outages) == 0
	if nothingRecorded || !to.After(from) {
		return nil
	}
	return new(1 - float64(h.downtime(from, to))/float64(to.Sub(from)))
}

// downtime is how much of a period the outages cover.
func (h *history) downtime(from, to time.Time) time.Duration {
	var total time.Duration
	for _, outage := range h.outages {
		start := later(outage.StartedAt, from)
		end := to
		if outage.EndedAt != nil {
			end = earlier(*outage.EndedAt, to)
		}
		total += max(end.Sub(start), 0)
	}
	return total
}

// meanLatency is the mean time of the answered probes, in milliseconds. It is nil if no probe was answered.
func meanLatency(hours ...db.HealthHour) *int64 {
	var answered, totalMS int64
	for _, hour := range hours {
		answered += int64(hour.Answered)
		totalMS += hour.TotalMs
	}
	if answered == 0 {
		return nil
	}
	return new(totalMS / answered)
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
