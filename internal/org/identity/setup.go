package identity

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/audit"
)

const (
	setupLinkLifetime     = 24 * time.Hour
	firstOrganizationName = "My organization"
)

// The operations on the setup link.
var (
	CheckSetupLink = op.Operation[TokenInput, op.Nothing]{
		Name:     "check_setup_link",
		Summary:  "Find out whether a setup link still works.",
		Route:    "POST /setup/check",
		Access:   op.Anyone,
		ReadOnly: true,
	}
	Setup = op.Operation[SetupInput, SignedIn]{
		Name:    "setup",
		Summary: "Use the setup link to create the first organization and its owner, and sign in.",
		Route:   "POST /setup",
		Access:  op.Anyone,
	}
)

// SetupInput describes the first owner and their organization.
type SetupInput struct {
	Token            string `json:"token" maxLength:"200" doc:"The token in the link."`
	Email            string `json:"email"`
	Password         string `json:"password" doc:"10 to 1024 characters."`
	OrganizationName string `json:"organization_name,omitzero" maxLength:"100"`
}

// SetupLink returns a new link that creates the first owner, or "" if there already is an owner. Earlier links stay
// valid, because each replica prints its own link.
func (s *Service) SetupLink(ctx context.Context) (string, error) {
	var link string
	err := s.commitIfNoOrganization(ctx, func(tx *store.Tx) error {
		token, hash := newToken()
		link = s.linkTo("/setup", token)
		return tx.CreateSetupLink(ctx, hash, time.Now().Add(setupLinkLifetime))
	})
	return link, err
}

// Bootstrap creates the first organization and its owner, and does nothing if there is an organization already. A bad
// value is a *fault.Error on the field "email" or "password".
func (s *Service) Bootstrap(ctx context.Context, email, password string) error {
	alreadySetUp, err := s.db.AnyOrganization(ctx)
	if err != nil {
		return fmt.Errorf("look for an organization: %w", err)
	}
	if alreadySetUp {
		return nil
	}
	setup, err := s.prepareSetup(ctx, SetupInput{Email: email, Password: password})
	if err != nil {
		return err
	}
	return s.commitIfNoOrganization(ctx, func(tx *store.Tx) error {
		owner, err := setup.create(ctx, tx)
		if err != nil {
			return err
		}
		return audit.RecordCommand(ctx, tx, setup.organizationID, "sluice serve", "bootstrap", owner)
	})
}

// commitIfNoOrganization commits a change under the access lock, and skips the change if an organization exists.
func (s *Service) commitIfNoOrganization(ctx context.Context, change func(tx *store.Tx) error) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := lockAccess(ctx, tx); err != nil {
			return err
		}
		alreadySetUp, err := tx.AnyOrganization(ctx)
		if err != nil {
			return fmt.Errorf("look for an organization: %w", err)
		}
		if alreadySetUp {
			return nil
		}
		return change(tx)
	})
}

func (s *Service) checkSetupLink(ctx context.Context, _ *op.Request, in TokenInput) (op.Nothing, error) {
	return op.Nothing{}, requireSetupLink(ctx, s.db.Queries, in.Token)
}

func requireSetupLink(ctx context.Context, q *db.Queries, token string) error {
	valid, err := q.IsSetupLink(ctx, Digest(token))
	if err != nil {
		return fmt.Errorf("read the setup link: %w", err)
	}
	if !valid {
		return invalidLink(i18n.New("identity.restart_for_link"))
	}
	return nil
}

func (s *Service) setup(ctx context.Context, r *op.Request, in SetupInput) (SignedIn, error) {
	// The link is checked before the lock too, so that nobody without a link can make Sluice hash passwords.
	if err := requireSetupLink(ctx, s.db.Queries, in.Token); err != nil {
		return SignedIn{}, err
	}
	setup, err := s.prepareSetup(ctx, in)
	if err != nil {
		return SignedIn{}, err
	}
	var session SignedIn
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		if err := requireSetupLink(ctx, tx.Queries, in.Token); err != nil {
			return err
		}
		owner, err := setup.create(ctx, tx)
		if err != nil {
			return err
		}
		r.About(owner.ID, "%s", owner.Email)
		session, err = startSession(ctx, r, tx, owner, setup.organizationID)
		return err
	})
	return session, err
}

// initialSetup is the first organization and its owner, checked and ready to be stored.
type initialSetup struct {
	organizationID   uuid.UUID
	organizationName string
	owner            db.CreateUserParams
}

// prepareSetup validates the input and hashes the password, which must happen outside the transaction.
func (s *Service) prepareSetup(ctx context.Context, in SetupInput) (initialSetup, error) {
	var problems fault.Fields
	email := cleanEmail(&problems, in.Email)
	checkNewPassword(&problems, "password", in.Password)
	name := cmp.Or(strings.TrimSpace(in.OrganizationName), firstOrganizationName)
	name = cleanName(&problems, "organization_name", name)
	if err := problems.Err(); err != nil {
		return initialSetup{}, err
	}
	hash, err := s.hashPassword(ctx, in.Password)
	if err != nil {
		return initialSetup{}, err
	}
	owner := db.CreateUserParams{ID: store.NewID(), Email: email, PasswordHash: hash, DeploymentAdmin: true}
	return initialSetup{organizationID: store.NewID(), organizationName: name, owner: owner}, nil
}

// create stores the organization and its owner, and deletes every setup link. It returns the owner.
func (s initialSetup) create(ctx context.Context, tx *store.Tx) (db.User, error) {
	owner, err := tx.CreateUser(ctx, s.owner)
	if err != nil {
		return db.User{}, fmt.Errorf("create the first owner: %w", err)
	}
	if err := addOrganization(ctx, tx, s.organizationID, s.organizationName, owner.ID); err != nil {
		return db.User{}, err
	}
	if err := tx.DeleteSetupLinks(ctx); err != nil {
		return db.User{}, fmt.Errorf("delete the setup links: %w", err)
	}
	return owner, nil
}
