package e2e

import (
	"encoding/csv"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mapserver"
	"sluice/internal/testkit/peers"
)

func TestTheTypeScriptClientChecksItsConnectionToResearch(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	owner := shared(t).organization(t).grant(100)
	records := mapserver.Many(30)
	for n := range 15 {
		records[2*n]["websiteUri"] = "https://practice.example"
	}
	owner.places(nil, records...)
	person := owner.member("member")
	owner.put("/members/"+person.ID+"/credit-cap", object{"monthly": 60}).want(200)

	sdk, address := peers.TypeScriptSignIn(t, shared(t).URL+"/mcp/research", loopbackCallback)
	consent := person.page(strings.TrimPrefix(address, shared(t).URL)).want(302).Header.Get("Location")
	contains(t, person.page(consent).want(200).Body, "The research tools", "Start searches for leads")
	must(t, sdk.Finish(person.answerClient(parseURL(t, consent).Query().Get("request"), object{"approved": true}).Query().Get("code")))
	equal(t, "the default scopes", slices.Sorted(slices.Values(person.connectedClients()[0].Scopes)), slices.Sorted(slices.Values(researchScopes)))
	tools, err := sdk.ListTools()
	must(t, err)
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	equal(t, "the tools", names, strings.Fields(`get_research_capabilities get_usage_and_quota search_leads get_search_status cancel_search prepare_pipeline
		run_pipeline_sample get_pipelines update_pipeline activate_pipeline read_pipeline_leads read_pipeline_sample record_pipeline_feedback`))
	call := func(tool string, arguments object) string {
		t.Helper()
		result, err := sdk.CallTool(tool, encode(arguments))
		must(t, err)
		equal(t, "the text", decode[object](t, result.Text()), decode[object](t, result.StructuredContent))
		return result.Text()
	}
	contains(t, call("get_pipelines", object{}), `"error":"insufficient_scope"`, `"requiredScope":"pipelines:read"`)

	contains(t, call("get_research_capabilities", object{}), `"research":true,"pipelines":false`, `"source":"shopify","available":false`,
		`"source":"google_maps","available":true,"geography":"city_or_state","maxResults":60,"tariff":{"creditsPerRecord":1,"minimumCredits":23`)
	contains(t, call("get_usage_and_quota", object{}), `"allowanceUsed":0,"allowanceLimit":60,"allowanceAvailable":60,"purchasedCredits":100`)
	owner.hasCredits(100, 0)

	request := merge(dentists, object{"source": "google_maps", "noWebsite": true, "noEmail": true, "requestId": "london-dentists-001", "maxCredits": 23})
	s := decode[search](t, call("search_leads", request))
	equal(t, "whether the status says that it goes on", s.HTTPStatus == 202, !s.Terminal.IsTerminal)
	for deadline := time.Now().Add(patience); !s.Terminal.IsTerminal && time.Now().Before(deadline); time.Sleep(500 * time.Millisecond) {
		s = decode[search](t, call("get_search_status", object{"jobId": s.JobID}))
	}
	equal(t, "the end", []any{s.Terminal.Status, s.Terminal.DeliveredCount, len(s.Job.Result.Leads)}, []any{"COMPLETE", 10, 10})
	for _, l := range s.Job.Result.Leads {
		if l.Website != "" || !strings.HasPrefix(l.Evidence.URL, "https://maps.google.com/?cid=") || l.Evidence.SeenAt.IsZero() {
			t.Errorf("the lead is %+v", l)
		}
	}
	equal(t, "what is enforced", s.ConstraintCoverage.Enforced, []string{"noWebsite"})
	contains(t, encode(s.ConstraintCoverage.NotGuaranteed)+encode(s.Limitations), "noEmail", "at most 60 results")
	contains(t, call("get_usage_and_quota", object{}), `"allowanceUsed":23,"allowanceLimit":60,"allowanceAvailable":37,"purchasedCredits":77`)
	contains(t, call("search_leads", request), `"httpStatus":200`, s.JobID)
	equal(t, "the job at its pollUrl", as[search](person.page(strings.TrimPrefix(s.PollURL, shared(t).URL)), 200).Job, s.Job)
	finished(t, "research/"+s.JobID, "complete")

	person.delete("/mcp-clients/" + person.connectedClients()[0].ID).want(204)
	_, err = sdk.CallTool("get_usage_and_quota", `{}`)
	if refusal, ok := errors.AsType[*peers.Error](err); !ok || refusal.Code != 401 {
		t.Errorf("after the disconnect, want the client to ask for a sign-in, got %v", err)
	}
}

func TestTheResearchEndpointRefusesInItsOwnWords(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	bot := owner.key(researchScopes...)
	m, request := bot.research(newEra), merge(dentists, spending(23))
	for _, method := range []string{"GET", "DELETE"} {
		equal(t, "the methods", bot.send(method, m.path, nil).want(405).Header.Get("Allow"), "POST")
	}
	contains(t, shared(t).nobody(t).research(oldEra).request("tools/list", object{}).want(401).Header.Get("WWW-Authenticate"),
		"/.well-known/oauth-protected-resource/mcp/research", `scope="`+strings.Join(researchScopes, " ")+`"`)
	for _, e := range eras {
		listed := bot.research(e).request("tools/list", object{}).want(200)
		equal(t, "the type and the session", []string{listed.Header.Get("Content-Type"), listed.Header.Get("Mcp-Session-Id")}, []string{"application/json", ""})
	}
	long := merge(request, object{"keyword": strings.Repeat("x", 32<<10)})
	m.request("tools/call", toolCall("search_leads", encode(long))).refused(413, "32 KiB")
	bot.post("/research/jobs", long).refused(413, "32 KiB")
	equal(t, "an unknown tool", m.request("tools/call", toolCall("send_mail", `{}`)).rpc().Error.Code, -32602)

	m.refuses("search_leads", request, 403, "access_denied")
	server := owner.places(nil, mapserver.Many(3)...)
	m.refuses("search_leads", merge(spending(99), object{"source": "shopify", "country": "GB", "keyword": "tea"}), 503, "temporarily_unavailable")
	contains(t, m.refuses("search_leads", merge(request, object{"source": "linkedin"}), 400, "invalid_arguments").Message, "City scope unsupported")
	for _, credits := range []int{0, 22} {
		equal(t, "the quote", m.refuses("search_leads", merge(request, object{"maxCredits": credits}), 402, "credit_limit_too_low").MaximumCreditsRequired, 23)
	}
	bot.post("/research/jobs", merge(request, object{"maxResults": 40})).refused(402, `"reason":"credit_limit_too_low"`, `"maximumCreditsRequired":40`)
	m.refuses("search_leads", request, 402, "insufficient_credits")
	owner.grant(50).put("/members/"+owner.ID+"/credit-cap", object{"monthly": 22}).want(200)
	contains(t, m.refuses("search_leads", request, 402, "insufficient_credits").Message, "cap for this month leaves 22")
	equal(t, "the requests so far", len(server.Queries()), 0)
	equal(t, "the jobs so far", len(as[list[link]](owner.get("/research/jobs"), 200).Items), 0)

	owner.put("/members/"+owner.ID+"/credit-cap", object{"monthly": nil}).want(200)
	s := owner.ends(use[search](m, "search_leads", request), "PARTIAL", "source_exhausted", 3, 23)
	equal(t, "the job for the member's cookie", owner.seek(dentists, request).JobID, s.JobID)
	m.refuses("search_leads", merge(request, object{"maxCredits": 24}), 409, "conflict")
	m.refuses("search_leads", merge(request, object{"city": "Leeds"}), 409, "conflict")
	m.refuses("cancel_search", object{"jobId": s.JobID}, 409, "conflict")
	m.refuses("get_search_status", object{"jobId": "your_job_id"}, 404, "not_found")
	owner.key("leads:read").research(oldEra).refuses("cancel_search", object{"jobId": s.JobID}, 403, "insufficient_scope")
	owner.post("/api-keys", object{"name": "Key", "scopes": []string{"pipelines:read"}}).invalid("scopes", "A key cannot hold")
	lacks(t, owner.page("/api-keys/new").Body, "pipelines:")
	lacks(t, shared(t).application(t, shared(t).URL+"/mcp").signIn(owner).Scope, "pipelines:")

	other := owner.member("admin")
	theirs := other.key(researchScopes...).research(oldEra)
	theirs.refuses("get_search_status", object{"jobId": s.JobID}, 404, "not_found")
	theirs.refuses("cancel_search", object{"jobId": s.JobID}, 404, "not_found")
	other.get("/research/jobs/" + s.JobID + "/export").refused(404)
	lacks(t, other.get("/research/jobs").Body+other.get("/me/export").Body, s.JobID)
	contains(t, owner.get("/me/export").Body, `"searches":[{"id":"`+s.JobID)
	owner.patch("/members/"+other.ID, object{"role": "viewer"}).want(200)
	theirs.refuses("get_usage_and_quota", object{}, 403, "access_denied")
	owner.hasCredits(27, 0)
}

func TestAMembersCredentialsShareTheLimitsOfResearch(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.places(nil)
	callers, colleague := []*client{owner, owner.key(researchScopes...)}, owner.member("member")
	// An allowance refills while it is spent, so what passes is at least its size, and at most that and the refill.
	began, sent := time.Now(), 0
	spend := func(perMinute int, words string, request func(*client) reply) {
		t.Helper()
		replies := together(2*perMinute-sent, func(i int) reply { return request(callers[i%2]) })
		refused := slices.DeleteFunc(replies, func(r reply) bool { return r.Status != 429 })
		sent = 2 * perMinute
		if passed, refill := sent-len(refused), int(time.Since(began).Minutes()*float64(perMinute))+1; passed < perMinute || passed > perMinute+refill {
			t.Errorf("%d requests passed a limit of %d", passed, perMinute)
		}
		for _, r := range refused {
			r.refused(429, words)
		}
		equal(t, "whether a colleague is refused", request(colleague).Status == 429, false)
	}
	spend(30, "30 searches a minute", func(c *client) reply { return c.post("/research/jobs", merge(dentists, spending(0))) })
	spend(120, "120 research requests a minute", func(c *client) reply { return c.get("/research/usage") })
}

func TestAMapsSearchEndsWithWhatItGotAndPaysForThat(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t).grant(1000)
	records := mapserver.Many(100)
	records[25], records[0]["displayName"] = records[3], object{"text": `=HYPERLINK("marker-name")`}
	server := owner.places(nil, records...)

	bulk := merge(dentists, object{"maxResults": 300})
	owner.post("/research/jobs", merge(bulk, spending(59))).refused(402, `"maximumCreditsRequired":60`)
	s := owner.ends(owner.seek(bulk, spending(60)), "PARTIAL", "source_limit", 59, 59)
	equal(t, "the pages and duplicates", []int{s.Job.Progress.Pages, s.Job.Progress.Duplicates}, []int{3, 1})
	contains(t, encode(s.Limitations), "more leads than the source can give")
	file := owner.get("/research/jobs/" + s.JobID + "/export").want(200)
	rows, err := csv.NewReader(strings.NewReader(file.Body)).ReadAll()
	must(t, err)
	equal(t, "the export", []any{len(rows), rows[0][0], rows[1][0], rows[1][5], rows[1][15], rows[1][22]},
		[]any{60, "\uFEFFname", `'=HYPERLINK("marker-name")`, "'+44 20 7946 0001", "https://maps.google.com/?cid=1", "-0.12"})
	kept := strings.Join(shared(t).query(t, "SELECT l::text FROM research_leads l UNION ALL SELECT s::text FROM research_sources s"), "")
	lacks(t, kept+shared(t).log.String()+owner.get("/research/sources").Body+owner.get("/audit-events").Body, "marker-name", hexOf("marker-name"), mapserver.Key, hexOf(mapserver.Key))

	owner.ends(owner.seek(dentists, object{"minRating": 5}), "EMPTY", "source_exhausted", 0, 0)

	var refusals atomic.Int32
	server.Intercept(func(w http.ResponseWriter, r *http.Request, query string) bool {
		return refusals.Add(1) == 1 && mapserver.GoogleError(503, "UNAVAILABLE", "")(w, r, query)
	})
	owner.ends(owner.seek(dentists), "COMPLETE", "target_reached", 10, 23)

	server.Intercept(func(w http.ResponseWriter, r *http.Request, query string) bool {
		return strings.Contains(query, "pageToken") && mapserver.GoogleError(429, "RESOURCE_EXHAUSTED", "", "Retry-After", "86400")(w, r, query)
	})
	owner.ends(owner.seek(dentists, object{"maxResults": 40}), "PARTIAL", "provider_quota", 20, 23)

	arrived, release := stallPage(server, "pageToken")
	s = owner.seek(dentists, object{"maxResults": 50})
	receive(t, "the second page", arrived)
	owner.hasCredits(1000-59-23-23-50, 50)
	owner.get("/research/jobs/" + s.JobID + "/export").refused(409)
	// The tariff that it was quoted at stands.
	owner.put("/research/sources/google_maps", object{"credits_per_record": 9}).want(200)
	equal(t, "the answer", owner.post("/research/jobs/"+s.JobID+"/cancel", nil).want(200).Body, `{"cancelled":true,"jobId":"`+s.JobID+`"}`)
	release()
	finished(t, "research/"+s.JobID, "cancelled")
	owner.ends(s, "CANCELLED", "cancelled", 20, 23)

	owner.put("/research/sources/google_maps", object{"api_key": "wrong"}).want(200)
	s = owner.ends(owner.seek(dentists), "FAILED", "provider_error", 0, 0)
	contains(t, s.Terminal.Detail, "refused the API key")
	lacks(t, s.Terminal.Detail, mapserver.Key)
	owner.hasCredits(1000-59-3*23, 0)

	contains(t, owner.put("/research/sources/google_maps", object{"base_url": server.URL + "/v1"}).want(200).Body, `"has_api_key":false`, "It has no API key.")
	owner.post("/research/jobs", merge(dentists, spending(99))).refused(503, "unavailable")
	owner.put("/research/sources/google_maps", object{"base_url": server.URL + "?key=x"}).invalid("base_url")
	owner.put("/research/sources/yellow_pages", object{}).invalid("source")
}

func TestAJobEndsWithItsKeyItsSourceOrItsMember(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t).grant(1000)
	server, person := owner.places(nil, mapserver.Many(60)...), owner.member("member")
	bot := person.key(researchScopes...)
	atSecondPage := func(starter *client, meanwhile func()) search {
		arrived, release := stallPage(server, "pageToken")
		s := starter.seek(dentists, object{"maxResults": 60})
		receive(t, "the second page", arrived)
		meanwhile()
		release()
		return s
	}
	person.ends(atSecondPage(bot, func() { person.delete("/api-keys/" + bot.ID).want(204) }), "PARTIAL", "access_lost", 40, 40)
	enable := func(on bool) { owner.put("/research/sources/google_maps", object{"enabled": on}).want(200) }
	person.ends(atSecondPage(person, func() { enable(false) }), "PARTIAL", "source_unavailable", 40, 40)
	enable(true)
	p := person.approvedPipeline()
	atSecondPage(person, func() { owner.delete("/members/" + person.ID).want(204) })
	owner.hasCredits(1000-40-40-23, 0)
	equal(t, "their pipelines", len(shared(t).query(t, "SELECT '' FROM research_pipelines WHERE id = $1", p.PipelineID)), 0)
}

func TestOverpassGetsOneRequestAtATimeAndADaysShare(t *testing.T) {
	t.Parallel()
	testkit.WithinOneDay(t)
	owner, neighbour := shared(t).organization(t), shared(t).organization(t)
	server, bakeries := mapserver.Overpass(t, mapserver.Node(1), mapserver.Node(2)), object{"source": "openstreetmap", "category": "bakery", "country": "GB", "city": "Leeds"}
	for _, administrator := range []*client{owner, neighbour} {
		administrator.put("/research/sources/openstreetmap", object{"base_url": server.URL}).want(200)
	}
	arrived, release := stallPage(server, "Leeds")
	first := owner.seek(bakeries, spending(0), object{"minRating": 4})
	receive(t, "the query", arrived)
	second := neighbour.jobIs(neighbour.seek(bakeries), "detail LIKE '%its turn%'")
	equal(t, "the queries under way", len(server.Queries()), 1)
	release()
	first = owner.ends(first, "PARTIAL", "source_exhausted", 2, 0)
	neighbour.ends(second, "PARTIAL", "source_exhausted", 2, 0)
	contains(t, first.Job.Result.Leads[0].Evidence.Attribution+encode(first.ConstraintCoverage.NotGuaranteed), "© OpenStreetMap contributors", "minRating")

	host := strings.TrimPrefix(server.URL, "http://")
	equal(t, "the count", shared(t).query(t, "SELECT requests || ' ' || (bytes > 0) FROM overpass_usage WHERE host = $1", host), []string{"2 true"})
	shared(t).query(t, "UPDATE overpass_usage SET requests = 10000 WHERE host = $1", host)
	contains(t, owner.ends(owner.seek(bakeries), "FAILED", "provider_quota", 0, 0).Terminal.Detail, "for today")
	shared(t).query(t, "UPDATE overpass_usage SET day = day - interval '1 day' WHERE host = $1", host)

	server.Intercept(mapserver.Answering(429, "<html>", "Retry-After", "500"))
	first = owner.jobIs(owner.seek(bakeries), "detail LIKE '%too busy%'")
	second = neighbour.jobIs(neighbour.seek(bakeries), "detail LIKE '%its turn%'")
	equal(t, "the queries in all", len(server.Queries()), 3)
	owner.post("/research/jobs/"+first.JobID+"/cancel", nil).want(200)
	neighbour.post("/research/jobs/"+second.JobID+"/cancel", nil).want(200)
}

func TestFiftyRetriesAndACrashMakeOneJobAndOneCharge(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_KEEP_RESEARCH_DAYS=10")
	owner := sluice.administrator(t).grant(1000)
	server := owner.places(nil, mapserver.Many(45)...)
	arrived, release := stallPage(server, "pageToken")
	m := owner.key(researchScopes...).research(oldEra)
	c, body := m.message("tools/call", toolCall("search_leads", encode(merge(dentists, spending(50), object{"maxResults": 50}))))
	retry := func(answered func()) (jobs []string) {
		for _, r := range together(50, func(int) reply {
			r, err := c.try("POST", m.path, body)
			if answered(); err != nil {
				return reply{}
			}
			return r
		}) {
			if r.Status != 0 {
				jobs = append(jobs, decode[search](t, resultOf[toolResult](r).StructuredContent).JobID)
			}
		}
		return jobs
	}
	jobs := retry(func() {})
	receive(t, "the second page", arrived)
	var answers atomic.Int32
	jobs = append(jobs, retry(func() {
		if answers.Add(1) == 5 {
			sluice.kill()
		}
	})...)
	release()
	sluice.run(t)
	jobs = append(jobs, retry(func() {})...)
	if len(jobs) < 105 || len(slices.Compact(slices.Clone(jobs))) != 1 {
		t.Fatalf("the %d answers name the jobs %q", len(jobs), slices.Compact(jobs))
	}
	s := owner.ends(search{JobID: jobs[0]}, "PARTIAL", "source_exhausted", 45, 45)
	equal(t, "the ledger", sluice.query(t, "SELECT kind || ' ' || amount FROM credit_entries ORDER BY 1"), []string{"grant 1000", "release 5", "reserve 50", "settle 45"})
	equal(t, "the jobs", len(sluice.query(t, "SELECT '' FROM research_jobs")), 1)
	equal(t, "the requests for the first page", len(slices.DeleteFunc(server.Queries(), func(query string) bool { return strings.Contains(query, "pageToken") })), 1)
	finished(t, "research/"+s.JobID, "crashed")
	lacks(t, sluice.histories(t), "dentist", "Dental", mapserver.Key)

	t.Run("and housekeeping finds a lost job and forgets old leads", func(t *testing.T) {
		owner := owner.in(t)
		p := as[pipeline](owner.post("/research/pipelines", newPipeline()), 201)
		server.Set(mapserver.Many(5)...)
		sample := owner.ends(owner.started(owner.post(p.path()+"/sample", spending(23))), "COMPLETE", "target_reached", 5, 23)
		owner.put("/research/sources/google_maps", object{"credits_per_candidate": 1}).want(200)
		unfit := owner.ends(owner.seek(dentists, object{"maxRating": 1}), "EMPTY", "source_exhausted", 0, 23)
		owner.put("/research/sources/google_maps", object{"credits_per_candidate": 0}).want(200)
		equal(t, "what it paid for", len(sluice.query(t, "SELECT '' FROM research_leads WHERE job_id = $1 AND record IS NULL", unfit.JobID)), 5)
		server.Intercept(mapserver.GoogleError(503, "UNAVAILABLE", "", "Retry-After", "600"))
		lost := owner.jobIs(owner.seek(dentists), "failures = 1")
		must(t, temporalClient(t).TerminateWorkflow(t.Context(), "research/"+lost.JobID, "", "lost"))
		sluice.query(t, "UPDATE research_jobs SET failures = 4, due_at = now() - interval '1 hour' WHERE id = $1", lost.JobID)
		server.Intercept(mapserver.GoogleError(503, "UNAVAILABLE", ""))
		const long = "id = overlay(id::text PLACING '0100' FROM 1)::uuid"
		sluice.query(t, "UPDATE research_leads SET "+long)
		age := func(old search) {
			sluice.query(t, "UPDATE research_leads SET job_id = overlay(job_id::text PLACING '0100' FROM 1)::uuid WHERE job_id = $1", old.JobID)
			sluice.query(t, "UPDATE research_jobs SET ended_at = now() - interval '40 days', "+long+" WHERE id = $1", old.JobID)
		}
		age(s)
		age(unfit)

		sluice.runNow(t, "Housekeeping")
		owner.ends(lost, "FAILED", "provider_error", 0, 0)
		testkit.Eventually(t, "the old jobs to go", func() bool { return len(sluice.query(t, "SELECT '' FROM research_jobs")) == 2 })
		equal(t, "the leads and their records", sluice.query(t, "SELECT count(*) || ' ' || count(record) FROM research_leads"), []string{"5 0"})
		contains(t, owner.get("/research/jobs/"+sample.JobID).want(200).Body, "Leads have been deleted")
		age(sample)
		sluice.runNow(t, "Housekeeping")
		testkit.Eventually(t, "the old sample to go", func() bool { return len(sluice.query(t, "SELECT '' FROM research_jobs")) == 1 })
		server.Intercept(nil)
		owner.ends(owner.started(owner.post(p.path()+"/sample", spending(23))), "EMPTY", "source_exhausted", 0, 0)
	})

	// This crash falls among the retries that create the job.
	server.Set(mapserver.Many(44)...)
	fresh := spending(47)
	c, body = m.message("tools/call", toolCall("search_leads", encode(merge(dentists, fresh, object{"maxResults": 47}))))
	jobs = retry(sync.OnceFunc(sluice.kill))
	sluice.run(t)
	jobs = append(jobs, retry(func() {})...)
	equal(t, "the jobs that the answers name", slices.Compact(slices.Clone(jobs)), sluice.query(t, "SELECT id::text FROM research_jobs WHERE request_id = $1", fresh["requestId"]))
	equal(t, "whether there was an answer before the crash, and all after it", len(jobs) > 50, true)
	owner.ends(search{JobID: jobs[0]}, "PARTIAL", "source_exhausted", 44, 44)
	owner.hasCredits(1000-45-23-23-44, 0)
}
