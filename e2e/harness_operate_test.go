package e2e

import (
	"crypto/rand"
	"slices"
	"testing"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/protobuf/types/known/durationpb"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mapserver"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// changed is the same deployment with other settings, on a port of its own. It starts nothing.
func (s *instance) changed(t testing.TB, settings ...string) *instance {
	return newInstance(t, s.settings, settings)
}

// succeeds runs a command with the instance's settings, and returns what it printed.
func (s *instance) succeeds(t testing.TB, args ...string) string {
	t.Helper()
	printed, code := finish(t, command(t, s.settings, args...))
	if code != 0 {
		t.Fatalf("sluice %v exited with %d: %s", args, code, printed)
	}
	return printed
}

func (s *instance) fails(t testing.TB, args ...string) string {
	t.Helper()
	printed, code := finish(t, command(t, s.settings, args...))
	if code != 1 {
		t.Fatalf("sluice %v exited with %d, want 1: %s", args, code, printed)
	}
	return printed
}

// emptyStores are the settings of a new database and a new namespace.
func emptyStores(t testing.TB) []string {
	t.Helper()
	namespace, service := rand.Text(), temporalClient(t).WorkflowService()
	_, err := service.RegisterNamespace(t.Context(), &workflowservice.RegisterNamespaceRequest{
		Namespace: namespace, WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
	})
	must(t, err)
	testkit.Eventually(t, "the new namespace", func() bool {
		_, err := service.CountWorkflowExecutions(t.Context(), &workflowservice.CountWorkflowExecutionsRequest{Namespace: namespace})
		return err == nil
	})
	return []string{
		"SLUICE_DATABASE_URL=" + testkit.Database(t), "SLUICE_TEMPORAL_ADDRESS=" + testkit.Engine(t).TemporalAddress, "SLUICE_TEMPORAL_NAMESPACE=" + namespace,
	}
}

func (s *instance) tables(t testing.TB) []string {
	return s.query(t, "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")
}

// busy is a stopped deployment with a value in every sealed column, and every kind of work left open.
type busy struct {
	*hosted
	sluice   *instance
	signedIn *oauthScene
	hooks    *receiver
	app      *application
	tokens   tokenPair

	// approved has not been sent, and waiting and byApp wait for a decision. Each has its name as its argument.
	done, approved, waiting, byApp, byRun call
	answered, open                        run
	routine                               routine
	searched, searching                   search
	pipeline                              pipeline
	signIn                                signIn
	unread                                document
	callback                              string
}

func newBusy(t *testing.T) *busy {
	sluice := start(t)
	owner := sluice.administrator(t)
	b := &busy{sluice: sluice, hooks: newReceiver(t), signedIn: owner.oauthScene("none", oauthserver.Options{}, object{"name": "signed"})}
	b.hosted = &hosted{owner.scene("writes", mcpserver.Options{Token: "marker-token-4d1e"}), owner.brain("openai", playing(using("notes_read", `{}`)))}
	b.agent = owner.publishSpec(b.model.spec(bind(b.connection, "writes")))
	owner.post("/credits/grants", object{"amount": 100}).want(201)
	b.change(object{"prices": object{"write": 7}})
	b.done = b.hold(`{"is":"done"}`)
	owner.post("/approvals/"+b.done.ID, object{"approved": true, "note": "Agreed."}).want(200)
	b.bot.await(b.done, "succeeded")
	b.answered = owner.reaches(owner.ask(b.agent, "Look."), "completed")
	b.routine = as[routine](owner.post("/routines", newRoutine(b.agent)), 201)
	owner.places(object{"credits_per_record": 0, "minimum_credits": 0}, mapserver.Many(10)...)
	b.searched, b.pipeline = owner.ends(owner.seek(dentists), "COMPLETE", "target_reached", 10, 0), owner.approvedPipeline()

	base := owner.base("Handbook")
	owner.takeIn(base, "ready", asFile("read.md", "A refund."))

	at := b.signedIn
	owner.post(mine, object{"name": "mine", "url": b.server.URL, "auth_token": "marker-token-4d1e"}).want(201)
	owner.connect("challenged", at.server.URL)
	owner.post("/mcp-catalog", object{"key": "wiki", "name": "Wiki", "url": at.server.URL, "auth": "oauth"}).want(201)
	account := owner.signInAs("first", at.provider, mine, object{"name": "wiki", "catalog_key": "wiki"})
	owner.post("/mcp-catalog", object{"key": "other", "name": "Other", "url": at.server.URL + "/other", "auth": "oauth"}).want(201)
	owner.put("/mcp-catalog/other/oauth-client", object{"client_id": "stored", "client_secret": "marker-client-secret"}).want(200)
	watch := as[routine](owner.post("/watches", newRoutine(owner.publishSpec(b.model.spec(bindOwn("wiki", "writes"))), object{"connection_id": account.ID})), 201)
	b.model.follow(playing())
	owner.answer(as[run](owner.post("/watches/"+watch.ID+"/run", nil), 202))
	doomed := owner.signInAs("second", at.provider, organization, object{"name": "doomed", "url": at.server.URL})
	b.signIn = owner.startSignIn(organization, object{"name": "late", "url": at.server.URL})
	b.callback = at.provider.Consent(t, b.signIn.AuthorizationURL, "third")

	b.model.follow(playing(using("notes_write", `{"is":"byRun"}`)))
	b.open = owner.ask(b.agent, "Write.")
	b.byRun = owner.holds(b.open)
	b.app = sluice.application(t, b.agent.MCPURL)
	b.tokens = b.app.signIn(owner)
	b.byApp = b.app.bearing(b.tokens).mcp(b.agent, oldEra).hold("notes_write", `{"is":"byApp"}`)
	sluice.stop(t)

	// Without Temporal, what is begun from here on stays as it is.
	settings := sluice.settings
	sluice.settings = append(slices.Clone(settings), "SLUICE_ROLES=api", "SLUICE_TEMPORAL_ADDRESS="+newGate(t, "").address)
	sluice.run(t)
	// Whether a call's end is told depends on how soon it is collected, so the webhook does not take that kind.
	owner.webhook(b.hooks.URL, object{"kinds": []string{"approval_requested"}})
	b.approved, b.waiting = b.hold(`{"is":"approved"}`), b.hold(`{"is":"waiting"}`)
	owner.approve(b.approved)
	b.searching = owner.seek(dentists)
	b.unread.ID = owner.make("/knowledge-bases/"+base+"/documents", asFile("unread.md", "Another refund."))
	owner.delete(organization + "/" + doomed.ID).want(204)
	sluice.stop(t)
	sluice.settings = settings
	return b
}

func (b *busy) readsWithItsGrant() {
	b.bot.t.Helper()
	b.bot.await(as[call](b.bot.submit(b.signedIn.agent, "signed_read", `{}`), 200), "succeeded")
}
