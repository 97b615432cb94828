package identity_test

import (
	"errors"
	"log/slog"
	"net/url"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"sluice/internal/core/event"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/audit"
	"sluice/internal/org/identity"
	"sluice/internal/testkit"
)

const (
	publicURL   = "https://sluice.example"
	ownerEmail  = "owner@example.com"
	password    = "correct horse battery"
	newPassword = "another good password"
)

var stranger = op.Actor{Address: "192.0.2.1"}

// fixture is one process of Sluice on a database of its own.
type fixture struct {
	*testing.T
	url      string
	db       *store.DB
	people   *identity.Service
	pipeline *op.Pipeline
}

func emptyFixture(t *testing.T) *fixture {
	t.Parallel()
	return open(t, testkit.MigratedDatabase(t))
}

// newFixture also returns the first owner, who administers the deployment.
func newFixture(t *testing.T) (*fixture, op.Actor) {
	f := emptyFixture(t)
	f.check(f.people.Bootstrap(t.Context(), ownerEmail, password))
	return f, f.signIn(ownerEmail)
}

func open(t *testing.T, databaseURL string) *fixture {
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	database, err := store.Open(t.Context(), databaseURL, log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(database.Close)
	f := &fixture{
		T:      t,
		url:    databaseURL,
		db:     database,
		people: identity.New(identity.Config{DB: database, Events: &event.Bus{}, PublicURL: publicURL + "/", WeakHashes: true}),
	}
	f.pipeline = op.NewPipeline(database, op.Rates{Operations: 100_000, ToolCalls: 100_000}, log)
	f.people.Register(f.pipeline)
	audit.New(database).Register(f.pipeline)
	return f
}

// replica opens a second process on the same database.
func (f *fixture) replica() *fixture { return open(f.T, f.url) }

// try runs an operation, and returns only its error.
func try[In, Out any](f *fixture, o op.Operation[In, Out], actor op.Actor, in In) error {
	_, err := op.Invoke(f.Context(), f.pipeline, o, actor, in)
	return err
}

// do runs an operation that must succeed.
func do[In, Out any](f *fixture, o op.Operation[In, Out], actor op.Actor, in In) Out {
	f.Helper()
	out, err := op.Invoke(f.Context(), f.pipeline, o, actor, in)
	if err != nil {
		f.Fatalf("%s: %v", o.Name, err)
	}
	return out
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) wantRefused(code fault.Code, err error) fault.Error {
	f.Helper()
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Code != code {
		f.Fatalf("got %#v, want a refusal as %s", err, code)
	}
	return *refusal
}

func (f *fixture) wantInvalid(field string, err error) {
	f.Helper()
	if fields := f.wantRefused(fault.InvalidInput, err).Fields; len(fields) != 1 || fields[0].Field != field {
		f.Fatalf("got problems %v, want one on %s", fields, field)
	}
}

func (f *fixture) login(from op.Actor, email, password string) error {
	return try(f, identity.Login, from, identity.LoginInput{Email: email, Password: password})
}

func (f *fixture) session(email string) identity.SignedIn {
	f.Helper()
	return do(f, identity.Login, stranger, identity.LoginInput{Email: email, Password: password})
}

func (f *fixture) signIn(email string) op.Actor {
	f.Helper()
	return f.actor(f.session(email))
}

func (f *fixture) actor(session identity.SignedIn) op.Actor {
	f.Helper()
	actor, err := f.people.BySession(f.Context(), session.Token, uuid.Nil)
	f.check(err)
	return actor
}

func (f *fixture) wantEnded(session identity.SignedIn) {
	f.Helper()
	if _, err := f.people.BySession(f.Context(), session.Token, uuid.Nil); !errors.Is(err, identity.ErrNoSession) {
		f.Fatalf("the session has not ended: %v", err)
	}
}

func (f *fixture) invite(by op.Actor, email string, role identity.Role) identity.NewInvitation {
	f.Helper()
	return do(f, identity.InviteMember, by, identity.InviteMemberInput{Email: email, Role: role})
}

func (f *fixture) accept(token, password string) error {
	return try(f, identity.AcceptInvitation, stranger, identity.AcceptInvitationInput{Token: token, Password: password})
}

func (f *fixture) join(by op.Actor, email string, role identity.Role) op.Actor {
	f.Helper()
	in := identity.AcceptInvitationInput{Token: f.invite(by, email, role).Token, Password: password}
	return f.actor(do(f, identity.AcceptInvitation, stranger, in))
}

// inNewOrganization creates another organization, and returns the first owner acting in it.
func (f *fixture) inNewOrganization(owner op.Actor) op.Actor {
	f.Helper()
	created := do(f, identity.CreateOrganization, owner, identity.OrganizationInput{Name: "Elsewhere"})
	actor, err := f.people.BySession(f.Context(), f.session(owner.Email).Token, created.ID)
	f.check(err)
	return actor
}

func (f *fixture) setRole(by, member op.Actor, role identity.Role) error {
	return try(f, identity.ChangeRole, by, identity.ChangeRoleInput{ID: member.ID, Role: role})
}

func (f *fixture) newKey(holder op.Actor, scopes ...op.Permission) identity.NewAPIKey {
	f.Helper()
	return do(f, identity.CreateAPIKey, holder, identity.CreateAPIKeyInput{Name: "bot", Scopes: scopes})
}

func (f *fixture) byKey(key identity.NewAPIKey) op.Actor {
	f.Helper()
	actor, err := f.people.ByKey(f.Context(), key.Key)
	f.check(err)
	return actor
}

func (f *fixture) useKey(key identity.NewAPIKey) error {
	_, err := f.people.ByKey(f.Context(), key.Key)
	return err
}

func (f *fixture) auditEvents(reader op.Actor, action, outcome string) []audit.AuditEvent {
	f.Helper()
	events := do(f, audit.ListEvents, reader, audit.Query{Cursor: op.Cursor{Limit: 200}}).Items
	return slices.DeleteFunc(events, func(e audit.AuditEvent) bool {
		return e.Action != action || string(e.Outcome) != outcome
	})
}

// sql runs a statement behind Sluice's back, and returns its first column as text.
func (f *fixture) sql(statement string, args ...any) []string {
	f.Helper()
	conn, err := pgx.Connect(f.Context(), f.url)
	f.check(err)
	defer conn.Close(f.Context())
	rows, err := conn.Query(f.Context(), statement, args...)
	f.check(err)
	column, err := pgx.CollectRows(rows, pgx.RowTo[string])
	f.check(err)
	return column
}

func (f *fixture) expire(table string) {
	f.Helper()
	f.sql("UPDATE " + table + " SET expires_at = now() - interval '1 second'")
}

// tokenOf checks that a link leads to the page, and returns its token.
func (f *fixture) tokenOf(page, link string) string {
	f.Helper()
	parsed, err := url.Parse(link)
	f.check(err)
	token := parsed.Query().Get("token")
	if token == "" || link != publicURL+page+"?token="+token {
		f.Fatalf("%q is not a link to %s", link, page)
	}
	return token
}

// race runs n attempts at once, and counts them by outcome: "" for a success, else the refusal's code.
func race(n int, attempt func(i int) error) map[fault.Code]int {
	errs := make([]error, n)
	var attempts sync.WaitGroup
	for i := range n {
		attempts.Go(func() { errs[i] = attempt(i) })
	}
	attempts.Wait()
	outcomes := map[fault.Code]int{}
	for _, err := range errs {
		refusal, ok := errors.AsType[*fault.Error](err)
		switch {
		case err == nil:
			outcomes[""]++
		case ok:
			outcomes[refusal.Code]++
		default:
			outcomes[fault.Code(err.Error())]++
		}
	}
	return outcomes
}
