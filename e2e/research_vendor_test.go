package e2e

import (
	"fmt"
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
		answerWith(c, object{"people": []object{vendorsPerson(5, "Founder"), vendorsPerson(6, "Ex-CTO")}, "next": c.Arguments})
	})
	owner.ends(owner.seek(chiefs, object{"maxResults": 1}), "EMPTY", "allowance_spent", 0, 3)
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
