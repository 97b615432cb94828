package identity

import (
	"context"
	"fmt"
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
	name, err := validName(in.Name)
	if err != nil {
		return Organization{}, err
	}
	id := store.NewID()
	r.About(id, "%s", name)
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		if err := addOrganization(ctx, tx, id, name, r.Actor.UserID); err != nil {
			return err
		}
		// The audit event belongs in the new organization's log. The organization that the actor came from has no need
		// to know.
		r.Actor.OrganizationID = id
		return nil
	})
	if err != nil {
		return Organization{}, err
	}
	return Organization{ID: id, Name: name, Role: RoleOwner}, nil
}

// addOrganization creates an organization with its first owner.
func addOrganization(ctx context.Context, tx *store.Tx, id uuid.UUID, name string, owner uuid.UUID) error {
	if err := tx.CreateOrganization(ctx, id, name); err != nil {
		return fmt.Errorf("create the organization: %w", err)
	}
	return addMember(ctx, tx, id, owner, RoleOwner)
}

func (s *Service) renameOrganization(ctx context.Context, r *op.Request, in OrganizationInput) (Organization, error) {
	name, err := validName(in.Name)
	if err != nil {
		return Organization{}, err
	}
	id := r.Actor.OrganizationID
	r.About(id, "%s", name)
	err = r.Commit(ctx, func(tx *store.Tx) error { return tx.RenameOrganization(ctx, name, id) })
	if err != nil {
		return Organization{}, fmt.Errorf("rename the organization: %w", err)
	}
	return Organization{ID: id, Name: name, Role: r.Actor.Role}, nil
}

func (s *Service) switchOrganization(ctx context.Context, r *op.Request, in SwitchOrganizationInput) (Profile, error) {
	var profile Profile
	err := commitLocked(ctx, r, func(tx *store.Tx) error {
		actor, err := Authority(ctx, tx.Queries, op.Person, r.Actor.UserID, in.OrganizationID)
		if fault.Is(err, fault.Unauthenticated) {
			return fault.Missing("organization")
		}
		if err != nil {
			return err
		}
		profile, err = profileOf(ctx, tx.Queries, actor)
		if err != nil {
			return err
		}
		// The audit event goes to the organization that the person enters, for which the switch is like a sign-in.
		r.Actor.OrganizationID = actor.OrganizationID
		r.About(actor.UserID, "%s", actor.Email)
		return tx.SwitchSession(ctx, actor.OrganizationID, r.Actor.SessionID)
	})
	return profile, err
}
