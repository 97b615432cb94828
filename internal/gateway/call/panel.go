package call

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

func panelsOf(row *db.Call) policy.Panels {
	var panels policy.Panels
	if row.Panels == nil {
		return policy.Panels{{}}
	} else if rawjson.Unmarshal(row.Panels, &panels) != nil {
		// It names nobody who exists, so the call can only expire.
		return policy.Panels{{MemberIDs: []uuid.UUID{uuid.Nil}}}
	}
	return panels
}

// encodePanels is nil for those that say nothing.
func encodePanels(panels policy.Panels) []byte {
	if panels.IsDefault() {
		return nil
	}
	encoded, _ := rawjson.Marshal(panels) // Any of these can be encoded.
	return encoded
}

func caseOf(row *db.Call) policy.Case {
	return policy.Case{Requester: row.UserID, Personal: row.Personal}
}

// mayDecide has its twin in the queries of the inbox.
func mayDecide(actor op.Actor, row *db.Call) bool {
	return actor.Can(op.ApprovalsDecide) && actor.Reaches(row.AgentID) && panelsOf(row).Admits(actor, caseOf(row))
}

// assignApprovers stores who decides a durable call, and refuses a held one that too few people could approve.
func assignApprovers(ctx context.Context, tx *store.Tx, row *db.Call, route *agent.Route) error {
	panels := route.Panels()
	// What went unasked through someone's own account stays theirs.
	if (panels.IsDefault() && row.Panels == nil) || (row.Personal && !wasHeld(row)) {
		return nil
	}
	seats := db.SeatCallParams{ID: row.ID, Panels: encodePanels(panels)}
	for _, panel := range panels {
		seats.ByRole = seats.ByRole || panel.Named() == nil
		seats.OwnByRole = seats.OwnByRole || (panel.Named() == nil && !panel.NotRequester)
		if seats.Named = append(seats.Named, panel.Named()...); !panel.NotRequester {
			seats.OwnNamed = append(seats.OwnNamed, panel.Named()...)
		}
	}
	if wasHeld(row) || seats.Named != nil {
		people, err := identity.Approvers(ctx, tx.Queries, row.OrganizationID, panels, caseOf(row))
		if err != nil {
			return err
		} else if wasHeld(row) && panels.Missing(people, caseOf(row)) > 0 {
			return errTooFewApprovers
		}
		if seats.Named != nil {
			seats.SeenBy = op.Map(people, func(person op.Actor) string { return person.Email })
		}
	}
	seated, err := tx.SeatCall(ctx, seats)
	*row = seated
	return err
}

// recordVote counts an approval of a held call that is locked, and reports how many rows it changed. The one that completes
// the quorum decides the call.
func (s *Service) recordVote(ctx context.Context, tx *store.Tx, voter op.Actor, row *db.Call, in Decision) (int64, error) {
	if in.AllowMinutes > row.AllowMinutes {
		return 0, fault.Invalid("allow_minutes", "call.allowance_too_long", "Minutes", row.AllowMinutes)
	}
	if first, err := tx.CreateVote(ctx, db.CreateVoteParams{CallID: row.ID, UserID: voter.UserID, Voter: voter.Label.String(), AllowMinutes: in.AllowMinutes}); first == 0 {
		return 0, cmp.Or[error](err, fault.New(fault.Conflict, "call.approved_already"))
	}
	cast, err := readBallots(ctx, tx.Queries, row.OrganizationID, row.ID)
	votes, missing := cast.tally(row)
	if err != nil || missing > 0 {
		return 1, err
	}
	// So that no one approver sets the quorum aside, an allowance lasts as long as the shortest that any of them gave.
	if minutes := slices.Min(op.Map(votes, func(v db.CallVote) int32 { return v.AllowMinutes })); minutes > 0 {
		if err := tx.CreateAllowance(ctx, row.ID, row.CallerID, time.Duration(minutes)*time.Minute); err != nil {
			return 0, err
		}
	}
	voters := op.Map(votes, func(v db.CallVote) string { return v.Voter })
	return tx.DecideCall(ctx, db.DecideCallParams{
		ID: row.ID, Status: Running, DecidedBy: strings.Join(voters, ", "), SealedNote: s.sealNote(row, in.Note),
	})
}

// ballots are the votes on some calls of one organization, and their voters as they are now.
type ballots struct {
	votes  []db.CallVote
	voters map[uuid.UUID]op.Actor
}

func readBallots(ctx context.Context, q *db.Queries, organization uuid.UUID, calls ...uuid.UUID) (b ballots, err error) {
	if len(calls) == 0 {
		return b, nil
	}
	if b.votes, err = q.Votes(ctx, calls); err != nil || len(b.votes) == 0 {
		return b, err
	}
	people, err := identity.People(ctx, q, organization, nil, op.Map(b.votes, func(v db.CallVote) uuid.UUID { return v.UserID }))
	b.voters = map[uuid.UUID]op.Actor{}
	for _, person := range people {
		b.voters[person.UserID] = person
	}
	return b, err
}

// tally returns the votes on a call of those who could still cast them, and how many more are needed.
func (b ballots) tally(row *db.Call) (votes []db.CallVote, missing int) {
	panels := panelsOf(row)
	var approved []op.Actor
	for _, v := range b.votes {
		if person, stays := b.voters[v.UserID]; v.CallID == row.ID && stays && panels.Admits(person, caseOf(row)) {
			votes, approved = append(votes, v), append(approved, person)
		}
	}
	return votes, panels.Missing(approved, caseOf(row))
}

var (
	tooFewApprovers    = i18n.New("call.too_few_approvers")
	errTooFewApprovers = fault.NewFrom(fault.Conflict, i18n.Join(tooFewApprovers, didNotRun))
)
