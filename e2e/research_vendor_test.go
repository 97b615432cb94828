package e2e

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

var (
	peopleMapping = object{
		"arguments": `{"country": search.country, "titles": search.personTitle, "after": cursor, "size": limit}`, "records": "result.people", "next": "result.next",
		"record": `{"name": item.full_name, "url": item.profile, "title": item.headline, ?"company": item.?employer}`,
	}
	chiefs = object{"source": "linkedin", "country": "GB", "maxResults": 4, "linkedinParams": object{"personTitle": []string{"CTO"}, "industry": []string{"Retail"}}}
)

func vendorsPerson(n int, headline string) object {
	return object{"full_name": fmt.Sprintf("Person %d", n), "profile": fmt.Sprintf("https://www.linkedin.com/in/p%d", n), "headline": headline, "email": "marker-mail@example.com"}
}

func answerWith(c *mcpserver.Call, content object) {
	c.Run()
	c.Result(encode(object{"content": []object{}, "structuredContent": content}))
}

// newVendor has a source of people whose first page has two leads among three, and whose second is left to the test.
func newVendor(t *testing.T, secondPage func(*mcpserver.Call)) *scene {
	s := &scene{owner: shared(t).organization(t).grant(100), server: mcpserver.New(t, mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		if decode[struct{ After string }](t, c.Arguments).After != "" {
			secondPage(c)
		} else {
			answerWith(c, object{"people": []object{vendorsPerson(1, "CTO"), vendorsPerson(2, "Founder"), vendorsPerson(3, "Head of IT")}, "next": "c2"})
		}
	}})}
	s.bot, s.connection = s.owner, s.owner.connect("vendor", s.server.URL)
	s.owner.put("/research/sources/linkedin", object{"connection_id": s.connection.ID, "tool": "write", "mapping": peopleMapping, "page_size": 3}).want(200)
	return s
}

func lastPeople(c *mcpserver.Call) {
	answerWith(c, object{"people": []object{vendorsPerson(1, "CTO"), vendorsPerson(4, "CTO")}, "next": nil})
}

func TestPeopleComeFromAVendorsToolAndCostWhatWasLookedAt(t *testing.T) {
	t.Parallel()
	s := newVendor(t, lastPeople)
	owner := s.owner
	s.change(object{"prices": object{"write": 50}})
	owner.post("/research/jobs", merge(chiefs, spending(0))).refused(402, `"maximumCreditsRequired":12`, `"candidateAllowance":12`, "even if none qualifies")

	found := owner.ends(owner.seek(chiefs, object{"city": "Leeds", "geographyPolicy": "allow_country_broaden"}), "PARTIAL", "source_exhausted", 3, 4)
	s.effects(`{"after":"","country":"GB","size":3,"titles":["CTO"]}`, `{"after":"c2","country":"GB","size":3,"titles":["CTO"]}`)
	equal(t, "the calls' keys", shared(t).query(t, "SELECT idempotency_key FROM calls WHERE caller_id = $1 AND durable ORDER BY id", found.JobID), []string{"page/1", "page/2"})
	whole := owner.get("/research/jobs/" + found.JobID).Body
	contains(t, whole, `"fitScore":null,"fitAssessment":{"scope":"search_filters","matched":["personTitle"]`, `"independentlyVerified":false`,
		"broadened to the whole country", `"industry":"The source's mapping does not pass it to the vendor."`, `"duplicates":1,"filtered":0,"heldOut":1`)
	lacks(t, whole, "marker-mail", "Person 2")
	owner.hasCredits(96, 0)
	finished(t, "research/"+found.JobID, "vendor")

	p := as[pipeline](owner.post("/research/pipelines", newPipeline(object{"policy": chiefs})), 201)
	owner.ends(owner.started(owner.post(p.path()+"/sample", spending(12))), "PARTIAL", "source_exhausted", 3, 4)
	owner.ends(owner.started(owner.post(p.path()+"/sample", spending(12))), "EMPTY", "source_exhausted", 0, 0)

	s.server.OnCall(func(c *mcpserver.Call) {
		n := len(c.Arguments) // It grows with the cursor, so each page has other people.
		answerWith(c, object{"people": []object{vendorsPerson(n, "Founder"), vendorsPerson(n+1, "Ex-CTO")}, "next": c.Arguments})
	})
	owner.ends(owner.seek(chiefs, object{"maxResults": 1}), "EMPTY", "allowance_spent", 0, 3)
	s.server.OnCall(func(c *mcpserver.Call) { answerWith(c, object{"folk": []object{}}) })
	owner.ends(owner.seek(chiefs), "FAILED", "provider_error", 0, 0)
	s.server.OnCall(func(c *mcpserver.Call) { answerWith(c, object{"people": []object{}, "next": "round"}) })
	owner.ends(owner.seek(chiefs), "EMPTY", "page_limit", 0, 0)
	s.server.OnCall(func(c *mcpserver.Call) { c.Fail("Out of quota for marker-account") })
	equal(t, "the cause", owner.ends(owner.seek(chiefs), "FAILED", "provider_error", 0, 0).Terminal.Detail, "The tool reported an error.")

	stores := object{"connection_id": s.connection.ID, "tool": "read", "mapping": object{
		"arguments": `{"q": search.keyword, "page": page}`, "records": "result.shops", "record": `{"website": item}`,
	}}
	owner.put("/research/sources/shopify", merge(stores, object{"tool": "missing"})).invalid("tool")
	owner.put("/research/sources/shopify", merge(stores, object{"mapping": merge(peopleMapping, object{"records": "result."})})).invalid("mapping.records", "Line 1")
	shared(t).organization(t).put("/research/sources/shopify", stores).invalid("connection_id")
	owner.put("/research/sources/shopify", stores).want(200)
	s.server.OnCall(func(c *mcpserver.Call) {
		answerWith(c, object{"shops": []string{"teas.example", "https://www.teas.example/"}})
	})
	teas := object{"source": "shopify", "country": "GB", "keyword": "tea", "maxResults": 3, "requiredChannels": []string{"email"}}
	owner.ends(owner.seek(teas), "PARTIAL", "source_exhausted", 1, 26)

	owner.delete(organization + "/" + s.connection.ID).want(204)
	owner.post("/research/jobs", merge(teas, spending(78))).refused(503, "The connection was deleted.")
}

func TestAnUncertainCostKeepsItsHoldUntilItIsKnown(t *testing.T) {
	t.Parallel()
	s := newVendor(t, mcpserver.RunThenDrop)
	owner, spent := s.owner, 0
	for outcome, charge := range map[string]int{"not_done": 3, "done": 6} {
		found := owner.jobIs(owner.seek(chiefs), "ended_at IS NOT NULL")
		finished(t, "research/"+found.JobID, "doubted")
		contains(t, owner.get("/research/jobs/"+found.JobID).Body, `"stopReason":"provider_outcome_unknown"`, `"held":12,"charged":null`, "12 credits stay held")
		owner.hasCredits(100-spent-12, 12)
		lost := as[list[call]](owner.get("/calls/unknown"), 200).Items[0]
		owner.post("/calls/"+lost.ID+"/settle", object{"outcome": "send_again"}).refused(409)
		owner.post("/calls/"+lost.ID+"/settle", object{"outcome": outcome}).want(200)
		owner.ends(owner.jobIs(found, "charged IS NOT NULL"), "PARTIAL", "provider_outcome_unknown", 2, charge)
		spent += charge
	}
	equal(t, "the vendor's calls", len(s.server.Effects()), 4)

	arrived, released := make(chan bool, 1), make(chan struct{})
	s.server.OnCall(func(c *mcpserver.Call) {
		if arrived <- true; c.Wait(released) {
			lastPeople(c)
		}
	})
	found := owner.seek(chiefs)
	receive(t, "the call", arrived)
	owner.post("/research/jobs/"+found.JobID+"/cancel", nil).want(200)
	owner.hasCredits(100-spent-12, 12)
	close(released)
	owner.ends(owner.jobIs(found, "charged IS NOT NULL"), "CANCELLED", "cancelled", 0, 2)
	owner.hasCredits(100-spent-2, 0)
}

func TestAVendorsCallObeysItsConnectionsRules(t *testing.T) {
	t.Parallel()
	s := newVendor(t, lastPeople)
	owner := s.owner
	s.change(object{"rules": []object{{"when": "args.country == 'US'", "then": "deny"}, {"when": "caller.kind == 'job'", "then": "hold"}}})
	contains(t, owner.ends(owner.seek(chiefs, object{"country": "US"}), "FAILED", "provider_error", 0, 0).Terminal.Detail, "Rule 1 of the connection denies")

	found := owner.jobIs(owner.seek(chiefs), "detail LIKE '%waits for approval%'")
	held := owner.pending()[0]
	contains(t, owner.page("/approvals/"+held.ID).want(200).Body, "A search for "+owner.Email, "vendor_write")
	owner.decide(held, true).want(200)
	owner.jobIs(found, "pages = 1 AND detail LIKE '%waits for approval%'")
	owner.post("/research/jobs/"+found.JobID+"/cancel", nil).want(200)
	owner.ends(found, "CANCELLED", "cancelled", 2, 3)
	equal(t, "the approvals and the vendor's calls", []int{len(owner.pending()), len(s.server.Effects())}, []int{0, 1})
}

func TestACandidateIsBilledOnceAndOneWithoutAnIdentityNever(t *testing.T) {
	t.Parallel()
	s := newVendor(t, lastPeople)
	owner := s.owner
	owner.put("/research/sources/linkedin", object{"page_size": 25}).want(200)
	serve := func(next any, people ...object) {
		s.server.OnCall(func(c *mcpserver.Call) { answerWith(c, object{"people": people, "next": next}) })
	}
	founder, nameless := vendorsPerson(2, "Founder"), merge(vendorsPerson(9, "CTO"), object{"full_name": ""})

	serve("again", founder, founder)
	progress := owner.ends(owner.seek(chiefs), "EMPTY", "page_limit", 0, 1).Job.Progress
	equal(t, "the pages, duplicates and held out", []int{progress.Pages, progress.Duplicates, progress.HeldOut}, []int{2, 3, 1})

	p := as[pipeline](owner.post("/research/pipelines", newPipeline(object{"policy": chiefs})), 201)
	sample := func() search {
		return owner.started(owner.post(p.path()+"/sample", merge(spending(3), object{"maxResults": 1})))
	}
	serve(nil, nameless, founder)
	owner.ends(sample(), "EMPTY", "source_exhausted", 0, 1)
	equal(t, "what is held out again", owner.ends(sample(), "EMPTY", "source_exhausted", 0, 0).Job.Progress.HeldOut, 1)
	serve(nil, vendorsPerson(2, "CTO"))
	owner.ends(sample(), "COMPLETE", "target_reached", 1, 0)
	owner.hasCredits(98, 0)

	var sizes []int
	for _, arguments := range s.server.Effects() {
		sizes = append(sizes, decode[struct{ Size int }](t, arguments).Size)
	}
	equal(t, "the pages' sizes, which shrink until the pipeline knows a candidate", sizes, []int{12, 12, 3, 25, 25})
}

// answerAfter starts a search, and has the vendor answer it only after something else has happened.
func (s *scene) answerAfter(begin func() search, meanwhile func(search), content object) search {
	s.owner.t.Helper()
	arrived, released := make(chan bool, 10), make(chan struct{})
	s.server.OnCall(func(c *mcpserver.Call) {
		if arrived <- true; c.Wait(released) {
			answerWith(c, content)
		}
	})
	found := begin()
	receive(s.owner.t, "the call", arrived)
	meanwhile(found)
	close(released)
	return s.owner.jobIs(found, "charged IS NOT NULL")
}

func TestAPageThatWasAnsweredAndNotTakenInIsPaidForOnce(t *testing.T) {
	t.Parallel()
	s := newVendor(t, lastPeople)
	owner, page := s.owner, object{"people": []object{vendorsPerson(1, "CTO"), vendorsPerson(2, "Founder"), vendorsPerson(3, "CTO")}, "next": nil}

	bot := owner.key(researchScopes...)
	revoke := func(search) { owner.delete("/api-keys/" + bot.ID).want(204) }
	owner.ends(s.answerAfter(func() search { return bot.seek(chiefs) }, revoke, page), "FAILED", "access_lost", 0, 3)
	enable := func(on bool) { owner.put("/research/sources/linkedin", object{"enabled": on}).want(200) }
	owner.ends(s.answerAfter(func() search { return owner.seek(chiefs) }, func(search) { enable(false) }, page), "FAILED", "source_unavailable", 0, 3)
	enable(true)

	p := owner.approvedPipeline(object{"policy": chiefs})
	pause := func(search) { owner.patch(p.path(), object{"pause": true}).want(200) }
	owner.ends(s.answerAfter(func() search { return owner.fires(p) }, pause, page), "CANCELLED", "cancelled", 0, 3)
	owner.ends(owner.started(owner.post(p.path()+"/sample", spending(12))), "PARTIAL", "source_exhausted", 2, 0)
	owner.hasCredits(91, 0)
}

func TestNobodyReadsAVendorsAnswerInItsCall(t *testing.T) {
	t.Parallel()
	s := newVendor(t, lastPeople)
	owner, approver := s.owner, s.owner.member("admin")
	s.change(object{"rules": []object{{"when": "caller.kind == 'job'", "then": "hold"}}})
	owner.put("/research/sources/shopify", object{"connection_id": s.connection.ID, "tool": "write", "mapping": object{
		"arguments": `{"q": search.keyword}`, "records": "result.shops", "record": "item",
	}}).want(200)
	var held approval
	found := s.answerAfter(func() search {
		found := owner.jobIs(owner.seek(object{"source": "shopify", "country": "GB", "keyword": "tea", "maxResults": 3}), "detail LIKE '%waits for approval%'")
		held = approver.pending()[0]
		approver.decide(held, true).want(200)
		return found
	}, func(found search) {
		owner.post("/research/jobs/"+found.JobID+"/cancel", nil).want(200)
	}, object{"shops": []object{{"website": "teas.example", "email": "marker-mail@example.com"}}})
	owner.ends(found, "CANCELLED", "cancelled", 0, 0)
	for _, reader := range []*client{owner, approver} {
		for _, path := range []string{"/calls/" + held.ID, "/calls/" + held.ID + "/timeline"} {
			body := reader.get(path).want(200).Body
			contains(t, body, `"status":"succeeded"`)
			lacks(t, body, "marker-mail", "teas.example")
		}
	}
}

func TestASearchThatIsCancelledWhileItsVendorIsCheckedMakesNoCall(t *testing.T) {
	t.Parallel()
	s := newVendor(t, lastPeople)
	owner := s.owner
	arrived, released := make(chan bool, 10), make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	s.server.Change(func(o *mcpserver.Options) {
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
	shared(t).query(t, "UPDATE connections SET generation = generation + 1 WHERE id = $1", s.connection.ID)

	found := owner.seek(chiefs)
	receive(t, "the check", arrived)
	owner.post("/research/jobs/"+found.JobID+"/cancel", nil).want(200)
	release()

	finished(t, "research/"+found.JobID, "cancelled")
	owner.ends(found, "CANCELLED", "cancelled", 0, 0)
	equal(t, "its calls", len(shared(t).query(t, "SELECT status FROM calls WHERE caller_id = $1", found.JobID)), 0)
	equal(t, "the vendor's calls", s.server.Count("tools/call"), 0)
}
