package connection

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/google/uuid"

	"sluice/internal/store"
	"sluice/internal/upstream"
)

// Unusable is why nothing was sent through a connection, as a sentence that is safe to show.
type Unusable string

func (u Unusable) Error() string { return string(u) }

const (
	errDisabled   Unusable = "The connection is switched off."
	errUnreadable Unusable = "The connection's stored credential cannot be read. Enter it again."
)

// Account is a connection as calls use it, at one moment. It must not be changed.
type Account struct {
	ID uuid.UUID
	// Name is the tool prefix, and Label what people call the account.
	Name, Label, Host string
	// Generation rises when the URL or the credential is replaced.
	Generation          int32
	Enabled             bool
	IncludeInstructions bool
	Allowed             Allowlist
	// Offer is nil until the server has been listed.
	Offer *Offer

	timeout    time.Duration
	target     upstream.Target
	credential credential
	// unusable, if set, stands in place of the target.
	unusable error
}

// Accounts reads an organization's connections through q. An id that names none is left out.
func (s *Service) Accounts(ctx context.Context, q *store.Queries, organization uuid.UUID, ids ...uuid.UUID) (map[uuid.UUID]*Account, error) {
	rows, err := q.ConnectionsByID(ctx, organization, ids)
	if err != nil {
		return nil, err
	}
	accounts := make(map[uuid.UUID]*Account, len(rows))
	for _, row := range rows {
		if accounts[row.ID], err = s.account(&row); err != nil {
			return nil, err
		}
	}
	return accounts, nil
}

func (s *Service) account(row *store.Connection) (*Account, error) {
	offer, err := decodeOffer(row.Offer)
	if err != nil {
		return nil, err
	}
	a := &Account{
		ID: row.ID, Name: row.Name, Label: row.Label, Host: hostOf(row.URL), Generation: row.Generation,
		Enabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions, Allowed: row.AllowedTools, Offer: offer,
		timeout: time.Duration(row.TimeoutSeconds) * time.Second,
	}
	if !row.IsEnabled {
		a.unusable = errDisabled
		return a, nil
	}
	if a.credential, err = s.open(row); err != nil {
		s.log.Error("a credential cannot be read", "error", err)
		a.unusable = errUnreadable
		return a, nil
	}
	a.target = upstream.Target{
		Account: sessionKey(row.ID, row.Generation), URL: row.URL, Header: a.credential.header(),
		Transport: upstream.Transport(row.Transport),
	}
	return a, nil
}

func sessionKey(id uuid.UUID, generation int32) string { return fmt.Sprintf("%s/%d", id, generation) }

// hostOf is the part of a stored URL that may be shown and logged. The rest may carry a key.
func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Host
}

// Call runs a tool through an account, within the connection's time limit. Its error is an [Unusable] or an
// [*upstream.Error].
func (s *Service) Call(ctx context.Context, a *Account, r upstream.Request) (upstream.Result, error) {
	if a.unusable != nil {
		return upstream.Result{}, a.unusable
	}
	ctx, cancel := context.WithTimeout(ctx, a.timeout)
	defer cancel()
	result, err := s.servers.Call(ctx, a.target, r)
	if failure, ok := errors.AsType[*upstream.Error](err); ok {
		if failure.CastsDoubt() {
			s.probes.forget(a.ID)
		}
		if said := failure.RPC; said != nil {
			failure.RPC = &upstream.RPCError{Code: said.Code, Message: a.credential.redact(said.Message)}
		}
	}
	return result, err
}
