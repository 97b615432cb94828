package op

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/store"
)

// Interval chooses the entries of a log by their time.
type Interval struct {
	Since string `json:"since,omitzero" query:"since" maxLength:"50" doc:"From this RFC 3339 time on, or from the start of this date in UTC."`
	Until string `json:"until,omitzero" query:"until" maxLength:"50" doc:"Before this RFC 3339 time, or up to the end of this date in UTC."`
}

// Moments parses the two ends of the interval. An end that was left open is nil.
func (i Interval) Moments() (since, until *time.Time, err error) {
	var problems fault.Fields
	since = readMoment("since", i.Since, 0, &problems)
	until = readMoment("until", i.Until, 24*time.Hour, &problems)
	if since != nil && until != nil && !since.Before(*until) {
		problems.Add("until", "op.end_before_start")
	}
	return since, until, problems.Err()
}

// IDs returns the range of ids that lie in the interval and are older than the cursor. An id begins with its time, so a
// log needs no index on the time.
func (i Interval) IDs(cursor Cursor) (first, before uuid.UUID, err error) {
	since, until, err := i.Moments()
	if err != nil {
		return uuid.Nil, uuid.Nil, err
	}
	if since != nil {
		first = store.FirstID(*since)
	}
	before = cursor.Before()
	if until != nil {
		end := store.FirstID(*until)
		if slices.Compare(end[:], before[:]) < 0 {
			before = end
		}
	}
	return first, before, nil
}

// readMoment parses a time or a date. A date stands for its midnight in UTC plus intoDay.
func readMoment(field, typed string, intoDay time.Duration, problems *fault.Fields) *time.Time {
	typed = TrimPasted(typed)
	if typed == "" {
		return nil
	}
	if day, err := time.Parse(time.DateOnly, typed); err == nil {
		return new(day.Add(intoDay))
	}
	// The plus sign of a time zone arrives as a space, unless the query escaped it.
	moment, err := time.Parse(time.RFC3339, strings.Replace(typed, " ", "+", 1))
	if err != nil {
		problems.Add(field, "op.date_malformed")
		return nil
	}
	return &moment
}
