package identity_test

import (
	"encoding/hex"
	"strings"
	"testing"
	"time"

	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func TestTheDatabaseHoldsNoSecretInTheClear(t *testing.T) {
	f, owner := newFixture(t)
	const mistyped = "a password in the wrong field"
	f.guessPassword(1, stranger, mistyped)
	secrets := []string{
		password, mistyped, f.session(ownerEmail).Token, f.newKey(owner, op.AgentsRun).Key,
		f.invite(owner, "ada@example.com", identity.RoleMember).Token, f.recover(ownerEmail),
	}
	for _, table := range f.sql("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'") {
		rows := strings.Join(f.sql("SELECT t::text FROM "+table+" t"), "\n")
		for _, secret := range secrets {
			if strings.Contains(rows, secret) || strings.Contains(rows, hex.EncodeToString([]byte(secret))) {
				t.Errorf("%s holds %q", table, secret)
			}
		}
	}
}

func TestTidyDeletesOnlyWhatHasExpired(t *testing.T) {
	f, owner := newFixture(t)
	f.invite(owner, "ada@example.com", identity.RoleMember)
	f.recover(ownerEmail)
	f.guessPassword(1, stranger, ownerEmail)
	f.check(f.db.CreateSetupLink(t.Context(), []byte("hash"), time.Now().Add(time.Hour)))

	for _, table := range []string{"sessions", "invitations", "password_resets", "sign_in_attempts", "setup_links"} {
		f.check(f.people.CleanUp(t.Context()))
		before := f.sql("SELECT '' FROM " + table)
		f.expire(table)
		f.check(f.people.CleanUp(t.Context()))
		if after := f.sql("SELECT '' FROM " + table); len(before) == 0 || len(after) > 0 {
			t.Errorf("%s has %d rows before they expire and %d after", table, len(before), len(after))
		}
	}
}
