package call

import (
	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// The permissions that several operations share.
var (
	needsDecide      = []op.Permission{op.ApprovalsDecide}
	needsRunOrDecide = []op.Permission{op.AgentsRun, op.ApprovalsDecide}
)

// accessCheck reports whether an actor may do something with a call of their organization.
type accessCheck func(actor op.Actor, row *db.Call) bool

// isCaller reports whether the actor made the call. An agent that acts for a person counts only for the calls through
// that same agent, since the person's calls through other agents are none of its business.
func isCaller(actor op.Actor, row *db.Call) bool {
	return row.CallerID == actor.ID && (actor.Kind != op.Delegate || actor.Via == row.AgentID)
}

// mayRead admits a call's caller and its reviewers. It also lets a person follow the calls of their own keys.
func mayRead(actor op.Actor, row *db.Call) bool {
	ownsCredential := actor.Kind == op.Person && row.UserID == actor.UserID
	return isCaller(actor, row) || mayReview(actor, row) || ownsCredential
}

// mayReview reports whether the actor may open a call's approval. A call has one if it was held, or if its outcome has
// been unknown. Its approvers may open it, and so may its own member, who need not be an approver.
func mayReview(actor op.Actor, row *db.Call) bool {
	wasInDoubt := row.Durable && (row.Status == OutcomeUnknown || row.SettledBy != nil)
	hasApproval := wasHeld(row) || wasInDoubt
	return hasApproval && (mayDecide(actor, row) || mayReviewAsRequester(actor, row))
}

// mayReviewAsRequester reports whether the call is that of the actor's own member, and the actor may see approvals.
func mayReviewAsRequester(actor op.Actor, row *db.Call) bool {
	return row.UserID == actor.UserID && actor.Can(op.ApprovalsDecide) && actor.Reaches(row.AgentID)
}

// mayDecide reports whether the actor is one of a call's approvers. The inbox's queries apply the same rule through the
// SQL function is_approver, so the two must change together.
func mayDecide(actor op.Actor, row *db.Call) bool {
	return actor.Can(op.ApprovalsDecide) && actor.Reaches(row.AgentID) && panelsOf(row).Admits(actor, caseOf(row))
}

// hidesResult keeps what the platform's tools told one member from the people who only approve that member's calls.
// They may not be allowed to see the same things.
func hidesResult(actor op.Actor, row *db.Call) bool {
	// The platform is the only personal account without an id.
	throughPlatform := row.Personal && row.ConnectionID == uuid.Nil
	return throughPlatform && row.UserID != actor.UserID && !isCaller(actor, row)
}
