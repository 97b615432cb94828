package keyring

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"sluice/internal/store"
	"sluice/internal/vault"
)

// States returns the vault for what clients hold and bring back. A rotation cannot reach those values, so they have a
// key of their own, which is kept sealed in the database.
func States(ctx context.Context, db *store.DB, secrets *vault.Vault) (*vault.Vault, error) {
	place := vault.Place{Owner: vault.Organization(uuid.Nil), Field: "deployment.state_key"}
	sealed, err := db.ClaimStateKey(ctx, secrets.Seal(place, vault.NewKey().Reveal()))
	if err != nil {
		return nil, err
	}
	var key vault.Key
	if text, err := secrets.Open(place, sealed); err != nil || key.UnmarshalText(text) != nil {
		return nil, errors.New("deployment.state_key in the database was altered: set it to NULL, which costs only the calls that are asking for input")
	}
	return vault.New(key), nil
}
