package keyring

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

var errStateKeyAltered = errors.New("deployment.state_key in the database was altered: set it to NULL, " +
	"after which the calls that are asking for input fail, and each idempotency key in use is refused")

// Lasting returns the vault for what a rotation cannot reach: the states that clients hold and bring back, and the
// digests of requests. It has a key of its own, which is kept sealed in the database.
func Lasting(ctx context.Context, q *db.Queries, secrets *vault.Vault) (*vault.Vault, error) {
	place := vault.Place{Owner: vault.Organization(uuid.Nil), Field: "deployment.state_key"}
	sealed, err := q.ClaimStateKey(ctx, secrets.Seal(place, vault.NewKey().Reveal()))
	if err != nil {
		return nil, err
	}
	text, err := secrets.Open(place, sealed)
	if err != nil {
		return nil, errStateKeyAltered
	}
	var key vault.Key
	if err := key.UnmarshalText(text); err != nil {
		return nil, errStateKeyAltered
	}
	return vault.New(key), nil
}
