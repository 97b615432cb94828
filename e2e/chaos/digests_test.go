package chaos

import (
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/keyring"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/testkit/assert"
)

// digester returns a function that gives, in hex, what a deployment stores as the arguments_hash of some arguments.
func digester(t testing.TB, databaseURL, masterKey string) func(arguments string) string {
	t.Helper()
	var key vault.Key
	assert.NoError(t, key.UnmarshalText([]byte(masterKey)))
	conn, err := pgx.Connect(t.Context(), databaseURL)
	assert.NoError(t, err)
	defer conn.Close(t.Context())
	lasting, err := keyring.Lasting(t.Context(), db.New(conn), vault.New(key))
	assert.NoError(t, err)
	return func(arguments string) string {
		hash := sha256.Sum256([]byte(arguments))
		return hex.EncodeToString(lasting.Digest(hash[:]))
	}
}
