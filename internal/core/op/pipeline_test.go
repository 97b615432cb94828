package op_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/testkit"

	"github.com/jackc/pgx/v5/pgconn"
)

var plenty = op.Rates{Operations: 1000, ToolCalls: 1000}

// offline is a pipeline with no database, for actors with no organization, who are never audited.
func offline(rates op.Rates) *op.Pipeline {
	return op.NewPipeline(nil, rates, slog.New(slog.DiscardHandler))
}

func code(err error) fault.Code {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.Code
	} else if err != nil {
		return "not a refusal"
	}
	return ""
}

func succeed(context.Context, *op.Request, op.Nothing) (op.Nothing, error) { return op.Nothing{}, nil }

func TestAnActorIsAdmittedByKindAndPermission(t *testing.T) {
	run := []op.Permission{op.AgentsRun}
	anonymous := op.Actor{Permissions: run}
	key := op.Actor{Kind: op.Key, Permissions: run}
	person := op.Actor{Kind: op.Person}
	for name, c := range map[string]struct {
		spec  op.Spec
		actor op.Actor
		want  fault.Code
	}{
		"a stranger where anyone may":     {op.Spec{Access: op.Anyone}, anonymous, ""},
		"a stranger by default":           {op.Spec{}, anonymous, fault.Unauthenticated},
		"a key by default":                {op.Spec{}, key, ""},
		"one of the permissions":          {op.Spec{Needs: []op.Permission{op.AuditView, op.AgentsRun}}, key, ""},
		"none of the permissions":         {op.Spec{Needs: run}, person, fault.Forbidden},
		"a key where a person is needed":  {op.Spec{Access: op.InPerson, Needs: run}, key, fault.Forbidden},
		"a person":                        {op.Spec{Access: op.InPerson}, person, ""},
		"a person without the deployment": {op.Spec{Access: op.DeploymentAdmin}, person, fault.Forbidden},
		"the administrator's key":         {op.Spec{Access: op.DeploymentAdmin}, op.Actor{Kind: op.Key, DeploymentAdmin: true}, fault.Forbidden},
		"the administrator":               {op.Spec{Access: op.DeploymentAdmin}, op.Actor{Kind: op.Person, DeploymentAdmin: true}, ""},
	} {
		p, read := offline(plenty), false
		op.Handle(p, op.Operation[op.Nothing, op.Nothing](c.spec), succeed)
		_, err := p.Run(t.Context(), p.Endpoints[0], c.actor, func() ([]byte, error) {
			read = true
			return []byte("{}"), nil
		})
		if code(err) != c.want || read != (c.want == "") {
			t.Errorf("%s: got %v, want %q; the input was read: %t", name, err, c.want, read)
		}
	}
}

// The clock stands still in this test, so that no allowance refills.
func TestEachCredentialHasAnAllowanceOfEachClass(t *testing.T) { synctest.Test(t, spendAllowances) }

func spendAllowances(t *testing.T) {
	p := offline(op.Rates{Operations: 2, ToolCalls: 1})
	first, second := op.Actor{Kind: op.Key, ID: uuid.New()}, op.Actor{Kind: op.Key, ID: uuid.New()}
	moved := first
	moved.Address = "192.0.2.9"
	from := func(address string) op.Actor { return op.Actor{Address: address} }
	for i, step := range []struct {
		actor op.Actor
		class op.RateClass
		want  fault.Code
	}{
		{first, op.Operations, ""},
		{first, op.Operations, ""},
		{moved, op.Operations, fault.RateLimited},
		{second, op.Operations, ""},
		{first, op.ToolCalls, ""},
		{first, op.ToolCalls, fault.RateLimited},
		{from("192.0.2.1"), op.ToolCalls, ""},
		{from("192.0.2.1"), op.ToolCalls, fault.RateLimited},
		{from("192.0.2.2"), op.ToolCalls, ""},
		{from("2001:db8::1"), op.ToolCalls, ""},
		{from("2001:db8::2"), op.ToolCalls, fault.RateLimited},
		{from("2001:db8:0:1::1"), op.ToolCalls, ""},
	} {
		err := p.Admit(t.Context(), op.Spec{Access: op.Anyone, Rate: step.class}, step.actor)
		if code(err) != step.want {
			t.Errorf("step %d: got %v, want %q", i, err, step.want)
		}
		if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.RetryAfter < 30*time.Second {
			t.Errorf("step %d: retry after %s", i, refusal.RetryAfter)
		}
	}
}

func TestAnUnexpectedErrorGoesToTheLogAndNotToTheCaller(t *testing.T) {
	var log bytes.Buffer
	p := op.NewPipeline(nil, plenty, slog.New(slog.NewTextHandler(&log, nil)))
	refusal := p.Explain(t.Context(), "testing", errors.New("an inner detail"))
	toldTheCaller := strings.Contains(refusal.Message.String(), "detail")
	logged := strings.Contains(log.String(), "an inner detail")
	if refusal.Code != fault.Internal || toldTheCaller || !logged {
		t.Errorf("got %+v, and logged %q", refusal, &log)
	}
	refusal = p.Explain(t.Context(), "testing", pgconn.ErrConnClosed)
	if refusal.Code != fault.Unavailable || refusal.RetryAfter == 0 {
		t.Errorf("a lost database gave %+v", refusal)
	}
	if refusal := p.Explain(t.Context(), "testing", io.ErrUnexpectedEOF); refusal.Code != fault.Internal {
		t.Errorf("another peer's broken connection gave %+v", refusal)
	}
}

// audited is a pipeline over a real database with one organization.
type audited struct {
	*op.Pipeline
	db    *store.DB
	actor op.Actor
}

func newAudited(t *testing.T, rates op.Rates) audited {
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	database, err := store.Open(t.Context(), testkit.MigratedDatabase(t), log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(database.Close)
	actor := op.Actor{Kind: op.Person, ID: uuid.New(), OrganizationID: uuid.New(), Label: i18n.Verbatim("ada")}
	if err := database.CreateOrganization(t.Context(), actor.OrganizationID, "Acme"); err != nil {
		t.Fatal(err)
	}
	return audited{op.NewPipeline(database, rates, log), database, actor}
}

func (a audited) want(t *testing.T, want ...string) {
	t.Helper()
	events, err := a.db.SearchAuditEvents(t.Context(), db.SearchAuditEventsParams{
		OrganizationID: a.actor.OrganizationID,
		Before:         uuid.Max,
		PageSize:       100,
	})
	slices.Reverse(events)
	got := op.Map(events, func(e db.AuditEvent) string { return e.Action + " " + string(e.Outcome) + ": " + e.Detail })
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("audited %q, %v, want %q", got, err, want)
	}
}

func TestAChangeAndItsAuditEventCommitTogether(t *testing.T) {
	a := newAudited(t, plenty)
	type input struct {
		ID   uuid.UUID `json:"id"`
		Fail string    `json:"fail,omitzero"`
	}
	create := op.Operation[input, op.Nothing]{Name: "create"}
	op.Handle(a.Pipeline, create, func(ctx context.Context, r *op.Request, in input) (op.Nothing, error) {
		return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
			r.About(in.ID, "a %s", "thing")
			if err := tx.CreateOrganization(ctx, in.ID, "thing"); err != nil {
				return err
			}
			switch in.Fail {
			case "change":
				return fault.NewFrom(fault.Conflict, i18n.Verbatim("No."))
			case "audit":
				r.About(in.ID, "Postgres refuses \x00")
			}
			return nil
		})
	})

	// The same id each time: the last attempt succeeds only if the others left nothing behind.
	id := uuid.New()
	for _, step := range []struct {
		fail string
		want fault.Code
	}{{"change", fault.Conflict}, {"audit", fault.Internal}, {"", ""}} {
		if _, err := op.Invoke(t.Context(), a.Pipeline, create, a.actor, input{id, step.fail}); code(err) != step.want {
			t.Errorf("failing %q: got %v", step.fail, err)
		}
	}

	a.want(t, "create refused: No.", "create refused: Sluice failed unexpectedly. Its log has the cause.", "create done: a thing")
}

func TestReadsAreAuditedOnlyWhenForbiddenAndFloodsNever(t *testing.T) {
	a := newAudited(t, op.Rates{Operations: 4})
	for _, spec := range []op.Spec{
		{Name: "read", ReadOnly: true},
		{Name: "call", OwnLog: true},
		{Name: "peek", ReadOnly: true, Needs: []op.Permission{op.AuditView}},
		{Name: "change"},
		{Name: "flood"},
	} {
		o := op.Operation[op.Nothing, op.Nothing](spec)
		op.Handle(a.Pipeline, o, func(context.Context, *op.Request, op.Nothing) (op.Nothing, error) {
			return op.Nothing{}, fault.Missing("agent")
		})
		if _, err := op.Invoke(t.Context(), a.Pipeline, o, a.actor, op.Nothing{}); err == nil {
			t.Errorf("%s succeeded", spec.Name)
		}
	}
	a.want(t, "peek refused: This needs the permission audit:view.", "change refused: There is no such agent.")
}

func TestARefusalIsAuditedAfterItsCallerHasLeft(t *testing.T) {
	a := newAudited(t, plenty)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := a.Admit(ctx, op.Spec{Name: "peek", Needs: []op.Permission{op.AuditView}}, a.actor); code(err) != fault.Forbidden {
		t.Errorf("got %v", err)
	}
	a.want(t, "peek refused: This needs the permission audit:view.")
}

func TestARefusalIsAuditedWhateverTextItQuotes(t *testing.T) {
	a := newAudited(t, plenty)
	o := op.Operation[op.Nothing, op.Nothing]{Name: "change"}
	op.Handle(a.Pipeline, o, func(context.Context, *op.Request, op.Nothing) (op.Nothing, error) {
		return op.Nothing{}, fault.NewFrom(fault.Conflict, i18n.Verbatim("a\x00b\xffc"))
	})
	if _, err := op.Invoke(t.Context(), a.Pipeline, o, a.actor, op.Nothing{}); code(err) != fault.Conflict {
		t.Errorf("got %v", err)
	}
	a.want(t, "change refused: a\ufffdb\ufffdc")
}
