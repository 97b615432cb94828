package identity_test

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func TestTheAuditLogPagesFromTheNewestEvent(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleViewer)
	w.refused(fault.Forbidden, try(w, identity.ListAuditEvents, ada, identity.AuditQuery{}))
	w.check(w.setRole(owner, ada, identity.RoleBuilder))

	var got []string
	for cursor := (op.Cursor{Limit: 2}); ; {
		page := do(w, identity.ListAuditEvents, owner, identity.AuditQuery{Cursor: cursor})
		for _, e := range page.Items {
			got = append(got, e.Actor+" "+e.Action+" "+string(e.Outcome)+": "+e.Detail)
		}
		if page.NextCursor == nil {
			break
		}
		cursor.From = *page.NextCursor
	}

	want := []string{
		"owner@example.com change_role done: ada@example.com from viewer to builder",
		"ada@example.com list_audit_events refused: This needs the permission audit:view.",
		"ada@example.com accept_invitation done: ada@example.com as viewer",
		"owner@example.com invite_member done: ada@example.com as viewer",
		"owner@example.com login done: owner@example.com",
		"sluice serve bootstrap done: owner@example.com",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAWrongPasswordIsAuditedWhereTheAccountIsAtHome(t *testing.T) {
	w, owner := newWorld(t)
	abroad := w.elsewhere(owner)
	abroad.Address = "192.0.2.7"

	w.guess(1, abroad, ownerEmail)
	w.guess(1, abroad, "nobody@example.com")

	events := w.audited(owner, "login", "refused")
	if len(events) != 1 || events[0].Actor != ownerEmail || events[0].ActorKind != "" || events[0].Address != "192.0.2.7" {
		t.Errorf("audited %+v", events)
	}
	if events := w.audited(abroad, "login", "refused"); len(events) != 0 {
		t.Errorf("the guesser's organization has %+v", events)
	}
}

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
		w.check(w.people.Tidy(t.Context()))
		before := w.sql("SELECT '' FROM " + table)
		w.expire(table)
		w.check(w.people.Tidy(t.Context()))
		if after := w.sql("SELECT '' FROM " + table); len(before) == 0 || len(after) > 0 {
			t.Errorf("%s has %d rows before they expire and %d after", table, len(before), len(after))
		}
	}
}
