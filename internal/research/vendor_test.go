package research_test

import (
	"net/http"
	"sync"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

var chiefs = object{"source": "linkedin", "country": "GB", "maxResults": 4, "linkedinParams": object{"personTitle": []string{"CTO"}, "industry": []string{"Retail"}}}

func TestPeopleComeFromAVendorsToolAndCostWhatWasLookedAt(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner := s.Owner
	s.ChangeConnection(object{"prices": object{"write": 50}})
	owner.Post("/research/jobs", apptest.Merge(chiefs, apptest.Spending(0))).Refused(402,
		`"maximumCreditsRequired":12`, `"candidateAllowance":12`, "even if none qualifies")

	found := owner.WantJobEnd(owner.StartSearch(chiefs, object{"city": "Leeds", "geographyPolicy": "allow_country_broaden"}),
		"PARTIAL", "source_exhausted", 3, 4)
	s.WantEffects(`{"after":"","country":"GB","size":3,"titles":["CTO"]}`, `{"after":"c2","country":"GB","size":3,"titles":["CTO"]}`)
	assert.Equal(t, "the calls' keys",
		apptest.Shared(t).Query(t, "SELECT idempotency_key FROM calls WHERE caller_id = $1 AND durable ORDER BY id", found.JobID), []string{"page/1", "page/2"})
	whole := owner.Get("/research/jobs/" + found.JobID).Body
	assert.Contains(t, whole, `"fitScore":null,"fitAssessment":{"scope":"search_filters","matched":["personTitle"]`, `"independentlyVerified":false`,
		"broadened to the whole country", `"industry":"The source's mapping does not pass it to the vendor."`, `"duplicates":1,"filtered":0,"heldOut":1`)
	assert.NotContains(t, whole, "marker-mail", "Person 2")
	owner.WantCredits(96, 0)
	apptest.AwaitWorkflow(t, "research/"+found.JobID, "vendor")

	p := apptest.As[apptest.Pipeline](owner.Post("/research/pipelines", apptest.PipelineFields(object{"policy": chiefs})), 201)
	owner.WantJobEnd(owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Spending(12))), "PARTIAL", "source_exhausted", 3, 4)
	owner.WantJobEnd(owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Spending(12))), "EMPTY", "source_exhausted", 0, 0)

	s.Server.OnCall(func(c *mcpserver.Call) {
		n := len(c.Arguments) // It grows with the cursor, so each page has other people.
		apptest.AnswerWith(c, object{"people": []object{apptest.VendorPerson(n, "Founder"), apptest.VendorPerson(n+1, "Ex-CTO")}, "next": c.Arguments})
	})
	owner.WantJobEnd(owner.StartSearch(chiefs, object{"maxResults": 1}), "EMPTY", "allowance_spent", 0, 3)
	s.Server.OnCall(func(c *mcpserver.Call) { apptest.AnswerWith(c, object{"folk": []object{}}) })
	owner.WantJobEnd(owner.StartSearch(chiefs), "FAILED", "provider_error", 0, 0)
	s.Server.OnCall(func(c *mcpserver.Call) { apptest.AnswerWith(c, object{"people": []object{}, "next": "round"}) })
	owner.WantJobEnd(owner.StartSearch(chiefs), "EMPTY", "page_limit", 0, 0)
	s.Server.OnCall(func(c *mcpserver.Call) { c.Fail("Out of quota for marker-account") })
	assert.Equal(t, "the cause", owner.WantJobEnd(owner.StartSearch(chiefs), "FAILED", "provider_error", 0, 0).Terminal.Detail,
		"The tool reported an error.")

	stores := object{"connection_id": s.Connection.ID, "tool": "read", "mapping": object{
		"arguments": `{"q": search.keyword, "page": page}`, "records": "result.shops", "record": `{"website": item}`,
	}}
	owner.Put("/research/sources/shopify", apptest.Merge(stores, object{"tool": "missing"})).Invalid("tool")
	owner.Put("/research/sources/shopify",
		apptest.Merge(stores, object{"mapping": apptest.Merge(apptest.PeopleMapping, object{"records": "result."})})).Invalid("mapping.records", "Line 1")
	apptest.Shared(t).NewOrganization(t).Put("/research/sources/shopify", stores).Invalid("connection_id")
	owner.Put("/research/sources/shopify", stores).Want(200)
	s.Server.OnCall(func(c *mcpserver.Call) {
		apptest.AnswerWith(c, object{"shops": []string{"teas.example", "https://www.teas.example/"}})
	})
	teas := object{"source": "shopify", "country": "GB", "keyword": "tea", "maxResults": 3, "requiredChannels": []string{"email"}}
	owner.WantJobEnd(owner.StartSearch(teas), "PARTIAL", "source_exhausted", 1, 26)

	owner.Delete(apptest.OrganizationConnections + "/" + s.Connection.ID).Want(204)
	owner.Post("/research/jobs", apptest.Merge(teas, apptest.Spending(78))).Refused(503, "The connection was deleted.")
}

func TestAnUncertainCostKeepsItsHoldUntilItIsKnown(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, mcpserver.RunThenDrop)
	owner, spent := s.Owner, 0
	for outcome, charge := range map[string]int{"not_done": 3, "done": 6} {
		found := owner.AwaitJob(owner.StartSearch(chiefs), "ended_at IS NOT NULL")
		apptest.AwaitWorkflow(t, "research/"+found.JobID, "doubted")
		assert.Contains(t, owner.Get("/research/jobs/"+found.JobID).Body,
			`"stopReason":"provider_outcome_unknown"`, `"held":12,"charged":null`, "12 credits stay held")
		owner.WantCredits(100-spent-12, 12)
		lost := apptest.As[apptest.List[apptest.Call]](owner.Get("/calls/unknown"), 200).Items[0]
		owner.Post("/calls/"+lost.ID+"/settle", object{"outcome": "send_again"}).Refused(409)
		owner.Post("/calls/"+lost.ID+"/settle", object{"outcome": outcome}).Want(200)
		owner.WantJobEnd(owner.AwaitJob(found, "charged IS NOT NULL"), "PARTIAL", "provider_outcome_unknown", 2, charge)
		spent += charge
	}
	assert.Equal(t, "the vendor's calls", len(s.Server.Effects()), 4)

	arrived, released := make(chan bool, 1), make(chan struct{})
	s.Server.OnCall(func(c *mcpserver.Call) {
		arrived <- true
		if c.Wait(released) {
			apptest.LastPeople(c)
		}
	})
	found := owner.StartSearch(chiefs)
	testkit.Receive(t, "the call", arrived)
	owner.Post("/research/jobs/"+found.JobID+"/cancel", nil).Want(200)
	owner.WantCredits(100-spent-12, 12)
	close(released)
	owner.WantJobEnd(owner.AwaitJob(found, "charged IS NOT NULL"), "CANCELLED", "cancelled", 0, 2)
	owner.WantCredits(100-spent-2, 0)
}

func TestAVendorsCallObeysItsConnectionsRules(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner := s.Owner
	s.ChangeConnection(object{"rules": []object{{"when": "args.country == 'US'", "then": "deny"}, {"when": "caller.kind == 'job'", "then": "hold"}}})
	assert.Contains(t, owner.WantJobEnd(owner.StartSearch(chiefs, object{"country": "US"}), "FAILED", "provider_error", 0,
		0).Terminal.Detail, "Rule 1 of the connection denies")

	found := owner.AwaitJob(owner.StartSearch(chiefs), "detail->>'text' LIKE '%waits for approval%'")
	held := owner.PendingApprovals()[0]
	assert.Contains(t, owner.Page("/approvals/"+held.ID).Want(200).Body, "A search for "+owner.Email, "vendor_write")
	owner.Decide(held, true).Want(200)
	owner.AwaitJob(found, "pages = 1 AND detail->>'text' LIKE '%waits for approval%'")
	owner.Post("/research/jobs/"+found.JobID+"/cancel", nil).Want(200)
	owner.WantJobEnd(found, "CANCELLED", "cancelled", 2, 3)
	assert.Equal(t, "the approvals and the vendor's calls",
		[]int{len(owner.PendingApprovals()), len(s.Server.Effects())}, []int{0, 1})
}

func TestACandidateIsBilledOnceAndOneWithoutAnIdentityNever(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner := s.Owner
	owner.Put("/research/sources/linkedin", object{"page_size": 25}).Want(200)
	serve := func(next any, people ...object) {
		s.Server.OnCall(func(c *mcpserver.Call) { apptest.AnswerWith(c, object{"people": people, "next": next}) })
	}
	founder, nameless := apptest.VendorPerson(2, "Founder"), apptest.Merge(apptest.VendorPerson(9, "CTO"), object{"full_name": ""})

	serve("again", founder, founder)
	progress := owner.WantJobEnd(owner.StartSearch(chiefs), "EMPTY", "page_limit", 0, 1).Job.Progress
	assert.Equal(t, "the pages, duplicates and held out",
		[]int{progress.Pages, progress.Duplicates, progress.HeldOut}, []int{2, 3, 1})

	p := apptest.As[apptest.Pipeline](owner.Post("/research/pipelines", apptest.PipelineFields(object{"policy": chiefs})), 201)
	sample := func() apptest.ResearchJob {
		return owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Merge(apptest.Spending(3), object{"maxResults": 1})))
	}
	serve(nil, nameless, founder)
	owner.WantJobEnd(sample(), "EMPTY", "source_exhausted", 0, 1)
	assert.Equal(t, "what is held out again", owner.WantJobEnd(sample(), "EMPTY", "source_exhausted", 0, 0).Job.Progress.HeldOut, 1)
	serve(nil, apptest.VendorPerson(2, "CTO"))
	owner.WantJobEnd(sample(), "COMPLETE", "target_reached", 1, 0)
	owner.WantCredits(98, 0)

	var sizes []int
	for _, arguments := range s.Server.Effects() {
		sizes = append(sizes, apptest.Decode[struct{ Size int }](t, arguments).Size)
	}
	assert.Equal(t, "the pages' sizes, which shrink until the pipeline knows a candidate", sizes, []int{12, 12, 3, 25, 25})
}

// answerAfter starts a search, and has the vendor answer it only after something else has happened.
func answerAfter(s *apptest.Scene, begin func() apptest.ResearchJob, meanwhile func(apptest.ResearchJob), content object) apptest.ResearchJob {
	s.Owner.T.Helper()
	arrived, released := make(chan bool, 10), make(chan struct{})
	s.Server.OnCall(func(c *mcpserver.Call) {
		arrived <- true
		if c.Wait(released) {
			apptest.AnswerWith(c, content)
		}
	})
	found := begin()
	testkit.Receive(s.Owner.T, "the call", arrived)
	meanwhile(found)
	close(released)
	return s.Owner.AwaitJob(found, "charged IS NOT NULL")
}

func TestAPageThatWasAnsweredAndNotTakenInIsPaidForOnce(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner, page := s.Owner, object{"people": []object{apptest.VendorPerson(1, "CTO"), apptest.VendorPerson(2, "Founder"), apptest.VendorPerson(3, "CTO")}, "next": nil}

	bot := owner.NewKey(apptest.ResearchScopes...)
	revoke := func(apptest.ResearchJob) { owner.Delete("/api-keys/" + bot.ID).Want(204) }
	owner.WantJobEnd(answerAfter(s, func() apptest.ResearchJob { return bot.StartSearch(chiefs) }, revoke, page),
		"FAILED", "access_lost", 0, 3)
	enable := func(on bool) { owner.Put("/research/sources/linkedin", object{"enabled": on}).Want(200) }
	owner.WantJobEnd(answerAfter(s, func() apptest.ResearchJob { return owner.StartSearch(chiefs) },
		func(apptest.ResearchJob) { enable(false) }, page), "FAILED", "source_unavailable", 0, 3)
	enable(true)

	p := owner.NewApprovedPipeline(object{"policy": chiefs})
	pause := func(apptest.ResearchJob) { owner.Patch(p.Path(), object{"pause": true}).Want(200) }
	owner.WantJobEnd(answerAfter(s, func() apptest.ResearchJob { return fireSchedule(owner, p) }, pause, page),
		"CANCELLED", "cancelled", 0, 3)
	owner.WantJobEnd(owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Spending(12))), "PARTIAL", "source_exhausted", 2, 0)
	owner.WantCredits(91, 0)
}

func TestNobodyReadsAVendorsAnswerInItsCall(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner, approver := s.Owner, s.Owner.NewMember("admin")
	s.ChangeConnection(object{"rules": []object{{"when": "caller.kind == 'job'", "then": "hold"}}})
	owner.Put("/research/sources/shopify", object{"connection_id": s.Connection.ID, "tool": "write", "mapping": object{
		"arguments": `{"q": search.keyword}`, "records": "result.shops", "record": "item",
	}}).Want(200)
	var held apptest.Approval
	found := answerAfter(s, func() apptest.ResearchJob {
		found := owner.AwaitJob(owner.StartSearch(object{"source": "shopify", "country": "GB", "keyword": "tea", "maxResults": 3}),
			"detail->>'text' LIKE '%waits for approval%'")
		held = approver.PendingApprovals()[0]
		approver.Decide(held, true).Want(200)
		return found
	}, func(found apptest.ResearchJob) {
		owner.Post("/research/jobs/"+found.JobID+"/cancel", nil).Want(200)
	}, object{"shops": []object{{"website": "teas.example", "email": "marker-mail@example.com"}}})
	owner.WantJobEnd(found, "CANCELLED", "cancelled", 0, 0)
	for _, reader := range []*apptest.Client{owner, approver} {
		for _, path := range []string{"/calls/" + held.ID, "/calls/" + held.ID + "/timeline"} {
			body := reader.Get(path).Want(200).Body
			assert.Contains(t, body, `"status":"succeeded"`)
			assert.NotContains(t, body, "marker-mail", "teas.example")
		}
	}
}

func TestASearchThatIsCancelledWhileItsVendorIsCheckedMakesNoCall(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner := s.Owner
	arrived, released := make(chan bool, 10), make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	s.Server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, r *mcpserver.Request) bool {
			if r.Method == "tools/list" {
				arrived <- true
				<-released
			}
			return false
		}
	})
	// A process reuses a good check for two minutes, but only a check of the same generation. Anything that Sluice offers
	// for a new generation, or that makes it forget a check, also makes a new check at once.
	apptest.Shared(t).Query(t, "UPDATE connections SET generation = generation + 1 WHERE id = $1", s.Connection.ID)

	found := owner.StartSearch(chiefs)
	testkit.Receive(t, "the check", arrived)
	owner.Post("/research/jobs/"+found.JobID+"/cancel", nil).Want(200)
	release()

	apptest.AwaitWorkflow(t, "research/"+found.JobID, "cancelled")
	owner.WantJobEnd(found, "CANCELLED", "cancelled", 0, 0)
	assert.Equal(t, "its calls", len(apptest.Shared(t).Query(t, "SELECT status FROM calls WHERE caller_id = $1", found.JobID)), 0)
	assert.Equal(t, "the vendor's calls", s.Server.Count("tools/call"), 0)
}
