package connection

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/core/vault"
	"sluice/internal/servers/token"
)

// Account is a connection as calls use it, at one moment. It must not be changed.
type Account struct {
	ID, Organization uuid.UUID
	Side             Side
	// Name is the tool prefix of a shared account, and Label what people call the account.
	Name, Label, Host string
	// Service is the catalog key, if it has one.
	Service string
	// Generation rises when the URL or the credential is replaced.
	Generation          int32
	Enabled             bool
	IncludeInstructions bool
	Allowed             Allowlist
	// Offer is nil until the server has been listed.
	Offer *Offer
	// ToolNames is nil with it. Allowed and the controls name tools as the server does, except in the rules.
	ToolNames *toolname.Index
	Vetting

	sharedWith []uuid.UUID
	createdBy  uuid.UUID
	owner      vault.Owner
	timeout    time.Duration
	target     mcp.Target
	authType   AuthType
	credential credential
	grant      *token.Grant
	// unusable, if set, stands in place of the target.
	unusable error
}

// PlatformAccount stands for Sluice's own tools in an agent. It has no id and no server.
func PlatformAccount(tools []mcp.Tool) *Account {
	offer := &Offer{Tools: tools}
	return &Account{Side: Platform, Name: string(Platform), Label: "Sluice", Enabled: true, Offer: offer, ToolNames: offer.toolNames().With(string(Platform))}
}

// OpenTo reports whether the actor may bind a shared account.
func (a *Account) OpenTo(actor op.Actor) bool { return actor.Sees(a.sharedWith, a.createdBy) }

// Unusable says why nothing can be sent through the account until a person acts. It is nil if something can.
func (a *Account) Unusable() error { return a.unusable }

// SharedAccounts reads an organization's connections through q. An id that names none is left out.
func (s *Service) SharedAccounts(ctx context.Context, q *db.Queries, organization uuid.UUID, ids ...uuid.UUID) (map[uuid.UUID]*Account, error) {
	rows, err := q.SharedConnectionsByID(ctx, organization, ids)
	if err != nil {
		return nil, err
	}
	accounts, err := s.accounts(ctx, q, rows...)
	byID := make(map[uuid.UUID]*Account, len(accounts))
	for _, a := range accounts {
		byID[a.ID] = a
	}
	return byID, err
}

// PersonalAccounts reads a member's own accounts on some services, by service: the main one, then the rest from the
// oldest.
func (s *Service) PersonalAccounts(ctx context.Context, q *db.Queries, organization, member uuid.UUID, services []string) (map[string][]*Account, error) {
	rows, err := q.PersonalConnections(ctx, member, organization, append([]string{}, services...))
	if err != nil {
		return nil, err
	}
	var kept []db.Connection
	for i, row := range rows {
		// An abandoned sign-in matters only where it is all that the person has.
		if !unfinished(&row) || i == 0 || rows[i-1].CatalogKey != row.CatalogKey {
			kept = append(kept, row)
		}
	}
	accounts, err := s.accounts(ctx, q, kept...)
	byService := map[string][]*Account{}
	for _, a := range accounts {
		byService[a.Service] = append(byService[a.Service], a)
	}
	for _, accounts := range byService {
		slices.SortFunc(accounts[1:], func(a, b *Account) int { return slices.Compare(a.ID[:], b.ID[:]) })
	}
	return byService, err
}

// Account reads one connection through q, for a call that an agent makes on a caller's behalf. It refuses one that is
// neither the organization's nor the caller's to speak through.
func (s *Service) Account(ctx context.Context, q *db.Queries, caller op.Actor, id uuid.UUID) (*Account, error) {
	row, err := q.Connection(ctx, id)
	switch {
	case err != nil:
		return nil, store.OrMissing(err, "connection")
	case SideOf(&row) == Shared && row.OrganizationID == caller.OrganizationID:
	case !Personal.shows(caller, &row) || !caller.Can(op.AccountsUse):
		return nil, fault.New(fault.Conflict, "connection.caller_lost_account")
	}
	accounts, err := s.accounts(ctx, q, row)
	if err != nil {
		return nil, err
	}
	return accounts[0], nil
}

func (s *Service) accounts(ctx context.Context, q *db.Queries, rows ...db.Connection) ([]*Account, error) {
	grants, err := s.grantsOf(ctx, q, rows)
	if err != nil {
		return nil, err
	}
	accounts := make([]*Account, len(rows))
	for i, row := range rows {
		if accounts[i], err = s.account(&row, grants[row.ID]); err != nil {
			return nil, err
		}
	}
	return accounts, nil
}

func (s *Service) grantsOf(ctx context.Context, q *db.Queries, rows []db.Connection) (map[uuid.UUID]*token.Grant, error) {
	var ids []uuid.UUID
	for _, row := range rows {
		if row.AuthType == AuthOAuth {
			ids = append(ids, row.ID)
		}
	}
	return s.grants.GrantsOf(ctx, q, ids...)
}

func (s *Service) account(row *db.Connection, held *token.Grant) (*Account, error) {
	offer, err := decodeOffer(row.Offer)
	if err != nil {
		return nil, err
	}
	vetting, err := vettingOf(row)
	if err != nil {
		return nil, err
	}
	a := &Account{
		ID: row.ID, Organization: row.OrganizationID, Side: SideOf(row), Name: row.Name, Label: row.Label, Host: hostOf(row), Service: row.CatalogKey,
		Generation: row.Generation, Enabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions,
		Allowed: row.AllowedTools, Offer: offer, Vetting: vetting, sharedWith: row.SharedWith, createdBy: row.CreatedBy,
		owner:   token.Owner(row.OrganizationID, row.OwnerID),
		timeout: time.Duration(row.TimeoutSeconds) * time.Second, authType: row.AuthType, grant: held,
	}
	a.readToolNames(row)
	a.unusable = s.unlock(a, row)
	return a, nil
}

// unlock gives an account its URL and its credential, or else says why nothing can be sent through it.
func (s *Service) unlock(a *Account, row *db.Connection) error {
	if !row.IsEnabled {
		return errDisabled
	}
	if why := whySignInIsMissing(row, a.grant); !why.IsZero() {
		return &Unusable{Reason: i18n.Join(why, s.whereToSignIn(a))}
	}
	address, err := s.openURL(row)
	if err != nil {
		s.log.Error("a URL cannot be read", "error", err)
		return errUnreadableURL
	}
	if a.credential, err = s.open(row); err != nil {
		s.log.Error("a credential cannot be read", "error", err)
		return errUnreadableCredential
	}
	a.target = mcp.Target{
		Account: sessionKey(row.ID, row.Generation), URL: address, Header: a.credential.header(),
		Transport: mcp.Transport(row.Transport),
	}
	return nil
}

func sessionKey(id uuid.UUID, generation int32) string { return fmt.Sprintf("%s/%d", id, generation) }
