package audit

import (
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Filter chooses the events that match all of its fields.
type Filter struct {
	Action  string          `json:"action,omitzero" query:"action" maxLength:"200" doc:"An operation's id, such as publish_agent."`
	Actor   string          `json:"actor,omitzero" query:"actor" maxLength:"200" doc:"An actor's id, or part of their name in any case."`
	Outcome db.AuditOutcome `json:"outcome,omitzero" query:"outcome" enum:"done,refused"`
	Target  string          `json:"target,omitzero" query:"target" maxLength:"200" doc:"The id of what was acted on."`
	Text    string          `json:"q,omitzero" query:"q" maxLength:"200" doc:"Part of the action, actor, address, target or detail, in any case."`
	op.Interval
}

// searchParams converts the filter to the search query's parameters. The caller sets Before and PageSize.
func (f Filter) searchParams(organization uuid.UUID) (db.SearchAuditEventsParams, error) {
	since, until, err := f.Moments()
	if err != nil {
		return db.SearchAuditEventsParams{}, err
	}
	return db.SearchAuditEventsParams{
		OrganizationID: organization,
		Outcome:        f.Outcome,
		Actor:          op.TrimPasted(f.Actor),
		Words:          op.TrimPasted(f.Text),
		Action:         strings.ToLower(op.TrimPasted(f.Action)),
		Target:         strings.ToLower(op.TrimPasted(f.Target)),
		Since:          since,
		Until:          until,
	}, nil
}
