package identity

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/audit"
)

// exportedEvents is how many audit events an export holds for each organization.
const exportedEvents = 1000

// PersonalData is what this package knows about one person. It holds no secret and no hash.
type PersonalData struct {
	Profile     Profile      `json:"profile"`
	Memberships []Membership `json:"memberships"`
}

// Membership is a person's part in one organization.
type Membership struct {
	OrganizationID   uuid.UUID          `json:"organization_id"`
	OrganizationName string             `json:"organization_name"`
	Role             Role               `json:"role"`
	JoinedAt         time.Time          `json:"joined_at"`
	Groups           []GroupName        `json:"groups"`
	APIKeys          []APIKey           `json:"api_keys"`
	AuditEvents      []audit.AuditEvent `json:"audit_events" doc:"The latest 1000 by the person, those keys and their MCP clients, newest first."`
}

// GroupName is a group without its members, who are other people's data.
type GroupName struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
}

// Export gathers the data of the actor's member: in every organization for a person, and in its own for a key.
func (s *Service) Export(ctx context.Context, actor op.Actor) (PersonalData, error) {
	profile, err := profileOf(ctx, s.db.Queries, actor)
	if err != nil {
		return PersonalData{}, err
	}
	data := PersonalData{Profile: profile}
	for _, organization := range profile.Organizations {
		membership, err := s.exportMembership(ctx, organization, actor.UserID)
		if err != nil {
			return PersonalData{}, err
		}
		data.Memberships = append(data.Memberships, membership)
	}
	return data, nil
}

func (s *Service) exportMembership(ctx context.Context, organization Organization, user uuid.UUID) (Membership, error) {
	member, err := s.db.Member(ctx, organization.ID, user)
	if err != nil {
		return Membership{}, store.OrMissing(err, "member")
	}
	groups, err := s.db.GroupsAmong(ctx, organization.ID, member.Groups)
	if err != nil {
		return Membership{}, err
	}
	keys, err := s.db.APIKeysOf(ctx, organization.ID, user)
	if err != nil {
		return Membership{}, err
	}
	actors := append(op.Map(keys, func(key db.APIKey) uuid.UUID { return key.ID }), user)
	grants, err := s.db.ClientGrantsOf(ctx, user)
	if err != nil {
		return Membership{}, err
	}
	actors = append(actors, op.Map(grants, func(grant db.ClientGrant) uuid.UUID { return grant.ID })...)
	events, err := s.db.AuditEventsBy(ctx, organization.ID, actors, exportedEvents)
	return Membership{
		OrganizationID:   organization.ID,
		OrganizationName: organization.Name,
		Role:             organization.Role,
		JoinedAt:         member.CreatedAt,
		Groups:           op.Map(groups, func(group db.Group) GroupName { return GroupName{ID: group.ID, Name: group.Name} }),
		APIKeys: op.Map(keys, func(key db.APIKey) APIKey {
			return viewKey(db.ListAPIKeysRow{APIKey: key, Email: member.Email, Name: member.Name})
		}),
		AuditEvents: op.Map(events, audit.ViewEvent),
	}, err
}
