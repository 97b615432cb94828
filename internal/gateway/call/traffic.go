package call

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

const (
	day = 24 * time.Hour
	// maxUnsummed bounds what one request reads of the log itself. Past it, the figures wait for the next sums.
	maxUnsummed = 10_000
)

// Lookback is how far back Traffic goes.
type Lookback string

// The lookbacks.
const (
	PastDay   Lookback = "24h"
	PastWeek  Lookback = "7d"
	PastMonth Lookback = "30d"
)

var lookbacks = map[Lookback]struct {
	step  time.Duration
	steps int
}{PastDay: {time.Hour, 24}, PastWeek: {6 * time.Hour, 28}, PastMonth: {day, 30}}

// TrafficQuery is the input of GetTraffic.
type TrafficQuery struct {
	Period Lookback `json:"period,omitzero" query:"period" enum:"24h,7d,30d" default:"24h" doc:"In steps of an hour, six hours or a day, in UTC."`
}

// Traffic sums up the calls that began in a period.
type Traffic struct {
	CallFigures
	Steps []TrafficStep `json:"steps" doc:"Oldest first. The last is still running."`
}

// TrafficStep is one part of the period.
type TrafficStep struct {
	Start time.Time `json:"start"`
	CallFigures
}

// CallFigures are those of some calls.
type CallFigures struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	Calls        int64  `json:"calls"`
	Succeeded    int64  `json:"succeeded"`
	Failed       int64  `json:"failed" doc:"Those of unknown outcome too."`
	Decided      int64  `json:"decided" doc:"Those that were held, and then approved or rejected."`
	MedianWaitMS *int64 `json:"median_wait_ms" doc:"From the request to the decision, to within a fifth or a second."`
}

// GetTraffic reads the sums.
var GetTraffic = op.Operation[TrafficQuery, Traffic]{
	Name: "get_call_traffic", Route: "GET /calls/traffic", Needs: List.Needs, ReadOnly: true,
	Summary: "Sum up the calls that you can list, and their waits for a decision, over time.",
}

func (s *Service) getTraffic(ctx context.Context, r *op.Request, in TrafficQuery) (Traffic, error) {
	s.reads.flush()
	back, seen := lookbacks[cmp.Or(in.Period, PastDay)], visibleCalls(r.Actor)
	since := time.Now().UTC().Truncate(back.step).Add(-time.Duration(back.steps-1) * back.step)
	sums, err := s.db.CallSums(ctx, db.CallSumsParams{
		OrganizationID: seen.OrganizationID, UserID: seen.UserID, Personal: seen.Personal, Everyones: seen.Everyones,
		Principals: seen.Principals, Among: seen.Among, Since: since, MostUnsummed: maxUnsummed,
	})
	parts := make([][]db.CallSumsRow, back.steps)
	for _, sum := range sums {
		// Another process's clock may be in the next step already.
		step := min(int(sum.Hour.Sub(since)/back.step), back.steps-1)
		parts[step] = append(parts[step], sum)
	}
	traffic := Traffic{CallFigures: figuresOf(sums)}
	for i, part := range parts {
		traffic.Steps = append(traffic.Steps, TrafficStep{since.Add(time.Duration(i) * back.step), figuresOf(part)})
	}
	return traffic, err
}

func figuresOf(sums []db.CallSumsRow) (f CallFigures) {
	decided, waited := map[int32]int64{}, map[int32]int64{}
	for _, sum := range sums {
		f.Calls += sum.Calls
		if status := sum.Status; status == Succeeded {
			f.Succeeded += sum.Calls
		} else if status == Failed || status == OutcomeUnknown {
			f.Failed += sum.Calls
		}
		if sum.WaitClass > 0 {
			f.Decided += sum.Calls
			decided[sum.WaitClass] += sum.Calls
			waited[sum.WaitClass] += sum.WaitedMs
		}
	}
	// The mean of the class that holds the middle call stands for that call.
	var passed int64
	for _, class := range slices.Sorted(maps.Keys(decided)) {
		if passed += decided[class]; 2*passed >= f.Decided {
			f.MedianWaitMS = new(waited[class] / decided[class])
			break
		}
	}
	return f
}
