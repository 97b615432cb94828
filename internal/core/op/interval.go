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

// Moments are its ends. One that is open is nil.
func (i Interval) Moments() (since, until *time.Time, _ error) {
	var problems fault.Fields
	since, until = readMoment("since", i.Since, 0, &problems), readMoment("until", i.Until, 24*time.Hour, &problems)
	if since != nil && until != nil && !since.Before(*until) {
		problems.Add("until", "op.end_before_start")
	}
	return since, until, problems.Err()
}

// IDs is the range of ids that is left of it at a cursor. An id begins with its time, so no index on the time is needed.
func (i Interval) IDs(c Cursor) (first, before uuid.UUID, _ error) {
	since, until, err := i.Moments()
	if since != nil {
		first = store.FirstID(*since)
	}
	if before = c.Before(); until != nil {
		if end := store.FirstID(*until); slices.Compare(end[:], before[:]) < 0 {
			before = end
		}
	}
	return first, before, err
}

// readMoment reads a time, or a date, which stands for the moment that lies intoDay after its midnight.
func readMoment(field, typed string, intoDay time.Duration, problems *fault.Fields) *time.Time {
	if typed = TrimPasted(typed); typed == "" {
		return nil
	}
	if day, err := time.Parse(time.DateOnly, typed); err == nil {
		return new(day.Add(intoDay))
	}
	// The plus of a zone arrives as a space, unless the query escaped it.
	moment, err := time.Parse(time.RFC3339, strings.Replace(typed, " ", "+", 1))
	if err != nil {
		problems.Add(field, "op.date_malformed")
		return nil
	}
	return &moment
}
