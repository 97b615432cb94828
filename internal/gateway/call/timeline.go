package call

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// TimelineEventKind is a kind of event in the life of a call.
type TimelineEventKind string

// The happenings.
const (
	WasRequested TimelineEventKind = "requested"
	WasHeld      TimelineEventKind = "held"
	WasInDoubt   TimelineEventKind = "in_doubt"
	WasApproved  TimelineEventKind = "approved"
	WasRejected  TimelineEventKind = "rejected"
	HasEnded     TimelineEventKind = "ended"
	WasSettled   TimelineEventKind = "settled"
)

// Timeline is a call with what has happened to it.
type Timeline struct {
	Call
	Events []TimelineEvent `json:"events" doc:"Oldest first."`

	// Withheld is set if the reader sees the call only as a log does, or may not see its result.
	Withheld bool `json:"-"`
	// CallerKind and CallerID say who made the call. The reader may not be allowed to see that caller.
	CallerKind op.ActorKind `json:"-"`
	CallerID   uuid.UUID    `json:"-"`
}

// TimelineEvent is one thing that happened.
type TimelineEvent struct {
	Kind   TimelineEventKind `json:"kind" enum:"requested,held,in_doubt,approved,rejected,ended,settled" doc:"in_doubt is an earlier attempt whose outcome is unknown."`
	At     *time.Time        `json:"at,omitzero" doc:"Absent for in_doubt and settled."`
	By     i18n.Message      `json:"by,omitzero"`
	Status Status            `json:"status,omitzero" doc:"What it ended or was settled as."`
}

// GetTimeline shows no more of a call than the logs, Get and GetApproval would between them.
var GetTimeline = op.Operation[op.ByID, Timeline]{
	Name: "get_call_timeline", Route: "GET /calls/{id}/timeline", Needs: []op.Permission{op.AgentsRun, op.RunsView, op.ApprovalsDecide, op.MCPManage}, ReadOnly: true,
	Summary: "Follow a call from its request to its end. Its result and its note are there only if you can read the call itself.",
}

func (s *Service) getTimeline(ctx context.Context, r *op.Request, in op.ByID) (t Timeline, err error) {
	s.reads.flush()
	row, err := s.find(ctx, r.Actor, in.ID, "call", func(op.Actor, *db.Call) bool { return true })
	if err != nil {
		return t, err
	}
	if Get.Allows(r.Actor) && mayRead(r.Actor, &row) {
		t.Call, err = s.show(ctx, row)
		t.Reviewable = mayReview(r.Actor, &row)
		if hidesResult(r.Actor, &row) {
			t.Result, t.Withheld = nil, true
		}
	} else {
		t.Call, t.Withheld, err = s.entryFor(r.Actor, row), true, s.findInLogs(ctx, r.Actor, &row)
	}
	var votes []db.CallVote
	if err == nil && t.Reviewable {
		votes, err = s.db.Votes(ctx, []uuid.UUID{row.ID})
	}
	if err != nil {
		return Timeline{}, err
	}
	t.Events = eventsOf(&row, votes)
	t.CallerKind = row.CallerKind
	t.CallerID = row.CallerID
	return t, nil
}

// findInLogs refuses a call that no log shows to the actor. It asks what the logs ask, so that it cannot differ from them.
func (s *Service) findInLogs(ctx context.Context, actor op.Actor, row *db.Call) error {
	if List.Allows(actor) {
		filter := visibleCalls(actor)
		filter.First, filter.Before, filter.PageSize = row.ID, nextID(row.ID), 1
		if listed, err := s.db.ListCalls(ctx, filter); err != nil || len(listed) > 0 {
			return err
		}
	}
	if ListByConnection.Allows(actor) {
		if _, err := connection.Shared.Find(ctx, s.db.Queries, actor, row.ConnectionID); !fault.Is(err, fault.NotFound) {
			return err
		}
	}
	return fault.Missing("call")
}

func nextID(id uuid.UUID) uuid.UUID {
	for i := len(id) - 1; i >= 0; i-- {
		if id[i]++; id[i] != 0 {
			break
		}
	}
	return id
}

// eventsOf tells each approval by itself if it is given the votes, and otherwise only the decision.
func eventsOf(row *db.Call, votes []db.CallVote) []TimelineEvent {
	events := []TimelineEvent{{Kind: WasRequested, At: &row.CreatedAt, By: row.Caller}}
	if row.Repeats > 0 {
		// Whether its present approval came before that attempt or after it is not on record.
		events = append(events, TimelineEvent{Kind: WasInDoubt})
	} else if wasHeld(row) {
		events = append(events, TimelineEvent{Kind: WasHeld, At: &row.CreatedAt})
	}
	for _, v := range votes {
		events = append(events, TimelineEvent{Kind: WasApproved, At: &v.CreatedAt, By: i18n.Verbatim(v.Voter)})
	}
	status, decided := row.Status, row.DecidedBy != nil && row.DecidedAt != nil
	// A call in doubt keeps that status through a rejection, which is the one decision that ends a call on the spot.
	switch rejected := decided && (status == Rejected || (row.EndedAt != nil && row.EndedAt.Equal(*row.DecidedAt))); {
	case rejected:
		events = append(events, TimelineEvent{Kind: WasRejected, At: row.DecidedAt, By: i18n.Verbatim(*row.DecidedBy)})
	case decided && len(votes) == 0:
		events = append(events, TimelineEvent{Kind: WasApproved, At: row.DecidedAt, By: i18n.Verbatim(*row.DecidedBy)})
	}
	switch {
	case row.SettledBy != nil:
		events = append(events, TimelineEvent{Kind: HasEnded, At: row.EndedAt, Status: OutcomeUnknown}, TimelineEvent{Kind: WasSettled, By: i18n.Verbatim(*row.SettledBy), Status: status})
	case status.Ended() && (status != Rejected || !decided):
		events = append(events, TimelineEvent{Kind: HasEnded, At: row.EndedAt, Status: status})
	}
	return events
}
