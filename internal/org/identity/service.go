// Package identity knows who is making a request and what they may do. It holds organizations, their members, roles and
// groups, service accounts, passwords, sessions and API keys.
//
// Read role.go first for what each role allows, and then authority.go, which turns a caller into an op.Actor. A
// credential is checked in session.go, key_auth.go or token_auth.go. Changes to who has access commit under the lock in
// lock.go.
package identity

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/notify"
)

// Service holds the operations on people and their credentials.
type Service struct {
	db           *store.DB
	publicURL    string
	keys         *store.Cache[secretHash, *cachedKey]
	tokens       *store.Cache[secretHash, *cachedToken]
	hashing      semaphore
	notices      *notify.Service
	events       *event.Bus
	passwordsOff bool
	weakHashes   bool
}

// Config holds what the service needs.
type Config struct {
	DB     *store.DB
	Events *event.Bus
	// Notices mails invitations, where there is a mail server. It may be nil.
	Notices *notify.Service
	// PublicURL starts every link that the service hands out.
	PublicURL string
	// PasswordsOff turns off signing in by password. Single sign-on, the setup link and reset links still work.
	PasswordsOff bool
	// WeakHashes hashes new passwords at argon2's lowest cost. It is for tests, and no setting may lead to it.
	WeakHashes bool
}

// New returns the service.
func New(cfg Config) *Service {
	s := &Service{
		db:           cfg.DB,
		events:       cfg.Events,
		notices:      cfg.Notices,
		publicURL:    strings.TrimRight(cfg.PublicURL, "/"),
		passwordsOff: cfg.PasswordsOff,
		weakHashes:   cfg.WeakHashes,
		hashing:      make(semaphore, hashingSlots),
	}
	s.keys = store.NewCache(cfg.DB, s.loadKey, func(_ secretHash, key *cachedKey) uuid.UUID {
		return key.actor.OrganizationID
	})
	s.tokens = store.NewCache(cfg.DB, s.loadToken, func(_ secretHash, token *cachedToken) uuid.UUID {
		return token.actor.OrganizationID
	})
	return s
}

// Register adds the operations to the pipeline.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, CheckSetupLink, s.checkSetupLink)
	op.Handle(p, Setup, s.setup)

	op.Handle(p, Login, s.login)
	op.Handle(p, Logout, s.logout)
	op.Handle(p, GetMe, s.getMe)
	op.Handle(p, SetLanguage, s.setLanguage)
	op.Handle(p, SetProfile, s.setProfile)
	op.Handle(p, ChangePassword, s.changePassword)

	op.Handle(p, CreateOrganization, s.createOrganization)
	op.Handle(p, RenameOrganization, s.renameOrganization)
	op.Handle(p, SwitchOrganization, s.switchOrganization)

	op.Handle(p, ListMembers, s.listMembers)
	op.Handle(p, ChangeRole, s.changeRole)
	op.Handle(p, RemoveMember, s.removeMember)

	op.Handle(p, ListGroups, s.listGroups)
	op.Handle(p, CreateGroup, s.createGroup)
	op.Handle(p, RenameGroup, s.renameGroup)
	op.Handle(p, SetGroupMembers, s.setGroupMembers)
	op.Handle(p, DeleteGroup, s.deleteGroup)

	op.Handle(p, CreateServiceAccount, s.createServiceAccount)
	op.Handle(p, ListServiceAccounts, s.listServiceAccounts)
	op.Handle(p, DeleteServiceAccount, s.deleteServiceAccount)
	op.Handle(p, CreateServiceAccountKey, s.createServiceAccountKey)

	op.Handle(p, InviteMember, s.inviteMember)
	op.Handle(p, ListInvitations, s.listInvitations)
	op.Handle(p, RevokeInvitation, s.revokeInvitation)
	op.Handle(p, CheckInvitation, s.checkInvitation)
	op.Handle(p, AcceptInvitation, s.acceptInvitation)

	op.Handle(p, CreatePasswordReset, s.createPasswordReset)
	op.Handle(p, CheckPasswordReset, s.checkPasswordReset)
	op.Handle(p, ResetPassword, s.resetPassword)

	op.Handle(p, CreateAPIKey, s.createAPIKey)
	op.Handle(p, ListAPIKeys, s.listAPIKeys)
	op.Handle(p, DeleteAPIKey, s.deleteAPIKey)
}

// CleanUp deletes expired sessions, links and sign-in attempts. Every query already ignores expired rows, so this only
// frees space.
func (s *Service) CleanUp(ctx context.Context) error {
	return errors.Join(
		s.db.DeleteExpiredSessions(ctx),
		s.db.DeleteExpiredInvitations(ctx),
		s.db.DeleteExpiredPasswordResets(ctx),
		s.db.DeleteExpiredSetupLinks(ctx),
		s.db.DeleteExpiredSignInAttempts(ctx),
	)
}
