package research_test

import (
	"encoding/csv"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
	"sluice/internal/testkit/peers"
)

func TestTheTypeScriptClientChecksItsConnectionToResearch(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(100)
	records := mapserver.Many(30)
	for n := range 15 {
		records[2*n]["websiteUri"] = "https://practice.example"
	}
	owner.AddPlacesSource(nil, records...)
	person := owner.NewMember("member")
	owner.Put("/members/"+person.ID+"/credit-cap", object{"monthly": 60}).Want(200)

	sdk, address := peers.TypeScriptSignIn(t, apptest.Shared(t).URL+"/mcp/research", apptest.LoopbackCallback)
	consent := person.Page(strings.TrimPrefix(address, apptest.Shared(t).URL)).Want(302).Header.Get("Location")
	assert.Contains(t, person.Page(consent).Want(200).Body, "The research tools", "Start searches for leads")
	assert.NoError(t, sdk.Finish(person.AnswerConsent(apptest.ParseURL(t, consent).Query().Get("request"),
		object{"approved": true}).Query().Get("code")))
	assert.Equal(t, "the default scopes", slices.Sorted(slices.Values(person.ConnectedClients()[0].Scopes)),
		slices.Sorted(slices.Values(apptest.ResearchScopes)))
	tools, err := sdk.ListTools()
	assert.NoError(t, err)
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	assert.Equal(t, "the tools", names, strings.Fields(`get_research_capabilities get_usage_and_quota search_leads get_search_status cancel_search prepare_pipeline
		run_pipeline_sample get_pipelines update_pipeline activate_pipeline read_pipeline_leads read_pipeline_sample record_pipeline_feedback`))
	call := func(tool string, arguments object) string {
		t.Helper()
		result, err := sdk.CallTool(tool, apptest.Encode(arguments))
		assert.NoError(t, err)
		assert.Equal(t, "the text", apptest.Decode[object](t, result.Text()), apptest.Decode[object](t, result.StructuredContent))
		return result.Text()
	}
	assert.Contains(t, call("get_pipelines", object{}), `"error":"insufficient_scope"`, `"requiredScope":"pipelines:read"`)

	assert.Contains(t, call("get_research_capabilities", object{}), `"research":true,"pipelines":false`, `"source":"shopify","available":false`,
		`"source":"google_maps","available":true,"geography":"city_or_state","maxResults":60,"tariff":{"creditsPerRecord":1,"minimumCredits":23`)
	assert.Contains(t, call("get_usage_and_quota", object{}),
		`"allowanceUsed":0,"allowanceLimit":60,"allowanceAvailable":60,"purchasedCredits":100`)
	owner.WantCredits(100, 0)

	request := apptest.Merge(apptest.Dentists,
		object{"source": "google_maps", "noWebsite": true, "noEmail": true, "requestId": "london-dentists-001", "maxCredits": 23})
	s := apptest.Decode[apptest.ResearchJob](t, call("search_leads", request))
	assert.Equal(t, "whether the status says that it goes on", s.HTTPStatus == 202, !s.Terminal.IsTerminal)
	for deadline := time.Now().Add(testkit.Timeout); !s.Terminal.IsTerminal && time.Now().Before(deadline); time.Sleep(500 * time.Millisecond) {
		s = apptest.Decode[apptest.ResearchJob](t, call("get_search_status", object{"jobId": s.JobID}))
	}
	assert.Equal(t, "the end",
		[]any{s.Terminal.Status, s.Terminal.DeliveredCount, len(s.Job.Result.Leads)}, []any{"COMPLETE", 10, 10})
	for _, l := range s.Job.Result.Leads {
		if l.Website != "" || !strings.HasPrefix(l.Evidence.URL, "https://maps.google.com/?cid=") || l.Evidence.SeenAt.IsZero() {
			t.Errorf("the lead is %+v", l)
		}
	}
	assert.Equal(t, "what is enforced", s.ConstraintCoverage.Enforced, []string{"noWebsite"})
	assert.Contains(t, apptest.Encode(s.ConstraintCoverage.NotGuaranteed)+apptest.Encode(s.Limitations),
		"noEmail", "at most 60 results")
	assert.Contains(t, call("get_usage_and_quota", object{}),
		`"allowanceUsed":23,"allowanceLimit":60,"allowanceAvailable":37,"purchasedCredits":77`)
	assert.Contains(t, call("search_leads", request), `"httpStatus":200`, s.JobID)
	assert.Equal(t, "the job at its pollUrl",
		apptest.As[apptest.ResearchJob](person.Page(strings.TrimPrefix(s.PollURL, apptest.Shared(t).URL)), 200).Job, s.Job)
	apptest.AwaitWorkflow(t, "research/"+s.JobID, "complete")

	person.Delete("/mcp-clients/" + person.ConnectedClients()[0].ID).Want(204)
	_, err = sdk.CallTool("get_usage_and_quota", `{}`)
	if refusal, ok := errors.AsType[*peers.Error](err); !ok || refusal.Code != 401 {
		t.Errorf("after the disconnect, want the client to ask for a sign-in, got %v", err)
	}
}

func TestTheResearchEndpointRefusesInItsOwnWords(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	bot := owner.NewKey(apptest.ResearchScopes...)
	m, request := bot.ResearchMCP(apptest.NewEra), apptest.Merge(apptest.Dentists, apptest.Spending(23))
	for _, method := range []string{"GET", "DELETE"} {
		assert.Equal(t, "the methods", bot.Send(method, m.Path, nil).Want(405).Header.Get("Allow"), "POST")
	}
	assert.Contains(t, apptest.Shared(t).Anonymous(t).ResearchMCP(apptest.OldEra).Request("tools/list", object{}).Want(401).Header.Get("WWW-Authenticate"),
		"/.well-known/oauth-protected-resource/mcp/research", `scope="`+strings.Join(apptest.ResearchScopes, " ")+`"`)
	for _, e := range apptest.Eras {
		listed := bot.ResearchMCP(e).Request("tools/list", object{}).Want(200)
		assert.Equal(t, "the type and the session",
			[]string{listed.Header.Get("Content-Type"), listed.Header.Get("Mcp-Session-Id")}, []string{"application/json", ""})
	}
	long := apptest.Merge(request, object{"keyword": strings.Repeat("x", 32<<10)})
	m.Request("tools/call", apptest.ToolCall("search_leads", apptest.Encode(long))).Refused(413, "32 KiB")
	bot.Post("/research/jobs", long).Refused(413, "32 KiB")
	assert.Equal(t, "an unknown tool", m.Request("tools/call", apptest.ToolCall("send_mail", `{}`)).RPC().Error.Code, -32602)

	assertRefused(m, "search_leads", request, 403, "access_denied")
	server := owner.AddPlacesSource(nil, mapserver.Many(3)...)
	assertRefused(m, "search_leads", apptest.Merge(apptest.Spending(99),
		object{"source": "shopify", "country": "GB", "keyword": "tea"}), 503, "temporarily_unavailable")
	assert.Contains(t, assertRefused(m, "search_leads", apptest.Merge(request, object{"source": "linkedin"}), 400,
		"invalid_arguments").Message, "City scope unsupported")
	for _, credits := range []int{0, 22} {
		assert.Equal(t, "the quote", assertRefused(m, "search_leads", apptest.Merge(request, object{"maxCredits": credits}), 402,
			"credit_limit_too_low").MaximumCreditsRequired, 23)
	}
	bot.Post("/research/jobs", apptest.Merge(request, object{"maxResults": 40})).Refused(402,
		`"reason":"credit_limit_too_low"`, `"maximumCreditsRequired":40`)
	assertRefused(m, "search_leads", request, 402, "insufficient_credits")
	owner.GrantCredits(50).Put("/members/"+owner.ID+"/credit-cap", object{"monthly": 22}).Want(200)
	assert.Contains(t, assertRefused(m, "search_leads", request, 402, "insufficient_credits").Message, "cap for this month leaves 22")
	assert.Equal(t, "the requests so far", len(server.Queries()), 0)
	assert.Equal(t, "the jobs so far", len(apptest.As[apptest.List[apptest.Created]](owner.Get("/research/jobs"), 200).Items), 0)

	owner.Put("/members/"+owner.ID+"/credit-cap", object{"monthly": nil}).Want(200)
	s := owner.WantJobEnd(callTool[apptest.ResearchJob](m, "search_leads", request), "PARTIAL", "source_exhausted", 3, 23)
	assert.Equal(t, "the job for the member's cookie", owner.StartSearch(apptest.Dentists, request).JobID, s.JobID)
	assertRefused(m, "search_leads", apptest.Merge(request, object{"maxCredits": 24}), 409, "conflict")
	assertRefused(m, "search_leads", apptest.Merge(request, object{"city": "Leeds"}), 409, "conflict")
	assertRefused(m, "cancel_search", object{"jobId": s.JobID}, 409, "conflict")
	assertRefused(m, "get_search_status", object{"jobId": "your_job_id"}, 404, "not_found")
	assertRefused(owner.NewKey("leads:read").ResearchMCP(apptest.OldEra),
		"cancel_search", object{"jobId": s.JobID}, 403, "insufficient_scope")
	owner.Post("/api-keys", object{"name": "Key", "scopes": []string{"pipelines:read"}}).Invalid("scopes", "A key cannot hold")
	assert.NotContains(t, owner.Page("/api-keys/new").Body, "pipelines:")
	assert.NotContains(t, apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp").SignIn(owner).Scope, "pipelines:")

	other := owner.NewMember("admin")
	theirs := other.NewKey(apptest.ResearchScopes...).ResearchMCP(apptest.OldEra)
	assertRefused(theirs, "get_search_status", object{"jobId": s.JobID}, 404, "not_found")
	assertRefused(theirs, "cancel_search", object{"jobId": s.JobID}, 404, "not_found")
	other.Get("/research/jobs/" + s.JobID + "/export").Refused(404)
	assert.NotContains(t, other.Get("/research/jobs").Body+other.Get("/me/export").Body, s.JobID)
	assert.Contains(t, owner.Get("/me/export").Body, `"searches":[{"id":"`+s.JobID)
	owner.Patch("/members/"+other.ID, object{"role": "viewer"}).Want(200)
	assertRefused(theirs, "get_usage_and_quota", object{}, 403, "access_denied")
	owner.WantCredits(27, 0)
}

func TestAMembersCredentialsShareTheLimitsOfResearch(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	owner.AddPlacesSource(nil)
	callers, colleague := []*apptest.Client{owner, owner.NewKey(apptest.ResearchScopes...)}, owner.NewMember("member")
	// An allowance refills while it is spent, so what passes is at least its size, and at most that and the refill.
	began, sent := time.Now(), 0
	spend := func(perMinute int, words string, request func(*apptest.Client) apptest.Reply) {
		t.Helper()
		replies := testkit.Together(2*perMinute-sent, func(i int) apptest.Reply { return request(callers[i%2]) })
		refused := slices.DeleteFunc(replies, func(r apptest.Reply) bool { return r.Status != 429 })
		sent = 2 * perMinute
		if passed, refill := sent-len(refused), int(time.Since(began).Minutes()*float64(perMinute))+1; passed < perMinute || passed > perMinute+refill {
			t.Errorf("%d requests passed a limit of %d", passed, perMinute)
		}
		for _, r := range refused {
			r.Refused(429, words)
		}
		assert.Equal(t, "whether a colleague is refused", request(colleague).Status == 429, false)
	}
	spend(30, "30 searches a minute", func(c *apptest.Client) apptest.Reply {
		return c.Post("/research/jobs", apptest.Merge(apptest.Dentists, apptest.Spending(0)))
	})
	spend(120, "120 research requests a minute", func(c *apptest.Client) apptest.Reply { return c.Get("/research/usage") })
}

func TestAMapsSearchEndsWithWhatItGotAndPaysForThat(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(1000)
	records := mapserver.Many(100)
	records[25], records[0]["displayName"] = records[3], object{"text": `=HYPERLINK("marker-name")`}
	server := owner.AddPlacesSource(nil, records...)

	bulk := apptest.Merge(apptest.Dentists, object{"maxResults": 300})
	owner.Post("/research/jobs", apptest.Merge(bulk, apptest.Spending(59))).Refused(402, `"maximumCreditsRequired":60`)
	s := owner.WantJobEnd(owner.StartSearch(bulk, apptest.Spending(60)), "PARTIAL", "source_limit", 59, 59)
	assert.Equal(t, "the pages and duplicates", []int{s.Job.Progress.Pages, s.Job.Progress.Duplicates}, []int{3, 1})
	assert.Contains(t, apptest.Encode(s.Limitations), "more leads than the source can give")
	file := owner.Get("/research/jobs/" + s.JobID + "/export").Want(200)
	rows, err := csv.NewReader(strings.NewReader(file.Body)).ReadAll()
	assert.NoError(t, err)
	assert.Equal(t, "the export", []any{len(rows), rows[0][0], rows[1][0], rows[1][5], rows[1][15], rows[1][22]},
		[]any{60, "\uFEFFname", `'=HYPERLINK("marker-name")`, "'+44 20 7946 0001", "https://maps.google.com/?cid=1", "-0.12"})
	kept := strings.Join(apptest.Shared(t).Query(t, "SELECT l::text FROM research_leads l UNION ALL SELECT s::text FROM research_sources s"), "")
	assert.NotContains(t, kept+apptest.Shared(t).Log.String()+owner.Get("/research/sources").Body+owner.Get("/audit-events").Body, "marker-name", apptest.Hex("marker-name"), mapserver.Key, apptest.Hex(mapserver.Key))

	owner.WantJobEnd(owner.StartSearch(apptest.Dentists, object{"minRating": 5}), "EMPTY", "source_exhausted", 0, 0)

	var refusals atomic.Int32
	server.Intercept(func(w http.ResponseWriter, r *http.Request, query string) bool {
		return refusals.Add(1) == 1 && mapserver.GoogleError(503, "UNAVAILABLE", "")(w, r, query)
	})
	owner.WantJobEnd(owner.StartSearch(apptest.Dentists), "COMPLETE", "target_reached", 10, 23)

	server.Intercept(func(w http.ResponseWriter, r *http.Request, query string) bool {
		return strings.Contains(query, "pageToken") && mapserver.GoogleError(429,
			"RESOURCE_EXHAUSTED", "", "Retry-After", "86400")(w, r, query)
	})
	owner.WantJobEnd(owner.StartSearch(apptest.Dentists, object{"maxResults": 40}), "PARTIAL", "provider_quota", 20, 23)

	arrived, release := apptest.StallPage(server, "pageToken")
	s = owner.StartSearch(apptest.Dentists, object{"maxResults": 50})
	testkit.Receive(t, "the second page", arrived)
	owner.WantCredits(1000-59-23-23-50, 50)
	owner.Get("/research/jobs/" + s.JobID + "/export").Refused(409)
	// The tariff that it was quoted at stands.
	owner.Put("/research/sources/google_maps", object{"credits_per_record": 9}).Want(200)
	assert.Equal(t, "the answer", owner.Post("/research/jobs/"+s.JobID+"/cancel", nil).Want(200).Body,
		`{"cancelled":true,"jobId":"`+s.JobID+`"}`)
	release()
	apptest.AwaitWorkflow(t, "research/"+s.JobID, "cancelled")
	owner.WantJobEnd(s, "CANCELLED", "cancelled", 20, 23)

	owner.Put("/research/sources/google_maps", object{"api_key": "wrong"}).Want(200)
	s = owner.WantJobEnd(owner.StartSearch(apptest.Dentists), "FAILED", "provider_error", 0, 0)
	assert.Contains(t, s.Terminal.Detail, "refused the API key")
	assert.NotContains(t, s.Terminal.Detail, mapserver.Key)
	owner.WantCredits(1000-59-3*23, 0)

	assert.Contains(t, owner.Put("/research/sources/google_maps", object{"base_url": server.URL + "/v1"}).Want(200).Body,
		`"has_api_key":false`, "It has no API key.")
	owner.Post("/research/jobs", apptest.Merge(apptest.Dentists, apptest.Spending(99))).Refused(503, "unavailable")
	owner.Put("/research/sources/google_maps", object{"base_url": server.URL + "?key=x"}).Invalid("base_url")
	owner.Put("/research/sources/yellow_pages", object{}).Invalid("source")
}

func TestAJobEndsWithItsKeyItsSourceOrItsMember(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(1000)
	server, person := owner.AddPlacesSource(nil, mapserver.Many(60)...), owner.NewMember("member")
	bot := person.NewKey(apptest.ResearchScopes...)
	atSecondPage := func(starter *apptest.Client, meanwhile func()) apptest.ResearchJob {
		arrived, release := apptest.StallPage(server, "pageToken")
		s := starter.StartSearch(apptest.Dentists, object{"maxResults": 60})
		testkit.Receive(t, "the second page", arrived)
		meanwhile()
		release()
		return s
	}
	person.WantJobEnd(atSecondPage(bot, func() { person.Delete("/api-keys/" + bot.ID).Want(204) }), "PARTIAL", "access_lost", 40, 40)
	enable := func(on bool) { owner.Put("/research/sources/google_maps", object{"enabled": on}).Want(200) }
	person.WantJobEnd(atSecondPage(person, func() { enable(false) }), "PARTIAL", "source_unavailable", 40, 40)
	enable(true)
	p := person.NewApprovedPipeline()
	atSecondPage(person, func() { owner.Delete("/members/" + person.ID).Want(204) })
	owner.WantCredits(1000-40-40-23, 0)
	assert.Equal(t, "their pipelines",
		len(apptest.Shared(t).Query(t, "SELECT '' FROM research_pipelines WHERE id = $1", p.PipelineID)), 0)
}

func TestOverpassGetsOneRequestAtATimeAndADaysShare(t *testing.T) {
	t.Parallel()
	testkit.WithinOneDay(t)
	owner, neighbour := apptest.Shared(t).NewOrganization(t), apptest.Shared(t).NewOrganization(t)
	server, bakeries := mapserver.Overpass(t, mapserver.Node(1),
		mapserver.Node(2)), object{"source": "openstreetmap", "category": "bakery", "country": "GB", "city": "Leeds"}
	for _, administrator := range []*apptest.Client{owner, neighbour} {
		administrator.Put("/research/sources/openstreetmap", object{"base_url": server.URL}).Want(200)
	}
	arrived, release := apptest.StallPage(server, "Leeds")
	first := owner.StartSearch(bakeries, apptest.Spending(0), object{"minRating": 4})
	testkit.Receive(t, "the query", arrived)
	second := neighbour.AwaitJob(neighbour.StartSearch(bakeries), "detail->>'text' LIKE '%its turn%'")
	assert.Equal(t, "the queries under way", len(server.Queries()), 1)
	release()
	first = owner.WantJobEnd(first, "PARTIAL", "source_exhausted", 2, 0)
	neighbour.WantJobEnd(second, "PARTIAL", "source_exhausted", 2, 0)
	assert.Contains(t, first.Job.Result.Leads[0].Evidence.Attribution+apptest.Encode(first.ConstraintCoverage.NotGuaranteed),
		"© OpenStreetMap contributors", "minRating")

	host := strings.TrimPrefix(server.URL, "http://")
	assert.Equal(t, "the count",
		apptest.Shared(t).Query(t, "SELECT requests || ' ' || (bytes > 0) FROM overpass_usage WHERE host = $1", host), []string{"2 true"})
	apptest.Shared(t).Query(t, "UPDATE overpass_usage SET requests = 10000 WHERE host = $1", host)
	assert.Contains(t, owner.WantJobEnd(owner.StartSearch(bakeries), "FAILED", "provider_quota", 0, 0).Terminal.Detail, "for today")
	apptest.Shared(t).Query(t, "UPDATE overpass_usage SET day = day - interval '1 day' WHERE host = $1", host)

	server.Intercept(mapserver.Answering(429, "<html>", "Retry-After", "500"))
	first = owner.AwaitJob(owner.StartSearch(bakeries), "detail->>'text' LIKE '%too busy%'")
	second = neighbour.AwaitJob(neighbour.StartSearch(bakeries), "detail->>'text' LIKE '%its turn%'")
	assert.Equal(t, "the queries in all", len(server.Queries()), 3)
	owner.Post("/research/jobs/"+first.JobID+"/cancel", nil).Want(200)
	neighbour.Post("/research/jobs/"+second.JobID+"/cancel", nil).Want(200)
}
