package identity

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// VerifiedPerson is a person whose address a single sign-on provider has verified.
type VerifiedPerson struct {
	Issuer  string   `json:"issuer"`
	Subject string   `json:"subject"`
	Email   string   `json:"email"`
	Groups  []string `json:"groups"`
	// Invitation is the one whose link they came by, if any.
	Invitation *uuid.UUID `json:"invitation"`
}

// ErrUnlinked says that an account with a password has the address. Sluice never verified that address, so whoever
// chose the password may be someone else, and only a person who has both may link the two.
var ErrUnlinked = errors.New("identity: the account's password is needed to link it")

// SignInWithSSO signs a person in, and makes their account and memberships where they are due. It returns ErrUnlinked
// if it takes LinkVouched.
func (s *Service) SignInWithSSO(ctx context.Context, r *op.Request, rules Admission, v VerifiedPerson) (SignedIn, error) {
	return signInVerified(ctx, r, rules, v, db.User{})
}

// LinkAndSignIn is SignInVouched with the password of the account that has the address, which the link then replaces.
func (s *Service) LinkAndSignIn(ctx context.Context, r *op.Request, rules Admission, v VerifiedPerson, password string) (SignedIn, error) {
	user, err := s.userOrPlaceholder(ctx, normalizeEmail(v.Email))
	if err != nil {
		return SignedIn{}, err
	}
	if err := rules.auditAs(ctx, s.db.Queries, r, user); err != nil {
		return SignedIn{}, err
	}
	switch right, err := s.verifyPassword(ctx, r.Actor, user, password); {
	case err != nil:
		return SignedIn{}, err
	case !right:
		return SignedIn{}, fault.Invalid("password", "identity.not_their_password", "Email", user.Email)
	}
	out, err := signInVerified(ctx, r, rules, v, user)
	if errors.Is(err, ErrUnlinked) {
		return out, accountChanged()
	}
	return out, err
}

// signInVerified takes the account whose password was just verified, if one was.
func signInVerified(ctx context.Context, r *op.Request, rules Admission, v VerifiedPerson, proven db.User) (out SignedIn, err error) {
	if v.Email, err = cleanProviderEmail(v.Email); err != nil {
		return out, err
	}
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		if rules.Organization, err = rules.resolveOrganization(ctx, tx.Queries); err != nil {
			return err
		}
		user, err := tx.UserBySSOIdentity(ctx, v.Issuer, v.Subject)
		if store.NoRows(err) {
			user, err = linkSubject(ctx, r, tx, rules, v, proven)
		}
		if err != nil {
			return err
		}
		if err := rules.auditAs(ctx, tx.Queries, r, user); err != nil {
			return err
		}
		home, err := rules.admit(ctx, r, tx, user, v)
		if err != nil {
			return err
		}
		r.About(user.ID, "%s", user.Email)
		out, err = startSession(ctx, r, tx, user, home)
		return err
	})
	return out, err
}

func cleanProviderEmail(email string) (string, error) {
	var problems fault.Fields
	folded := cleanEmail(&problems, email)
	// The Kelvin sign's lower case is k, so one mailbox could pass for another.
	disguised := strings.ContainsFunc(email, func(c rune) bool { return c > unicode.MaxASCII && unicode.ToLower(c) <= unicode.MaxASCII })
	if len(problems) > 0 || disguised {
		return "", fault.New(fault.Forbidden, "identity.provider_email_unusable", "Address", fmt.Sprintf("%+.100q", email))
	}
	return folded, nil
}

// linkSubject ties a subject that is new to Sluice to the account with its address, or to a new one.
func linkSubject(ctx context.Context, r *op.Request, tx *store.Tx, rules Admission, v VerifiedPerson, proven db.User) (db.User, error) {
	user, err := tx.UserByEmail(ctx, v.Email)
	if store.NoRows(err) {
		user, err = tx.CreateUser(ctx, db.CreateUserParams{ID: store.NewID(), Email: v.Email})
	}
	if err != nil {
		return user, err
	}
	if err := rules.auditAs(ctx, tx.Queries, r, user); err != nil {
		return user, err
	}
	switch issuer, err := tx.SSOIssuerOf(ctx, user.ID); {
	case err != nil:
		return user, err
	case issuer == v.Issuer:
		return user, fault.New(fault.Forbidden, "identity.address_reused", "Email", user.Email)
	case user.PasswordHash == "":
		// The account is new, or was linked at a provider that the operator has since replaced.
	case user.ID != proven.ID || user.PasswordHash != proven.PasswordHash:
		return user, ErrUnlinked
	default:
		if err := removePassword(ctx, tx, user); err != nil {
			return user, err
		}
		user.PasswordHash = ""
	}
	if err := tx.LinkSSOIdentity(ctx, user.ID, v.Issuer, v.Subject); err != nil {
		return user, err
	}
	return user, op.Record(ctx, tx, r.Actor, "link_single_sign_on", user.ID, fmt.Sprintf("%s as %.255q at %s", user.Email, v.Subject, v.Issuer))
}

// removePassword shuts out anyone else who knew an account's password. Of its keys, those go that would reach the person's
// own accounts, which are the same in every organization. The rest may be what their programs run on.
func removePassword(ctx context.Context, tx *store.Tx, user db.User) error {
	if err := replacePassword(ctx, tx, user, "", uuid.Nil); err != nil {
		return err
	}
	tx.ChangesAuthority()
	return tx.DeleteAPIKeysWithScope(ctx, user.ID, string(op.AccountsUse))
}
