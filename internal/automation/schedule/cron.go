package schedule

import (
	"regexp"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"sluice/internal/core/fault"
)

func parseCron(expression string) (*cron.SpecSchedule, error) {
	if strings.Contains(expression, "=") {
		return nil, fault.Invalid("cron_expression", "schedule.zone_in_expression")
	}
	fields := strings.Fields(expression)
	if len(fields) == 5 {
		fields[4] = sundayAsZero(fields[4])
	}
	parsed, err := cron.ParseStandard(strings.Join(fields, " "))
	// The parser also takes "@every 1s", which is an interval.
	spec, isCron := parsed.(*cron.SpecSchedule)
	if err != nil || !isCron {
		return nil, fault.Invalid("cron_expression", "schedule.cron_malformed")
	}
	leapYear := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	if spec.Next(leapYear).IsZero() {
		return nil, fault.Invalid("cron_expression", "schedule.no_such_date")
	}
	return spec, nil
}

var leadingSeven = regexp.MustCompile(`^7\b`)

// sundayAsZero respells the days of the week. Most crons take 7 for Sunday too, but the parser takes only 0.
func sundayAsZero(field string) string {
	days := strings.Split(field, ",")
	for i, day := range days {
		from, endsOnSunday := strings.CutSuffix(day, "-7")
		switch {
		case endsOnSunday && from == "7":
			days[i] = "0"
		case endsOnSunday:
			days[i] = from + "-6,0"
		default:
			days[i] = leadingSeven.ReplaceAllString(day, "0")
		}
	}
	return strings.Join(days, ",")
}
