package identity

import (
	"context"
	"fmt"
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

// Membership is what one organization holds about a person.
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

// Export gathers the personal data of the member behind an actor. A signed-in person gets the data of all their
// organizations, and a key gets only that of its own organization.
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
		return Membership{}, fmt.Errorf("list the member's groups: %w", err)
	}
	keys, err := s.db.APIKeysOf(ctx, organization.ID, user)
	if err != nil {
		return Membership{}, fmt.Errorf("list the member's API keys: %w", err)
	}
	events, err := s.auditEventsBy(ctx, organization.ID, user, keys)
	if err != nil {
		return Membership{}, err
	}
	return Membership{
		OrganizationID:   organization.ID,
		OrganizationName: organization.Name,
		Role:             organization.Role,
		JoinedAt:         member.CreatedAt,
		Groups:           op.Map(groups, viewGroupName),
		APIKeys:          op.Map(keys, func(key db.APIKey) APIKey { return viewKeyOf(member, key) }),
		AuditEvents:      op.Map(events, audit.ViewEvent),
	}, nil
}

// auditEventsBy returns the latest events that a user caused, in person or through their keys and MCP clients.
func (s *Service) auditEventsBy(
	ctx context.Context, organization, user uuid.UUID, keys []db.APIKey,
) ([]db.AuditEvent, error) {
	grants, err := s.db.ClientGrantsOf(ctx, user)
	if err != nil {
		return nil, fmt.Errorf("list the member's MCP clients: %w", err)
	}
	actors := []uuid.UUID{user}
	for _, key := range keys {
		actors = append(actors, key.ID)
	}
	for _, grant := range grants {
		actors = append(actors, grant.ID)
	}
	events, err := s.db.AuditEventsBy(ctx, organization, actors, exportedEvents)
	if err != nil {
		return nil, fmt.Errorf("list the member's audit events: %w", err)
	}
	return events, nil
}

func viewGroupName(group db.Group) GroupName { return GroupName{ID: group.ID, Name: group.Name} }
