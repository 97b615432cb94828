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

// world is one process of Sluice on a database of its own.
type world struct {
	*testing.T
	url      string
	db       *store.DB
	people   *identity.Service
	pipeline *op.Pipeline
}

func emptyWorld(t *testing.T) *world {
	t.Parallel()
	return open(t, testkit.MigratedDatabase(t))
}

// newWorld also returns the first owner, who administers the deployment.
func newWorld(t *testing.T) (*world, op.Actor) {
	w := emptyWorld(t)
	w.check(w.people.Bootstrap(t.Context(), ownerEmail, password))
	return w, w.signIn(ownerEmail)
}

func open(t *testing.T, databaseURL string) *world {
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	database, err := store.Open(t.Context(), databaseURL, log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(database.Close)
	w := &world{T: t, url: databaseURL, db: database, people: identity.New(identity.Config{DB: database, Events: &event.Bus{}, PublicURL: publicURL + "/"})}
	w.pipeline = op.NewPipeline(database, op.Rates{Operations: 100_000, ToolCalls: 100_000}, log)
	w.people.Register(w.pipeline)
	audit.New(database).Register(w.pipeline)
	return w
}

func (w *world) replica() *world { return open(w.T, w.url) }

func try[In, Out any](w *world, o op.Operation[In, Out], actor op.Actor, in In) error {
	_, err := op.Invoke(w.Context(), w.pipeline, o, actor, in)
	return err
}

func do[In, Out any](w *world, o op.Operation[In, Out], actor op.Actor, in In) Out {
	w.Helper()
	out, err := op.Invoke(w.Context(), w.pipeline, o, actor, in)
	if err != nil {
		w.Fatalf("%s: %v", o.Name, err)
	}
	return out
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) refused(code fault.Code, err error) fault.Error {
	w.Helper()
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Code != code {
		w.Fatalf("got %#v, want a refusal as %s", err, code)
	}
	return *refusal
}

func (w *world) invalid(field string, err error) {
	w.Helper()
	if fields := w.refused(fault.InvalidInput, err).Fields; len(fields) != 1 || fields[0].Field != field {
		w.Fatalf("got problems %v, want one on %s", fields, field)
	}
}

func (w *world) login(from op.Actor, email, password string) error {
	return try(w, identity.Login, from, identity.LoginInput{Email: email, Password: password})
}

func (w *world) session(email string) identity.SignedIn {
	w.Helper()
	return do(w, identity.Login, stranger, identity.LoginInput{Email: email, Password: password})
}

func (w *world) signIn(email string) op.Actor {
	w.Helper()
	return w.actor(w.session(email))
}

func (w *world) actor(session identity.SignedIn) op.Actor {
	w.Helper()
	actor, err := w.people.BySession(w.Context(), session.Token, uuid.Nil)
	w.check(err)
	return actor
}

func (w *world) wantEnded(session identity.SignedIn) {
	w.Helper()
	if _, err := w.people.BySession(w.Context(), session.Token, uuid.Nil); !errors.Is(err, identity.ErrNoSession) {
		w.Fatalf("the session has not ended: %v", err)
	}
}

func (w *world) invite(by op.Actor, email string, role identity.Role) identity.NewInvitation {
	w.Helper()
	return do(w, identity.InviteMember, by, identity.InviteMemberInput{Email: email, Role: role})
}

func (w *world) accept(token, password string) error {
	return try(w, identity.AcceptInvitation, stranger, identity.AcceptInvitationInput{Token: token, Password: password})
}

func (w *world) join(by op.Actor, email string, role identity.Role) op.Actor {
	w.Helper()
	in := identity.AcceptInvitationInput{Token: w.invite(by, email, role).Token, Password: password}
	return w.actor(do(w, identity.AcceptInvitation, stranger, in))
}

// elsewhere creates another organization, and returns the first owner acting in it.
func (w *world) elsewhere(owner op.Actor) op.Actor {
	w.Helper()
	created := do(w, identity.CreateOrganization, owner, identity.OrganizationInput{Name: "Elsewhere"})
	actor, err := w.people.BySession(w.Context(), w.session(owner.Email).Token, created.ID)
	w.check(err)
	return actor
}

func (w *world) setRole(by, member op.Actor, role identity.Role) error {
	return try(w, identity.ChangeRole, by, identity.ChangeRoleInput{ID: member.ID, Role: role})
}

func (w *world) newKey(holder op.Actor, scopes ...op.Permission) identity.NewAPIKey {
	w.Helper()
	return do(w, identity.CreateAPIKey, holder, identity.CreateAPIKeyInput{Name: "bot", Scopes: scopes})
}

func (w *world) byKey(key identity.NewAPIKey) op.Actor {
	w.Helper()
	actor, err := w.people.ByKey(w.Context(), key.Key)
	w.check(err)
	return actor
}

func (w *world) useKey(key identity.NewAPIKey) error {
	_, err := w.people.ByKey(w.Context(), key.Key)
	return err
}

func (w *world) audited(reader op.Actor, action, outcome string) []audit.AuditEvent {
	w.Helper()
	events := do(w, audit.ListEvents, reader, audit.Query{Cursor: op.Cursor{Limit: 200}}).Items
	return slices.DeleteFunc(events, func(e audit.AuditEvent) bool { return e.Action != action || string(e.Outcome) != outcome })
}

// sql runs a statement behind Sluice's back, and returns its first column as text.
func (w *world) sql(statement string, args ...any) []string {
	w.Helper()
	conn, err := pgx.Connect(w.Context(), w.url)
	w.check(err)
	defer conn.Close(w.Context())
	rows, err := conn.Query(w.Context(), statement, args...)
	w.check(err)
	column, err := pgx.CollectRows(rows, pgx.RowTo[string])
	w.check(err)
	return column
}

func (w *world) expire(table string) {
	w.Helper()
	w.sql("UPDATE " + table + " SET expires_at = now() - interval '1 second'")
}

// tokenOf checks that a link leads to the page, and returns its token.
func (w *world) tokenOf(page, link string) string {
	w.Helper()
	parsed, err := url.Parse(link)
	w.check(err)
	token := parsed.Query().Get("token")
	if token == "" || link != publicURL+page+"?token="+token {
		w.Fatalf("%q is not a link to %s", link, page)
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
		switch refusal, ok := errors.AsType[*fault.Error](err); {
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
