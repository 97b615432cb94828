package identity

import (
	"context"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The operations on service accounts: members that are programs, so that a bot does not stop when its author leaves.
var (
	CreateServiceAccount = op.Operation[CreateServiceAccountInput, Member]{
		Name:    "create_service_account",
		Summary: "Create a member that acts only through API keys.",
		Route:   "POST /service-accounts",
		Status:  http.StatusCreated,
		Access:  op.InPerson,
		Needs:   []op.Permission{op.MembersManage},
	}
	ListServiceAccounts = op.Operation[op.Page, op.List[Member]]{
		Name:     "list_service_accounts",
		Summary:  "List the organization's service accounts.",
		Route:    "GET /service-accounts",
		Needs:    []op.Permission{op.MembersManage},
		ReadOnly: true,
	}
	DeleteServiceAccount = op.Operation[op.ByID, op.Nothing]{
		Name:    "delete_service_account",
		Summary: "Delete a service account, with its API keys.",
		Route:   "DELETE /service-accounts/{id}",
		Status:  http.StatusNoContent,
		Access:  op.InPerson,
		Needs:   []op.Permission{op.MembersManage},
	}
	CreateServiceAccountKey = op.Operation[CreateServiceAccountKeyInput, NewAPIKey]{
		Name:    "create_service_account_key",
		Summary: "Create an API key that acts for a service account, and keeps working after you leave.",
		Route:   "POST /service-accounts/{id}/api-keys",
		Status:  http.StatusCreated,
		Access:  op.InPerson,
		Needs:   []op.Permission{op.MembersManage},
	}
)

// CreateServiceAccountInput names a service account and gives its role.
type CreateServiceAccountInput struct {
	Name string `json:"name" maxLength:"100"`
	Role Role   `json:"role" enum:"builder,operator,member,viewer"`
}

// CreateServiceAccountKeyInput is a service account and the key to make for it.
type CreateServiceAccountKeyInput struct {
	ID uuid.UUID `json:"id" path:"id"`
	CreateAPIKeyInput
}

func (s *Service) createServiceAccount(ctx context.Context, r *op.Request, in CreateServiceAccountInput) (out Member, err error) {
	var problems fault.Fields
	id, name := store.NewID(), cleanName(&problems, "name", in.Name)
	if err := problems.Err(); err != nil {
		return out, err
	}
	err = commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		// An approver knows a service account only by its name.
		switch taken, err := tx.IsServiceAccountName(ctx, actor.OrganizationID, name); {
		case err != nil:
			return err
		case taken:
			return fault.New(fault.Conflict, "identity.service_name_taken", "Name", fmt.Sprintf("%q", name))
		}
		if err := tx.CreateServiceAccount(ctx, id, name); err != nil {
			return err
		}
		if err := addMember(ctx, tx, actor.OrganizationID, id, in.Role); err != nil {
			return err
		}
		account, err := tx.Member(ctx, actor.OrganizationID, id)
		out = viewMember(account)
		r.About(id, "%s as %s", nameOf(account), in.Role)
		return err
	})
	return out, err
}

func (s *Service) listServiceAccounts(ctx context.Context, r *op.Request, page op.Page) (op.List[Member], error) {
	rows, err := s.db.ListServiceAccounts(ctx, r.Actor.OrganizationID, page.Offset, page.Size())
	if err != nil {
		return op.List[Member]{}, err
	}
	count, err := s.db.CountMembers(ctx, r.Actor.OrganizationID)
	return op.List[Member]{Items: op.Map(rows, viewMember), Total: count.ServiceAccounts}, err
}

func (s *Service) deleteServiceAccount(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, _ op.Actor) error {
		account, err := findServiceAccount(ctx, r, tx, in.ID)
		if err != nil {
			return err
		}
		return s.endMembership(ctx, tx, r.Actor, account)
	})
}

func (s *Service) createServiceAccountKey(ctx context.Context, r *op.Request, in CreateServiceAccountKeyInput) (out NewAPIKey, err error) {
	if err := in.clean(); err != nil {
		return out, err
	}
	err = commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, _ op.Actor) error {
		account, err := findServiceAccount(ctx, r, tx, in.ID)
		if err != nil {
			return err
		}
		out, err = issueKey(ctx, r, tx, account, in.CreateAPIKeyInput)
		return err
	})
	return out, err
}

// findServiceAccount finds no person, or an administrator could make a key that speaks through that person's accounts.
func findServiceAccount(ctx context.Context, r *op.Request, tx *store.Tx, id uuid.UUID) (db.Member, error) {
	member, err := tx.Member(ctx, r.Actor.OrganizationID, id)
	if err != nil {
		return member, store.OrMissing(err, "service account")
	}
	if !member.ServiceAccount {
		return member, fault.Missing("service account")
	}
	r.About(id, "%s", nameOf(member))
	return member, nil
}
