package identity

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/store/db"
)

// Approvers reads the people who are on any panel of a call.
func Approvers(ctx context.Context, q *db.Queries, organization uuid.UUID, panels policy.Panels, c policy.Case) ([]op.Actor, error) {
	people, err := People(ctx, q, organization, Deciders(), append(panels.Named(), c.Requester))
	return slices.DeleteFunc(people, func(person op.Actor) bool { return !panels.Admits(person, c) }), err
}

// People reads those who have one of some roles, or are among some members and groups. A service account is none of them.
func People(ctx context.Context, q *db.Queries, organization uuid.UUID, roles []string, among []uuid.UUID) ([]op.Actor, error) {
	members, err := q.People(ctx, organization, roles, among)
	return op.Map(members, personActor), err
}

// CheckApprovers adds a problem if some approvers name anyone unknown, or if the panels that they are part of could not
// reach a quorum, whoever asked.
func CheckApprovers(
	ctx context.Context, q *db.Queries, organization uuid.UUID, own policy.Approvers, panels policy.Panels, personal bool, field string, problems *fault.Fields,
) error {
	if panels.IsDefault() {
		return nil
	}
	known, err := ReadAudience(ctx, q, organization, own.Named())
	if err != nil {
		return err
	}
	if unknown := without(own.Named(), slices.Concat(known.MemberIDs, known.GroupIDs)); len(unknown) > 0 || len(own.MemberIDs) != len(known.MemberIDs) {
		problems.Add(field, "identity.unknown_approvers")
		return nil
	}
	people, err := People(ctx, q, organization, roleNames(func(r Role) bool { return r != RoleViewer }), panels.Named())
	if err != nil {
		return err
	}
	bots, err := q.ListServiceAccounts(ctx, organization, 0, 1)
	reaches := func(requester uuid.UUID) bool {
		return panels.Missing(people, policy.Case{Requester: requester, Personal: personal}) == 0
	}
	// A service account takes nobody's seat. People differ only in whether they sit by role and by name, so one of each kind is tried.
	reached, tried := len(bots) > 0 && !personal && reaches(uuid.Nil), map[string]bool{}
	for _, p := range people {
		kind := fmt.Sprint(p.DecidesAll, op.Map(panels, func(panel policy.Approvers) bool { return panel.Admits(p, policy.Case{}) }))
		if p.Can(op.AgentsRun) && !tried[kind] {
			reached, tried[kind] = reached || reaches(p.UserID), true
		}
	}
	if !reached {
		problems.Add(field, "identity.quorum_unreachable")
	}
	return err
}

// signedInActor is a member in person. A viewer decides calls too, once one has named them.
func signedInActor(ctx context.Context, q *db.Queries, member db.Member) (op.Actor, error) {
	actor := personActor(member)
	if actor.Can(op.ApprovalsDecide) {
		return actor, nil
	}
	named, err := q.IsNamedApprover(ctx, member.OrganizationID, actor.Names())
	if named {
		actor.Permissions = append(actor.Permissions, op.ApprovalsDecide)
	}
	return actor, err
}
