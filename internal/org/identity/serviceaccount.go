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

// The operations on service accounts. A service account is a member that stands for a program, so that the program
// keeps working when its author leaves.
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

func (s *Service) createServiceAccount(ctx context.Context, r *op.Request, in CreateServiceAccountInput) (Member, error) {
	name, err := validName(in.Name)
	if err != nil {
		return Member{}, err
	}
	id := store.NewID()
	var created Member
	err = commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		// The name must be unique, because it is all that an approver sees of a service account.
		taken, err := tx.IsServiceAccountName(ctx, actor.OrganizationID, name)
		if err != nil {
			return fmt.Errorf("check the service account's name: %w", err)
		}
		if taken {
			return fault.New(fault.Conflict, "identity.service_name_taken", "Name", fmt.Sprintf("%q", name))
		}
		if err := tx.CreateServiceAccount(ctx, id, name); err != nil {
			return fmt.Errorf("create the service account: %w", err)
		}
		if err := addMember(ctx, tx, actor.OrganizationID, id, in.Role); err != nil {
			return err
		}
		account, err := tx.Member(ctx, actor.OrganizationID, id)
		if err != nil {
			return fmt.Errorf("read the new service account: %w", err)
		}
		r.About(id, "%s as %s", nameOf(account), in.Role)
		created = viewMember(account)
		return nil
	})
	return created, err
}

func (s *Service) listServiceAccounts(ctx context.Context, r *op.Request, page op.Page) (op.List[Member], error) {
	rows, err := s.db.ListServiceAccounts(ctx, r.Actor.OrganizationID, page.Offset, page.Size())
	if err != nil {
		return op.List[Member]{}, fmt.Errorf("list the service accounts: %w", err)
	}
	count, err := s.db.CountMembers(ctx, r.Actor.OrganizationID)
	if err != nil {
		return op.List[Member]{}, fmt.Errorf("count the service accounts: %w", err)
	}
	return op.List[Member]{Items: op.Map(rows, viewMember), Total: count.ServiceAccounts}, nil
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

func (s *Service) createServiceAccountKey(
	ctx context.Context, r *op.Request, in CreateServiceAccountKeyInput,
) (NewAPIKey, error) {
	if err := in.clean(); err != nil {
		return NewAPIKey{}, err
	}
	var key NewAPIKey
	err := commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, _ op.Actor) error {
		account, err := findServiceAccount(ctx, r, tx, in.ID)
		if err != nil {
			return err
		}
		key, err = issueKey(ctx, r, tx, account, in.CreateAPIKeyInput)
		return err
	})
	return key, err
}

// findServiceAccount finds a service account, and names it as the target of the request's audit event. A person's id
// counts as missing. Otherwise an administrator could create a key that acts through that person's own accounts.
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
