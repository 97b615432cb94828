// Package schedule says when recurring work is due. Routines and pipelines each store a timetable in their own rows. This
// package checks it, finds its next firing and notices a firing that did not happen.
//
// Temporal does the firing: the activities give each [Owner]'s active row a Temporal Schedule that matches its timetable.
package schedule

import (
	"cmp"
	"math/bits"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"sluice/internal/core/fault"
)

const (
	shortestInterval = time.Minute
	longestInterval  = 366 * 24 * time.Hour
)

// Input is a timetable as people write it. A feature declares the same fields with its own JSON names, and converts.
type Input struct {
	CronExpression string
	Timezone       string
	Interval       string
}

// Timetable is a checked schedule: a cron expression in a zone, or else an interval.
type Timetable struct {
	Cron string
	Zone string
	// Every is a whole number of seconds, and counts from Since. It is zero if there is a cron expression.
	Every time.Duration
	Since time.Time
}

// Parse checks a whole timetable. An interval counts from since.
func Parse(in Input, since time.Time) (Timetable, error) { return Timetable{}.Update(in, since) }

// Update changes what the input gives, and keeps the rest. An interval counts from now, unless it is the same as before.
// A refusal names the field cron_expression, interval or timezone.
func (t Timetable) Update(in Input, now time.Time) (Timetable, error) {
	expression := strings.Join(strings.Fields(in.CronExpression), " ")
	interval := strings.ToLower(strings.ReplaceAll(in.Interval, " ", ""))
	hasBoth := expression != "" && interval != ""
	hasNeither := expression == "" && interval == "" && t.Cron == "" && t.Every == 0
	if hasBoth || hasNeither {
		return Timetable{}, fault.Invalid("cron_expression", "schedule.cron_or_interval")
	}
	if expression != "" {
		if _, err := parseCron(expression); err != nil {
			return Timetable{}, err
		}
		t.Cron = expression
		t.Every = 0
	}
	if interval != "" {
		every, err := parseInterval(interval)
		if err != nil {
			return Timetable{}, err
		}
		if every != t.Every {
			t = Timetable{Zone: t.Zone, Every: every, Since: now.Truncate(time.Second)}
		}
	}
	t.Zone = cmp.Or(strings.TrimSpace(in.Timezone), t.Zone, "UTC")
	if _, err := LoadZone(t.Zone); err != nil {
		return Timetable{}, err
	}
	return t, nil
}

func parseInterval(text string) (time.Duration, error) {
	every, err := time.ParseDuration(text)
	if err != nil || every < shortestInterval || every > longestInterval {
		return 0, fault.Invalid("interval", "schedule.interval_malformed")
	}
	return every.Truncate(time.Second), nil
}

// Input is the timetable as people are shown it. Parsing that gives the same timetable.
func (t Timetable) Input() Input {
	if t.Cron != "" {
		return Input{CronExpression: t.Cron, Timezone: t.Zone}
	}
	// Go writes an hour as 1h0m0s.
	interval := strings.Replace(t.Every.String(), "m0s", "m", 1)
	interval = strings.Replace(interval, "h0m", "h", 1)
	return Input{Interval: interval, Timezone: t.Zone}
}

// CronSpec is the parsed cron expression, in its zone. It is nil for an interval.
func (t Timetable) CronSpec() *cron.SpecSchedule {
	if t.Cron == "" {
		return nil
	}
	// Update has checked both.
	spec, _ := parseCron(t.Cron)
	spec.Location, _ = time.LoadLocation(t.Zone)
	return spec
}

// Next is the first firing after a moment.
func (t Timetable) Next(after time.Time) time.Time {
	if spec := t.CronSpec(); spec != nil {
		return spec.Next(after.In(spec.Location)).UTC()
	}
	firings := after.Sub(t.Since)/t.Every + 1
	return t.Since.Add(firings * t.Every)
}

// AtMostHourly reports whether the timetable never fires twice in one hour.
func (t Timetable) AtMostHourly() bool {
	spec := t.CronSpec()
	if spec == nil {
		return t.Every >= time.Hour
	}
	// The parser keeps a flag above the bits of the minutes.
	const everyMinute = 1<<60 - 1
	return bits.OnesCount64(spec.Minute&everyMinute) <= 1
}
