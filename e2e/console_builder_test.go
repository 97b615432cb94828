package e2e

import (
	"context"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

const injection = `<img class=injected src=x>`

var shopTools = []string{
	`{"name":"list_orders","description":"Lists a customer's orders, newest first.","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":true}}`,
	`{"name":"get_order","description":"Reads one order, with its items and payments.","annotations":{"readOnlyHint":true},
		"inputSchema":{"type":"object","properties":{"order":{"type":"string"}}}}`,
	`{"name":"refund_order","description":"Pays an order back, in full or in part.","inputSchema":{"type":"object","required":["order"],"properties":{
		"order":{"type":"integer","description":"The order's number."},
		"amount":{"type":"number","description":"In the order's currency. ` + injection + `"},
		"reason":{"enum":["damaged","late"]},
		"notify":{"type":"boolean","default":true},
		"contact":{"type":"object","properties":{"note":{"type":"string"}}}}}}`,
	`{"name":"delete_order","description":"Erases an order for good. ` + injection + `","inputSchema":{"type":"object"}}`,
}

func shopServer(t *testing.T, token string) *mcpserver.Server {
	t.Helper()
	options := mcpserver.Options{Token: token}
	for _, tool := range shopTools {
		options.Tools = append(options.Tools, strings.NewReplacer("\n", "", "\t", "").Replace(tool))
	}
	return mcpserver.New(t, options)
}

// set has one of the two groups of the first binding whose settings are in sight run freely or ask first.
func (b *browser) set(group, choice string) {
	b.t.Helper()
	control := fmt.Sprintf(`[...%s.querySelectorAll("label")].find((e) => e.innerText.trim() === %s)`, b.find("[role=radiogroup]", group), encode(choice))
	perform(b, "set "+group, chromedp.Click(chromedp.JSPath(control)))
}

// publishDraft goes from a draft through its changes, which must mention the words.
func (b *browser) publishDraft(version int, words ...string) {
	b.t.Helper()
	b.press("Review and publish", 200)
	b.sees(words...)
	b.press(fmt.Sprint("Publish version ", version), 200)
}

// inAnotherTab follows a link that opens one, and comes back once this page says the words.
func (b *browser) inAnotherTab(label, words string) {
	b.t.Helper()
	perform(b, "press "+label, chromedp.Click(b.find("a", label)))
	b.awaits(words)
	perform(b, "come back", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, page.BringToFront, cdp.Empty{})
	})
	b.photograph()
}

func (b *browser) showsNoMarkup() {
	b.t.Helper()
	b.sees(injection)
	equal(b.t, "elements injected into "+b.path(), evaluate[int](b, `document.querySelectorAll(".injected").length`), 0)
}

func TestConsoleBuildsAnAgentWithoutLeavingItsDraft(t *testing.T) {
	t.Parallel()
	const token = "marker-token-52be07"
	s := shared(t).organization(t).protectedScene(oauthserver.Options{Deny: true})
	s.owner.post("/mcp-catalog", object{"key": "zebra-shop", "name": "Zebra shop", "description": injection, "url": shopServer(t, token).URL, "auth": "token"}).want(201)
	s.owner.post("/mcp-catalog", object{"key": "zebra-wiki", "name": "Zebra wiki", "url": s.server.URL, "auth": "oauth"}).want(201)
	a := s.owner.draft(spec())
	b := shared(t).browser(t).become(s.owner)

	b.open("/agents/"+a.ID+"/draft", 200)
	b.fill("Instructions", "Be brief.")
	b.press("Add a server", 200)
	b.sees("179 servers")
	b.fill("Find a service", "zebra")
	b.awaits("2 servers")
	b.showsNoMarkup()
	b.press("Zebra shop", 200)
	b.fill("Bearer token", token)
	b.press("Connect", 200)
	b.sees("Connected, and added to the draft.")
	b.showsNoMarkup()
	contains(t, b.text(".binding:has([name=bound]:checked) [data-group=reads]"), "list_orders", "get_order")
	b.click("Only chosen tools")
	perform(b, "tick the reads", chromedp.Click(b.find("input", "Choose every tool that only reads")))
	b.click("refund_order")
	b.photograph()

	b.press("Add another account", 200)
	b.press("Connect", 400)
	b.marks("label")
	b.fill("Label", "Outlet")
	b.fill("Bearer token", "a-wrong-token")
	b.press("Connect", 200)
	b.sees("The last check failed.", "3 tools · Changes ask first")
	b.click("Outlet")

	b.press("Add a server", 200)
	b.fill("Find a service", "zebra wiki")
	b.awaits("1 server")
	b.press("Zebra wiki", 200)
	b.click("One shared account")
	b.press("Connect", 200)
	onward := "Continue to " + strings.TrimPrefix(s.provider.URL, "http://")
	b.inAnotherTab(onward, "Access was denied at the provider.")
	s.provider.Change(func(o *oauthserver.Options) { o.Deny = false })
	b.press("Start again", 200)
	b.click("One shared account")
	b.press("Connect", 200)
	b.inAnotherTab(onward, "Connected, and added to the draft.")
	equal(t, "what was typed at the start", b.value("Instructions"), "Be brief.")
	b.set("Reads", "Ask first")
	b.set("Changes", "Run freely")
	b.publishDraft(1, "+ Be brief.", "+ refund_order")
	contains(t, b.text("main"), "zebra_wiki_read\nRead-only\nNeeds approval")

	s.bot.mcp(a, newEra).serves("zebra_shop_list_orders", "zebra_shop_get_order", "zebra_shop_refund_order", "zebra_wiki_read", "zebra_wiki_write")
	for tool, want := range map[string]string{"zebra_shop_get_order": "ran", "zebra_shop_refund_order": "held", "zebra_wiki_read": "held", "zebra_wiki_write": "ran"} {
		equal(t, "a call of "+tool, s.bot.fate(a, tool, `{}`), want)
	}

	b.open("/mcp-servers/catalog?q=zebra+shop", 200)
	b.press("Add to an agent", 200)
	b.press("Add and choose tools", 400)
	b.marks("agent")
	b.click("Support")
	b.press("Add and choose tools", 200)
	b.press("Use this account", 200)
	b.fill("Instructions", "Be kind. "+injection)
	b.click("zebra-wiki")
	b.press("Review and publish", 200)
	b.sees("Changes since version 1", "- Be brief.", "+ Be kind.", "Outlet\nzebra-shop-2\nNew", "zebra-wiki\nRemoved")
	b.showsNoMarkup()
	s.owner.patch("/agents/"+a.ID+"/draft", object{"spec": object{"name": "Renamed meanwhile"}}).want(200)
	b.press("Publish version 2", 409)
	b.sees("Support\n→\nRenamed meanwhile")
	b.press("Publish version 2", 200)
}

func TestConsoleTriesAToolFromItsSchema(t *testing.T) {
	t.Parallel()
	const arguments = `{"order":9007199254740993,"amount":19.90,"reason":"late","contact":{"note":"Sorry."}}`
	owner, server := shared(t).organization(t), shopServer(t, "")
	a := owner.publish(bind(owner.connect("shop", server.URL), "writes", ruled(when("tool == 'delete_order'", "deny"))))
	b := shared(t).browser(t).become(owner)

	b.open("/agents/"+a.ID, 200)
	b.press("Try a tool", 200)
	b.press("shop_get_order", 200)
	b.fill("order", injection)
	b.press("Call the tool", 200)
	contains(t, b.text("#tried"), "Succeeded", "get_order")
	b.showsNoMarkup()
	b.press("shop_delete_order", 200)
	b.press("Call the tool", 403)
	b.sees("denies this call")

	b.press("shop_refund_order", 200)
	b.showsNoMarkup()
	b.fill("amount", "19,90")
	b.choose("reason", "late")
	b.fill("note", "Sorry.")
	b.press("Call the tool", 400)
	b.marks("argument/order", "argument/amount")
	b.fill("order", "9007199254740993")
	b.fill("amount", "19.90")
	b.press("Call the tool", 200)
	b.sees("The call waits for approval.")
	equal(t, "the writes before approval", len(server.Effects()), 0)
	owner.decide(owner.pending()[0], true).want(200)
	b.awaits("refund_order " + arguments)

	b.photograph()
	b.press("Edit as JSON", 200)
	contains(t, b.value("Arguments, as JSON"), `"order": 9007199254740993`, `"amount": 19.90`)
	b.fill("Arguments, as JSON", `{"order":`)
	b.press("Call the tool", 400)
	b.marks("arguments")
	b.fill("Arguments, as JSON", `{"order": null}`)
	b.press("Call the tool", 200)
	equal(t, "the call that waits", string(owner.pending()[0].Arguments), `{"order":null}`)
	equal(t, "the writes that ran", server.Effects(), []string{arguments})
}

func TestConsoleSavesADraftThatSaysMoreThanItsFormUnchanged(t *testing.T) {
	t.Parallel()
	owner, server := shared(t).organization(t), shopServer(t, "")
	own := ruled(when("read_only", "hold"), when("args.amount < 5", "allow"))
	a := owner.publishSpec(merge(spec(
		bindOwn("linear", "all", object{"allowed_tools": []string{"z", "a"}, "visible_tools": []string{"z", "a"}}),
		bind(owner.connect("outlet", server.URL), "none", own, object{
			"allowed_tools": []string{"refund_order", "withdrawn", "get_order"}, "allow_for_minutes": 30, "prefix": false, "prompts": true,
			"approvers": object{"member_ids": []string{owner.ID}},
		}),
		object{"account": "platform", "approval": "all", "allowed_tools": []string{}},
	), object{"instructions": "\nOne.\r\nTwo.", "max_steps": 7}))
	b := shared(t).browser(t).become(owner)
	b.open("/agents/"+a.ID+"/draft", 200)
	b.press("Review and publish", 200)
	b.sees("Nothing to publish")
}

func hiddenValue(t *testing.T, body, name string) string {
	t.Helper()
	found := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(body)
	if found == nil {
		t.Fatalf("the page has no control named %s", name)
	}
	return html.UnescapeString(found[1])
}

func TestConsoleBindsASignInOnlyOnceItHasSucceeded(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "writes")
	a := s.owner.draft(spec())
	connect := "/agents/" + a.ID + "/connect"
	const form = "catalog_key=wiki&account=personal&auth=oauth"
	s.owner.member("member").form(connect+"?service=wiki", form).want(403)

	started := s.owner.form(connect+"?service=wiki", form).want(200)
	waiting := started.Body
	finish := url.Values{"sign_in": {hiddenValue(t, waiting, "sign_in")}, "address": {hiddenValue(t, waiting, "address")}}
	contains(t, s.owner.form(connect+"/finish?service=wiki", finish.Encode()).want(409).Body, "has not finished yet", "Continue to")
	lacks(t, s.owner.get("/agents/"+a.ID).Body, "wiki")

	s.owner.finishSignIn(s.provider.Consent(t, finish.Get("address"), "first"))
	awaited, _, _ := strings.Cut(started.Header.Get("Set-Cookie"), ";")
	otherTab := s.owner.with("Cookie", sessionCookie+"="+s.owner.Session+"; "+awaited)
	contains(t, otherTab.page("/mcp-servers?sign_in="+finish.Get("sign_in")).Body, "You can close this tab")
	s.owner.form(connect+"/finish?service=wiki", finish.Encode()).want(303)
	contains(t, s.owner.get("/agents/"+a.ID).Body, `"account":"personal","catalog_key":"wiki"`)
}

func TestConsoleAddsASignedInConnectionToANewAgent(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	started := s.owner.startSignIn(organization, s.details())
	s.owner.finishSignIn(s.provider.Consent(t, started.AuthorizationURL, "first"))
	add := "/agents/add?binding=" + started.ConnectionID
	for _, path := range []string{"/mcp-servers?sign_in=" + started.ID, "/mcp-servers/" + started.ConnectionID} {
		contains(t, s.owner.page(path).want(200).Body, `href="`+add+`"`)
	}

	contains(t, s.owner.form(add, "agent=new&spec.name=+").want(400).Body, `aria-invalid="true" id="spec.name"`)
	s.owner.form(add, "agent=new&spec.name=Librarian").want(303)
	a := s.owner.connection(organization, started.ConnectionID).UsedBy[0]
	s.owner.form(add, "agent="+a.ID).want(303)
	equal(t, "the bindings after adding it twice", strings.Count(s.owner.get("/agents/"+a.ID).Body, started.ConnectionID), 1)
}

func TestConsoleGivesANewAgentThePlatformsToolsUnlessToldNotTo(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	contains(t, owner.page("/agents/new").Body, `name="platform" value="on" checked`)
	owner.form("/agents/new", "spec.name=Bare").want(303)
	lacks(t, owner.get("/agents").Body, `"platform"`)
	owner.form("/agents/new", "spec.name=Helper&platform=on").want(303)
	contains(t, owner.get("/agents").Body, `"account":"platform","allowed_tools":null,"approval":"writes"`)
}

func TestConsoleKeepsTheRuleThatHoldsReadsLast(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	draft, binding := "/agents/"+s.agent.ID+"/draft", "&binding."+s.connection.ID
	s.owner.form(draft, "spec.name=Support&bound="+s.connection.ID+binding+".prefix=on"+binding+".allowed_tools_mode=all"+binding+".reads=ask"+binding+".changes=free").want(303)
	s.owner.form(draft+"/"+s.connection.ID, url.Values{"rules[0].when": {"args.n > 1"}, "rules[0].then": {"deny"}}.Encode()).want(303)
	contains(t, s.owner.page("/agents/"+s.agent.ID+"/publish").Body, "No longer asks", "Deny: args.n &gt; 1")
	s.owner.post("/agents/"+s.agent.ID+"/publish", object{}).want(200)
	equal(t, "two reads", []string{s.bot.fate(s.agent, "notes_read", `{"n":1}`), s.bot.fate(s.agent, "notes_read", `{"n":2}`)}, []string{"held", "denied"})
}

func TestConsoleLeavesTheSameRuleWhereSomeoneElsePutIt(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	holdReads := merge(when("read_only", "hold"), object{"reason": "Reads ask first in this agent."})
	s.owner.republish(s.agent, spec(bind(s.connection, "none", ruled(holdReads, when("args.n < 5", "allow"))))).want(200)
	contains(t, s.owner.page("/agents/"+s.agent.ID+"/draft/"+s.connection.ID).Body, "Reads ask first in this agent.")
}

func TestAConnectionsAllowLiftsNeitherWayOfHoldingReads(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "all", mcpserver.Options{})
	s.change(ruled(when("args.n < 5", "allow")))
	onlyReads := s.owner.publish(bind(s.connection, "none", ruled(merge(when("read_only", "hold"), object{"reason": "Reads ask first in this agent."}))))
	for _, a := range []agent{s.agent, onlyReads} {
		equal(t, "two reads", []string{s.bot.fate(a, "notes_read", `{"n":1}`), s.bot.fate(a, "notes_read", `{"n":9}`)}, []string{"held", "held"})
	}
}

func TestConsoleGuideFollowsWhatExists(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	current := regexp.MustCompile(`(?s)aria-current="step".*?<h2>(.*?)</h2>`)
	isAt := func(step string, words ...string) {
		t.Helper()
		body := owner.page("/start").want(200).Body
		equal(t, "the guide's step", matches(current, body), []string{step})
		contains(t, body, words...)
	}
	isAt("Pick a server")
	c := owner.connect("notes", mcpserver.New(t, mcpserver.Options{Token: "right", Tools: []string{mcpserver.ReadTool}}).URL, object{"auth_token": "wrong"})
	isAt("Connect it", "The last check failed.")
	owner.patch(organization+"/"+c.ID, object{"auth_token": "right"}).want(200)
	isAt("Choose its tools", `.reads" value="ask" checked`)
	a := owner.publish(bind(c, "none"))
	isAt("Add it to your client", a.MCPURL, "no call will wait")
	owner.republish(a, spec(bind(c, "all"))).want(200)
	owner.decide(owner.approvalOf(as[call](owner.submit(a, "notes_read", `{}`), 202)), false).want(200)
	isAt("Approve a call", "Rejected")
	owner.delete("/agents/" + a.ID).want(204)
	isAt("Choose its tools")
}
