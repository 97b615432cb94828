package routine

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/robfig/cron/v3"

	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const shortestInterval, longestInterval = time.Minute, 366 * 24 * time.Hour

// Timetable says when a routine runs: by a cron expression in a zone, or else at an interval.
type Timetable struct {
	Cron *cron.SpecSchedule
	// Every counts from Since.
	Every time.Duration
	Since time.Time
}

func timetableOf(row *db.Routine) Timetable {
	if row.Cron == "" {
		return Timetable{Every: time.Duration(row.EverySeconds) * time.Second, Since: row.AnchoredAt}
	}
	// Both were read when they were stored.
	spec, _ := parseCron(row.Cron)
	spec.Location, _ = time.LoadLocation(row.Zone)
	return Timetable{Cron: spec}
}

// Next is the first firing after a moment.
func (t Timetable) Next(after time.Time) time.Time {
	if t.Cron != nil {
		return t.Cron.Next(after.In(t.Cron.Location)).UTC()
	}
	return t.Since.Add((after.Sub(t.Since)/t.Every + 1) * t.Every)
}

var fromSunday = regexp.MustCompile(`^7\b`)

// sundayAsZero respells days of the week. Most crons take 7 for Sunday too, and the parser only 0.
func sundayAsZero(field string) string {
	days := strings.Split(field, ",")
	for i, day := range days {
		if from, toSunday := strings.CutSuffix(day, "-7"); toSunday && from == "7" {
			days[i] = "0"
		} else if toSunday {
			days[i] = from + "-6,0"
		} else {
			days[i] = fromSunday.ReplaceAllString(day, "0")
		}
	}
	return strings.Join(days, ",")
}

func parseCron(expression string) (*cron.SpecSchedule, error) {
	fields := strings.Fields(expression)
	if strings.Contains(expression, "=") {
		return nil, fault.Invalid("cron_expression", "Give the zone as timezone, not in the expression.")
	} else if len(fields) == 5 {
		fields[4] = sundayAsZero(fields[4])
	}
	schedule, err := cron.ParseStandard(strings.Join(fields, " "))
	spec, isCron := schedule.(*cron.SpecSchedule)
	switch {
	case err != nil || !isCron:
		return nil, fault.Invalid("cron_expression", "Give five fields, for minute, hour, day of the month, month and day of the week, like 0 9 * * 1-5.")
	case spec.Next(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)).IsZero():
		return nil, fault.Invalid("cron_expression", "No day has this date.")
	}
	return spec, nil
}

// When is a timetable as people give it.
type When struct {
	CronExpression string `json:"cron_expression,omitzero" maxLength:"200" doc:"Five fields, like 0 9 * * 1-5. Give this or an interval."`
	Timezone       string `json:"timezone,omitzero" maxLength:"100" doc:"Like Europe/Warsaw. Each run is told the date and time there, and a cron expression is read in it. By default UTC for a cron expression, and your own zone for an interval."`
	Interval       string `json:"interval,omitzero" maxLength:"30" doc:"Like 30m or 24h, counted from when it is set. At least 1m."`
}

func whenOf(row *db.Routine) When {
	if row.Cron != "" {
		return When{CronExpression: row.Cron, Timezone: row.Zone}
	}
	every := (time.Duration(row.EverySeconds) * time.Second).String()
	return When{Interval: strings.Replace(strings.Replace(every, "m0s", "m", 1), "h0m", "h", 1), Timezone: row.Zone}
}

// apply changes what is given, and keeps the rest.
func (w When) apply(row *db.Routine) error {
	expression, interval := strings.Join(strings.Fields(w.CronExpression), " "), strings.ToLower(strings.ReplaceAll(w.Interval, " ", ""))
	switch {
	case expression != "" && interval != "", expression == "" && interval == "" && row.Cron == "" && row.EverySeconds == 0:
		return fault.Invalid("cron_expression", "Give either a cron expression or an interval.")
	case expression != "":
		if _, err := parseCron(expression); err != nil {
			return err
		}
		row.Cron, row.EverySeconds = expression, 0
	case interval != "":
		every, err := time.ParseDuration(interval)
		if err != nil || every < shortestInterval || every > longestInterval {
			return fault.Invalid("interval", "Give minutes or hours with their unit, like 30m or 24h, from 1m up to a year.")
		}
		if seconds := int32(every.Seconds()); seconds != row.EverySeconds {
			row.Cron, row.EverySeconds, row.AnchoredAt = "", seconds, time.Now().Truncate(time.Second)
		}
	}
	row.Zone = cmp.Or(strings.TrimSpace(w.Timezone), row.Zone, "UTC")
	_, err := run.LoadZone(row.Zone)
	return err
}

// Timetable is what a routine's Temporal Schedule must say. It is nil if there must be none.
func (s *Service) Timetable(ctx context.Context, id uuid.UUID) (*Timetable, error) {
	row, err := s.DB.Routine(ctx, id)
	switch {
	case store.NoRows(err):
		return nil, nil
	case err != nil || row.Status != Active:
		return nil, err
	}
	return new(timetableOf(&row)), nil
}

// Read checks a timetable for something other than a routine, and returns it as it is shown. An interval counts from since.
func (w When) Read(since time.Time) (When, Timetable, error) {
	var row db.Routine
	if err := w.apply(&row); err != nil {
		return w, Timetable{}, err
	}
	row.AnchoredAt = since.Truncate(time.Second)
	shown := whenOf(&row)
	if shown.Interval != "" {
		// Only a routine has a use for a zone beside an interval.
		shown.Timezone = ""
	}
	return shown, timetableOf(&row), nil
}
