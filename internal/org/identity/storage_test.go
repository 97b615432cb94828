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
	w, owner := newWorld(t)
	const mistyped = "a password in the wrong field"
	w.guess(1, stranger, mistyped)
	secrets := []string{
		password, mistyped, w.session(ownerEmail).Token, w.newKey(owner, op.AgentsRun).Key,
		w.invite(owner, "ada@example.com", identity.RoleMember).Token, w.recover(ownerEmail),
	}
	for _, table := range w.sql("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'") {
		rows := strings.Join(w.sql("SELECT t::text FROM "+table+" t"), "\n")
		for _, secret := range secrets {
			if strings.Contains(rows, secret) || strings.Contains(rows, hex.EncodeToString([]byte(secret))) {
				t.Errorf("%s holds %q", table, secret)
			}
		}
	}
}

func TestTidyDeletesOnlyWhatHasExpired(t *testing.T) {
	w, owner := newWorld(t)
	w.invite(owner, "ada@example.com", identity.RoleMember)
	w.recover(ownerEmail)
	w.guess(1, stranger, ownerEmail)
	w.check(w.db.CreateSetupLink(t.Context(), []byte("hash"), time.Now().Add(time.Hour)))

	for _, table := range []string{"sessions", "invitations", "password_resets", "sign_in_attempts", "setup_links"} {
		w.check(w.people.CleanUp(t.Context()))
		before := w.sql("SELECT '' FROM " + table)
		w.expire(table)
		w.check(w.people.CleanUp(t.Context()))
		if after := w.sql("SELECT '' FROM " + table); len(before) == 0 || len(after) > 0 {
			t.Errorf("%s has %d rows before they expire and %d after", table, len(before), len(after))
		}
	}
}
