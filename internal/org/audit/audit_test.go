package audit_test

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/audit"
	"sluice/internal/org/identity"
	"sluice/internal/testkit"
)

const password = "correct horse battery"

// fixture is the audit log, with the identity service to put events into it.
type fixture struct {
	*testing.T
	people   *identity.Service
	pipeline *op.Pipeline
}

func newFixture(t *testing.T) fixture {
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	database, err := store.Open(t.Context(), testkit.MigratedDatabase(t), log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(database.Close)

	pipeline := op.NewPipeline(database, op.Rates{Operations: 100_000, ToolCalls: 100_000}, log)
	people := identity.New(identity.Config{DB: database, Events: &event.Bus{}, PublicURL: "https://sluice.example", WeakHashes: true})
	people.Register(pipeline)
	audit.New(database).Register(pipeline)
	if err := people.Bootstrap(t.Context(), "owner@example.com", password); err != nil {
		t.Fatal(err)
	}
	return fixture{T: t, people: people, pipeline: pipeline}
}

func do[In, Out any](f fixture, operation op.Operation[In, Out], actor op.Actor, in In) Out {
	f.Helper()
	out, err := op.Invoke(f.Context(), f.pipeline, operation, actor, in)
	if err != nil {
		f.Fatalf("%s: %v", operation.Name, err)
	}
	return out
}

func (f fixture) actor(session identity.SignedIn) op.Actor {
	f.Helper()
	actor, err := f.people.BySession(f.Context(), session.Token, uuid.Nil)
	if err != nil {
		f.Fatal(err)
	}
	return actor
}

func TestTheAuditLogPagesFromTheNewestEvent(t *testing.T) {
	f := newFixture(t)
	stranger := op.Actor{Address: "192.0.2.1"}
	owner := f.actor(do(f, identity.Login, stranger, identity.LoginInput{Email: "owner@example.com", Password: password}))
	invitation := do(f, identity.InviteMember, owner,
		identity.InviteMemberInput{Email: "ada@example.com", Role: identity.RoleViewer})
	ada := f.actor(do(f, identity.AcceptInvitation, stranger,
		identity.AcceptInvitationInput{Token: invitation.Token, Password: password}))

	_, err := op.Invoke(t.Context(), f.pipeline, audit.ListEvents, ada, audit.Query{})
	if refusal, ok := errors.AsType[*fault.Error](err); !ok || refusal.Code != fault.Forbidden {
		t.Fatalf("a viewer read the log, and got %v", err)
	}
	do(f, identity.ChangeRole, owner, identity.ChangeRoleInput{ID: ada.ID, Role: identity.RoleBuilder})

	var got []string
	for cursor := (op.Cursor{Limit: 2}); ; {
		page := do(f, audit.ListEvents, owner, audit.Query{Cursor: cursor})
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
