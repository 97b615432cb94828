package identity

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// The operations on organizations.
var (
	CreateOrganization = op.Operation[OrganizationInput, Organization]{
		Name:    "create_organization",
		Summary: "Create an organization, with yourself as its owner.",
		Route:   "POST /organizations",
		Status:  http.StatusCreated,
		Access:  op.DeploymentAdmin,
	}
	RenameOrganization = op.Operation[OrganizationInput, Organization]{
		Name:    "rename_organization",
		Summary: "Rename the organization that you act in.",
		Route:   "PATCH /organization",
		Needs:   []op.Permission{op.MembersManage},
	}
	SwitchOrganization = op.Operation[SwitchOrganizationInput, Profile]{
		Name:    "switch_organization",
		Summary: "Choose which of your organizations this session acts in.",
		Route:   "PUT /me/organization",
		Access:  op.InPerson,
	}
)

// Organization is an organization as one of its members sees it.
type Organization struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
	Role Role      `json:"role" doc:"Your role in it."`
}

// OrganizationInput names an organization.
type OrganizationInput struct {
	Name string `json:"name" maxLength:"100"`
}

// SwitchOrganizationInput chooses among a person's organizations.
type SwitchOrganizationInput struct {
	OrganizationID uuid.UUID `json:"organization_id"`
}

func (s *Service) createOrganization(ctx context.Context, r *op.Request, in OrganizationInput) (Organization, error) {
	var problems fault.Fields
	created := Organization{ID: store.NewID(), Name: cleanName(&problems, "name", in.Name), Role: RoleOwner}
	if err := problems.Err(); err != nil {
		return Organization{}, err
	}
	r.About(created.ID, "%s", created.Name)
	return created, commitLocked(ctx, r, func(tx *store.Tx) error {
		if err := addOrganization(ctx, tx, created.ID, created.Name, r.Actor.UserID); err != nil {
			return err
		}
		// The event opens the new organization's log, and is no business of the one that the actor came from.
		r.Actor.OrganizationID = created.ID
		return nil
	})
}

func addOrganization(ctx context.Context, tx *store.Tx, id uuid.UUID, name string, owner uuid.UUID) error {
	if err := tx.CreateOrganization(ctx, id, name); err != nil {
		return err
	}
	return addMember(ctx, tx, id, owner, RoleOwner)
}

func (s *Service) renameOrganization(ctx context.Context, r *op.Request, in OrganizationInput) (Organization, error) {
	var problems fault.Fields
	renamed := Organization{ID: r.Actor.OrganizationID, Name: cleanName(&problems, "name", in.Name), Role: r.Actor.Role}
	if err := problems.Err(); err != nil {
		return Organization{}, err
	}
	r.About(renamed.ID, "%s", renamed.Name)
	return renamed, r.Commit(ctx, func(tx *store.Tx) error { return tx.RenameOrganization(ctx, renamed.Name, renamed.ID) })
}

func (s *Service) switchOrganization(ctx context.Context, r *op.Request, in SwitchOrganizationInput) (out Profile, err error) {
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		actor, err := Authority(ctx, tx.Queries, op.Person, r.Actor.UserID, in.OrganizationID)
		if fault.Is(err, fault.Unauthenticated) {
			return fault.Missing("organization")
		} else if err != nil {
			return err
		}
		if out, err = profileOf(ctx, tx.Queries, actor); err != nil {
			return err
		}
		// To the organization entered, this is a sign-in.
		r.Actor.OrganizationID = actor.OrganizationID
		r.About(actor.UserID, "%s", actor.Email)
		return tx.SwitchSession(ctx, actor.OrganizationID, r.Actor.SessionID)
	})
	return out, err
}
