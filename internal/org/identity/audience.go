package identity

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Audience is whom a connection or an agent is shared with. It is stored as one shared_with column, which
// op.Actor.Sees reads: null for everyone, and otherwise the ids of members and groups together.
type Audience struct {
	Everyone  bool        `json:"everyone" doc:"If false, only those listed, the creator, owners and admins."`
	MemberIDs []uuid.UUID `json:"member_ids,omitzero" maxItems:"200"`
	GroupIDs  []uuid.UUID `json:"group_ids,omitzero" maxItems:"200"`
}

// ReadAudience sorts a shared_with column into members and groups, and leaves out those that no longer exist.
func ReadAudience(ctx context.Context, q *db.Queries, organization uuid.UUID, sharedWith []uuid.UUID) (Audience, error) {
	// The lists are never nil, or a reply would leave them out.
	audience := Audience{Everyone: sharedWith == nil, MemberIDs: []uuid.UUID{}, GroupIDs: []uuid.UUID{}}
	if len(sharedWith) == 0 {
		return audience, nil
	}
	members, err := q.MembersAmong(ctx, organization, sharedWith)
	if err != nil {
		return Audience{}, err
	}
	groups, err := q.GroupsAmong(ctx, organization, sharedWith)
	if err != nil {
		return Audience{}, err
	}
	audience.MemberIDs = append(audience.MemberIDs, members...)
	audience.GroupIDs = op.Map(groups, func(group db.Group) uuid.UUID { return group.ID })
	return audience, nil
}

// Column checks the audience and returns it as a shared_with column, which is nil only for everyone.
func (a Audience) Column(ctx context.Context, q *db.Queries, organization uuid.UUID) ([]uuid.UUID, error) {
	listed := append(append([]uuid.UUID{}, a.MemberIDs...), a.GroupIDs...)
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

// Sharing is the input of an operation that changes the audience of what its path names.
type Sharing struct {
	ID uuid.UUID `json:"id" path:"id"`
	Audience
}

// MayShare reports whether an actor chooses the audience of something. Those whom it is merely shared with do not.
func MayShare(actor op.Actor, creator uuid.UUID) bool {
	return actor.SeesAll || actor.UserID == creator
}

// Apply checks the change, has write store its column, and returns the audience as it then stands.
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
	if r.About(s.ID, "%s, with everyone", name); column != nil {
		r.About(s.ID, "%s, with members %s and groups %s", name, summarizeIDs(s.MemberIDs), summarizeIDs(s.GroupIDs))
	}
	tx.ChangesAuthority()
	if err := write(ctx, column, s.ID); err != nil {
		return Audience{}, err
	}
	return ReadAudience(ctx, tx.Queries, r.Actor.OrganizationID, column)
}
