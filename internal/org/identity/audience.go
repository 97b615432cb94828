package identity

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Audience says whom a connection or an agent is shared with. It is stored in a shared_with column, which op.Actor.Sees
// reads. The column is null for everyone, and otherwise holds the ids of members and groups in one list.
type Audience struct {
	Everyone  bool        `json:"everyone" doc:"If false, only those listed, the creator, owners and admins."`
	MemberIDs []uuid.UUID `json:"member_ids,omitzero" maxItems:"200"`
	GroupIDs  []uuid.UUID `json:"group_ids,omitzero" maxItems:"200"`
}

// ReadAudience splits a shared_with column into members and groups, and leaves out the ids that no longer exist.
func ReadAudience(ctx context.Context, q *db.Queries, organization uuid.UUID, sharedWith []uuid.UUID) (Audience, error) {
	// The lists are never nil, or a reply would leave them out.
	audience := Audience{Everyone: sharedWith == nil, MemberIDs: []uuid.UUID{}, GroupIDs: []uuid.UUID{}}
	if len(sharedWith) == 0 {
		return audience, nil
	}
	members, err := q.MembersAmong(ctx, organization, sharedWith)
	if err != nil {
		return Audience{}, fmt.Errorf("find the audience's members: %w", err)
	}
	groups, err := q.GroupsAmong(ctx, organization, sharedWith)
	if err != nil {
		return Audience{}, fmt.Errorf("find the audience's groups: %w", err)
	}
	audience.MemberIDs = append(audience.MemberIDs, members...)
	audience.GroupIDs = op.Map(groups, func(group db.Group) uuid.UUID { return group.ID })
	return audience, nil
}

// Column checks the audience and returns it as a shared_with column, which is nil only for everyone.
func (a Audience) Column(ctx context.Context, q *db.Queries, organization uuid.UUID) ([]uuid.UUID, error) {
	// The list must not be nil even when it is empty, since nil means everyone.
	listed := append([]uuid.UUID{}, a.MemberIDs...)
	listed = append(listed, a.GroupIDs...)
	switch {
	case a.Everyone && len(listed) > 0:
		return nil, fault.Invalid("everyone", "identity.everyone_or_list")
	case a.Everyone:
		return nil, nil
	}
	known, err := ReadAudience(ctx, q, organization, listed)
	if err != nil {
		return nil, err
	}
	var problems fault.Fields
	if unknown := without(a.MemberIDs, known.MemberIDs); len(unknown) > 0 {
		problems.Add("member_ids", "identity.no_member", "Id", unknown[0])
	}
	if unknown := without(a.GroupIDs, known.GroupIDs); len(unknown) > 0 {
		problems.Add("group_ids", "identity.no_group", "Id", unknown[0])
	}
	return distinct(listed), problems.Err()
}

// Sharing is the input of an operation that changes the audience of the thing with the given id.
type Sharing struct {
	ID uuid.UUID `json:"id" path:"id"`
	Audience
}

// MayShare reports whether an actor may choose a thing's audience. Being in the audience is not enough.
func MayShare(actor op.Actor, creator uuid.UUID) bool {
	return actor.SeesAll || actor.UserID == creator
}

// Apply checks the change, calls write to store the new column, and returns the resulting audience. The name and the
// creator are those of the thing that is shared.
func (s Sharing) Apply(
	ctx context.Context, r *op.Request, tx *store.Tx, name string, creator uuid.UUID,
	write func(ctx context.Context, sharedWith []uuid.UUID, id uuid.UUID) error,
) (Audience, error) {
	if !MayShare(r.Actor, creator) {
		return Audience{}, fault.New(fault.Forbidden, "identity.may_not_share")
	}
	column, err := s.Column(ctx, tx.Queries, r.Actor.OrganizationID)
	if err != nil {
		return Audience{}, err
	}
	if column == nil {
		r.About(s.ID, "%s, with everyone", name)
	} else {
		r.About(s.ID, "%s, with members %s and groups %s", name, summarizeIDs(s.MemberIDs), summarizeIDs(s.GroupIDs))
	}
	tx.ChangesAuthority(r.Actor.OrganizationID)
	if err := write(ctx, column, s.ID); err != nil {
		return Audience{}, err
	}
	return ReadAudience(ctx, tx.Queries, r.Actor.OrganizationID, column)
}
