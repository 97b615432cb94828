package identity

import (
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

// AuditFilter chooses the events that match all of its fields.
type AuditFilter struct {
	Action  string `json:"action,omitzero" query:"action" maxLength:"200" doc:"An operation's id, such as publish_agent."`
	Actor   string `json:"actor,omitzero" query:"actor" maxLength:"200" doc:"An actor's id, or part of their name in any case."`
	Outcome string `json:"outcome,omitzero" query:"outcome" enum:"done,refused"`
	Target  string `json:"target,omitzero" query:"target" maxLength:"200" doc:"The id of what was acted on."`
	Text    string `json:"q,omitzero" query:"q" maxLength:"200" doc:"Part of the action, actor, address, target or detail, in any case."`
	Since   string `json:"since,omitzero" query:"since" maxLength:"50" doc:"From this RFC 3339 time on, or from the start of this date in UTC."`
	Until   string `json:"until,omitzero" query:"until" maxLength:"50" doc:"Before this RFC 3339 time, or up to the end of this date in UTC."`
}

// search is the filter as a query, which still lacks its page.
func (f AuditFilter) search(organization uuid.UUID) (store.SearchAuditEventsParams, error) {
	var problems fault.Fields
	search := store.SearchAuditEventsParams{
		OrganizationID: organization, Outcome: f.Outcome, Actor: op.TrimPasted(f.Actor), Words: op.TrimPasted(f.Text),
		Action: strings.ToLower(op.TrimPasted(f.Action)), Target: strings.ToLower(op.TrimPasted(f.Target)),
		Since: readMoment("since", f.Since, 0, &problems), Until: readMoment("until", f.Until, 24*time.Hour, &problems),
	}
	if search.Since != nil && search.Until != nil && !search.Since.Before(*search.Until) {
		problems.Add("until", "The end must come after the start.")
	}
	return search, problems.Err()
}

// readMoment reads a time, or a date, which stands for the moment that lies intoDay after its midnight.
func readMoment(field, typed string, intoDay time.Duration, problems *fault.Fields) *time.Time {
	if typed = op.TrimPasted(typed); typed == "" {
		return nil
	}
	if day, err := time.Parse(time.DateOnly, typed); err == nil {
		return new(day.Add(intoDay))
	}
	// The plus of a zone arrives as a space, unless the query escaped it.
	moment, err := time.Parse(time.RFC3339, strings.Replace(typed, " ", "+", 1))
	if err != nil {
		problems.Add(field, "Give a date like 2026-01-31, or a time with its zone like 2026-01-31T09:00:00Z.")
		return nil
	}
	return &moment
}
