package identity

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

func (s *Service) checkInvitation(ctx context.Context, _ *op.Request, in TokenInput) (InvitationPreview, error) {
	invitation, err := findInvitation(ctx, s.db.Queries, in.Token)
	if err != nil {
		return InvitationPreview{}, err
	}
	user, err := s.userOrPlaceholder(ctx, invitation.Email)
	if err != nil {
		return InvitationPreview{}, err
	}
	return InvitationPreview{
		Email:            invitation.Email,
		Role:             invitation.Role,
		OrganizationName: invitation.OrganizationName,
		HasAccount:       user.ID != uuid.Nil,
	}, nil
}

// InvitationID returns the id of the invitation that a link's token belongs to.
func (s *Service) InvitationID(ctx context.Context, token string) (uuid.UUID, error) {
	invitation, err := findInvitation(ctx, s.db.Queries, token)
	if err != nil {
		return uuid.Nil, err
	}
	return invitation.ID, nil
}

// findInvitation finds the invitation for a link's token, and refuses if it can no longer be accepted.
func findInvitation(ctx context.Context, q *db.Queries, token string) (db.InvitationByTokenRow, error) {
	invitation, err := q.InvitationByToken(ctx, Digest(token))
	if store.NoRows(err) {
		return invitation, invalidLink(i18n.New("identity.ask_for_invitation"))
	}
	if err != nil {
		return invitation, fmt.Errorf("read the invitation: %w", err)
	}
	return invitation, nil
}

func (s *Service) acceptInvitation(ctx context.Context, r *op.Request, in AcceptInvitationInput) (SignedIn, error) {
	if s.passwordsOff {
		return SignedIn{}, errPasswordsOff
	}
	invitation, err := findInvitation(ctx, s.db.Queries, in.Token)
	if err != nil {
		return SignedIn{}, err
	}
	r.Actor = unverifiedActor(r, invitation.Email, invitation.OrganizationID)
	r.About(invitation.ID, "%s as %s", invitation.Email, invitation.Role)
	invitee, err := s.inviteeAccount(ctx, r.Actor, invitation.Email, in.Password)
	if err != nil {
		return SignedIn{}, err
	}

	var session SignedIn
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		// The invitation may have been used or withdrawn while the password was being hashed.
		if _, err := findInvitation(ctx, tx.Queries, in.Token); err != nil {
			return err
		}
		if _, err := tx.DeleteInvitation(ctx, invitation.OrganizationID, invitation.ID); err != nil {
			return fmt.Errorf("use up the invitation: %w", err)
		}
		user, err := createUserIfNew(ctx, tx, invitee)
		if err != nil {
			return err
		}
		if err := addMember(ctx, tx, invitation.OrganizationID, user.ID, invitation.Role); err != nil {
			return err
		}
		session, err = startSession(ctx, r, tx, user, invitation.OrganizationID)
		return err
	})
	return session, err
}

// inviteeAccount returns the invited person's account, after verifying its password. The inviter has seen the link, so
// the link alone must not open an existing account.
//
// If the address has no account, it returns a user with the hash of the new password and no id, for createUserIfNew.
func (s *Service) inviteeAccount(ctx context.Context, from op.Actor, email, password string) (db.User, error) {
	user, err := s.userOrPlaceholder(ctx, email)
	if err != nil {
		return db.User{}, err
	}
	if user.ID == uuid.Nil {
		hash, err := s.hashNewPassword(ctx, "password", password)
		if err != nil {
			return db.User{}, err
		}
		user.PasswordHash = hash
		return user, nil
	}
	if user.PasswordHash == "" {
		return db.User{}, fault.New(fault.Unauthenticated, "identity.accept_through_sso", "Email", email)
	}
	correct, err := s.verifyPassword(ctx, from, user, password)
	if err != nil {
		return db.User{}, err
	}
	if !correct {
		return db.User{}, fault.New(fault.Unauthenticated, "identity.enter_existing_password", "Email", email)
	}
	return user, nil
}

// createUserIfNew stores a user who has no id yet. It refuses if the address has been given an account in the meantime.
func createUserIfNew(ctx context.Context, tx *store.Tx, user db.User) (db.User, error) {
	if user.ID != uuid.Nil {
		return user, nil
	}
	created, err := tx.CreateUser(ctx, db.CreateUserParams{
		ID:           store.NewID(),
		Email:        user.Email,
		PasswordHash: user.PasswordHash,
	})
	if store.Duplicate(err) {
		return db.User{}, accountChanged()
	}
	if err != nil {
		return db.User{}, fmt.Errorf("create the user: %w", err)
	}
	return created, nil
}
