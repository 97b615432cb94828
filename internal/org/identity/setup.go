package identity

import (
	"cmp"
	"context"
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

// SetupLink returns a new link that creates the first owner, or "" once there is one. Earlier links stay valid, since
// each replica prints its own.
func (s *Service) SetupLink(ctx context.Context) (link string, err error) {
	err = s.commitIfNoOrganization(ctx, func(tx *store.Tx) error {
		token, hash := newToken()
		link = s.linkTo("/setup", token)
		return tx.CreateSetupLink(ctx, hash, time.Now().Add(setupLinkLifetime))
	})
	return link, err
}

// Bootstrap creates the first organization and its owner, and does nothing if there is an organization already. A bad
// value is a *fault.Error on the field "email" or "password".
func (s *Service) Bootstrap(ctx context.Context, email, password string) error {
	if taken, err := s.db.AnyOrganization(ctx); err != nil || taken {
		return err
	}
	f, err := s.prepareSetup(ctx, SetupInput{Email: email, Password: password})
	if err != nil {
		return err
	}
	return s.commitIfNoOrganization(ctx, func(tx *store.Tx) error {
		owner, err := f.create(ctx, tx)
		if err != nil {
			return err
		}
		return audit.RecordCommand(ctx, tx, f.organization, "sluice serve", "bootstrap", owner)
	})
}

// commitIfNoOrganization commits a change only if there is no organization yet.
func (s *Service) commitIfNoOrganization(ctx context.Context, change func(tx *store.Tx) error) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := lockAccess(ctx, tx); err != nil {
			return err
		}
		if taken, err := tx.AnyOrganization(ctx); err != nil || taken {
			return err
		}
		return change(tx)
	})
}

func (s *Service) checkSetupLink(ctx context.Context, _ *op.Request, in TokenInput) (op.Nothing, error) {
	return op.Nothing{}, requireSetupLink(ctx, s.db.Queries, in.Token)
}

func requireSetupLink(ctx context.Context, q *db.Queries, token string) error {
	if valid, err := q.IsSetupLink(ctx, Digest(token)); err != nil || valid {
		return err
	}
	return invalidLink(i18n.New("identity.restart_for_link"))
}

func (s *Service) setup(ctx context.Context, r *op.Request, in SetupInput) (out SignedIn, err error) {
	// Checked here too, so that a stranger cannot have passwords hashed.
	if err := requireSetupLink(ctx, s.db.Queries, in.Token); err != nil {
		return out, err
	}
	f, err := s.prepareSetup(ctx, in)
	if err != nil {
		return out, err
	}
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		if err := requireSetupLink(ctx, tx.Queries, in.Token); err != nil {
			return err
		}
		owner, err := f.create(ctx, tx)
		if err != nil {
			return err
		}
		r.About(owner.ID, "%s", owner.Email)
		out, err = startSession(ctx, r, tx, owner, f.organization)
		return err
	})
	return out, err
}

// initialSetup is the first organization and its owner, checked and ready to be stored.
type initialSetup struct {
	organization uuid.UUID
	name         string
	owner        db.CreateUserParams
}

func (s *Service) prepareSetup(ctx context.Context, in SetupInput) (initialSetup, error) {
	var problems fault.Fields
	email := cleanEmail(&problems, in.Email)
	checkNewPassword(&problems, "password", in.Password)
	name := cleanName(&problems, "organization_name", cmp.Or(strings.TrimSpace(in.OrganizationName), firstOrganizationName))
	if err := problems.Err(); err != nil {
		return initialSetup{}, err
	}
	hash, err := s.hashPassword(ctx, in.Password)
	owner := db.CreateUserParams{ID: store.NewID(), Email: email, PasswordHash: hash, DeploymentAdmin: true}
	return initialSetup{organization: store.NewID(), name: name, owner: owner}, err
}

func (f initialSetup) create(ctx context.Context, tx *store.Tx) (db.User, error) {
	owner, err := tx.CreateUser(ctx, f.owner)
	if err != nil {
		return owner, err
	}
	if err := addOrganization(ctx, tx, f.organization, f.name, owner.ID); err != nil {
		return owner, err
	}
	return owner, tx.DeleteSetupLinks(ctx)
}
