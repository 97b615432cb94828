package e2e

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// keys types into whatever has the focus. chromedp.KeyEvent would send a letter apart from its key, and so type one that the page has cancelled.
func (b *browser) keys(keys string) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			perform(b, "type "+keys, func(ctx context.Context, _ *chromedp.Target) (any, error) {
				return chromedp.Call(ctx, input.DispatchKeyEvent, event)
			})
		}
	}
}

func (b *browser) awaitsThat(condition string) {
	b.t.Helper()
	testkit.Eventually(b.t, condition, func() bool { return evaluate[bool](b, "Boolean("+condition+")") })
}

// settled waits until every card takes a decision.
func (b *browser) settled() {
	b.t.Helper()
	b.awaitsThat(`!document.querySelector("[data-settling]")`)
}

// inCard is a script for an element in a call's card.
func inCard(c call, selector string) string {
	return fmt.Sprintf(`document.querySelector("#call-%s %s")`, c.ID, selector)
}

func (b *browser) awaitsVerdict(c call, words string) {
	b.t.Helper()
	b.awaitsThat(inCard(c, ".verdict") + "?.innerText.includes(" + encode(words) + ")")
}

func (b *browser) hasSelected(c call) {
	b.t.Helper()
	equal(b.t, "the selected card", evaluate[string](b, `document.activeElement.closest(".approval")?.id ?? "none"`), "call-"+c.ID)
}

const (
	refundTool = `{"name":"refund_order","description":"Pays money back to the customer who placed an order.","inputSchema":{"type":"object","properties":{
		"order_id":{"type":"string","title":"Order"},"amount_cents":{"type":"integer","title":"Amount","description":"In cents of the order's currency."},
		"reason":{"type":"string","title":"Shown to the customer"},"restock":{"type":"boolean","title":"Return to stock"}}}}`
	mailTool = `{"name":"send_mail","description":"Sends a message from the shop's address.","inputSchema":{"type":"object","properties":{
		"to":{"type":"array","title":"Recipients"},"subject":{"type":"string"},"body":{"type":"string","description":"Plain text."},
		"attachments":{"type":"array","items":{"type":"object","properties":{"name":{"type":"string"},"size":{"type":"integer","description":"In bytes."}}}}}}}`
	refund     = `{"order_id":"A-1042","amount_cents":14900,"reason":"The kettle arrived dented.","restock":false}`
	letterText = `Hello,\n\nwe are sorry that your kettle arrived dented. We have refunded the whole amount, which should reach your account within five working days.\n\n` +
		`You need not send the kettle back. If you would like another, reply to this message and we will send one at no charge for delivery.\n\nThe support team`
	letterToCustomer = `{"to":["customer@example.com"],"subject":"Your refund for order A-1042","body":"` + letterText + `","attachments":[{"name":"credit-note.pdf","size":48213}],"bcc":"archive@example.net"}`
)

func TestTheInboxFollowsTheServerAndIsDrivenByKeys(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	tools := []string{strings.Join(strings.Fields(refundTool), " "), strings.Join(strings.Fields(mailTool), " ")}
	shop := owner.connect("shop", mcpserver.New(t, mcpserver.Options{Tools: tools}).URL, object{"label": "Web shop"})
	rule := merge(when(`has(args.amount_cents) && args.amount_cents > 10000`, "hold"), object{"reason": "Refunds over 100 need a second look."})
	support := owner.publish(bind(shop, "writes", ruled(rule)))
	// Whatever happens outside the browser happens at another replica.
	bot, elsewhere := owner.key("agents:view", "agents:run").on(sharedReplica(t)), owner.on(sharedReplica(t))
	hold := func(tool, arguments string) call { return as[call](bot.submit(support, "shop_"+tool, arguments), 202) }
	b := shared(t).browser(t).become(owner)
	perform(b, "size the window", chromedp.EmulateViewport(1280, 860))
	b.open("/approvals", 200)
	b.sees("Nothing is waiting")

	// A click that was on its way when a card came does not decide it.
	evaluate[any](b, `new MutationObserver((_, self) => { self.disconnect(); document.querySelector(".approval [value=approve]").click() })
		.observe(document.getElementById("inbox-cards"), {childList: true}); 0`)
	first := hold("refund_order", refund)
	b.awaits("shop_refund_order")
	second, third := hold("send_mail", letterToCustomer), hold("refund_order", `{"order_id":"1043","amount_cents":1043}`)
	b.awaits("3 calls are waiting")
	b.settled()
	equal(t, "the call that was clicked too soon", bot.read(first.ID).Status, "awaiting_approval")
	equal(t, "the navigation's count", b.text(`#sidebar [href="/approvals"] .count`), "3")
	lacks(t, b.text("main"), "Nothing is waiting", "The support team", `"amount_cents"`)
	b.sees("Refunds over 100 need a second look.", "Expires in 3 days", "Order\norder_id\n\"1043\"", "currency.\n1043", "bcc\nNot in the schema", "more characters")
	b.keys("j")
	b.portraits("inbox")
	b.keys("vje")
	b.sees("The support team", `"amount_cents": 14900`)

	// The person writes and ticks, while a call above is decided and a new one comes.
	b.keys("jxnCheck the address, ")
	place := inCard(third, "[value=approve]") + ".getBoundingClientRect().top"
	before := evaluate[float64](b, place)
	elsewhere.vote(first, object{"approved": false}).want(200)
	fourth := hold("refund_order", `{"order_id":"1043","amount_cents":1043,"restock":true}`)
	b.awaitsVerdict(first, "Rejected")
	b.awaitsThat(inCard(fourth, ""))
	b.keys("and ask.")
	equal(t, "where the button is", evaluate[float64](b, place), before)
	equal(t, "the note", evaluate[string](b, inCard(third, "textarea")+".value"), "Check the address, and ask.")
	equal(t, "the tick", evaluate[bool](b, inCard(third, "[name=ids]")+".checked"), true)
	b.sees("The support team")
	b.portraits("inbox-in-use")

	// A decision takes Enter, leaves the selection where it is, and keeps what is typed into other cards.
	b.settled()
	b.keys(kb.Escape + "kaa")
	equal(t, "the call before Enter", bot.read(second.ID).Status, "awaiting_approval")
	b.keys(kb.Enter)
	b.awaitsVerdict(second, "Succeeded")
	b.keys("a" + kb.Enter)
	b.hasSelected(second)
	b.keys("c")
	b.hasSelected(third)
	lacks(t, b.text("main"), "shop_send_mail")
	b.settled()

	// Enter on a tick decides nothing.
	evaluate[any](b, `document.getElementById("several").addEventListener("submit", (e) => window.pressed = e.submitter.value, {once: true}); `+inCard(third, "[name=ids]")+".focus()")
	b.keys(kb.Enter)
	equal(t, "the decision that Enter on a tick made", evaluate[string](b, `window.pressed ?? ""`), "")

	// A refusal shows in place.
	note := inCard(third, "textarea")
	evaluate[string](b, note+`.value += "!".repeat(2000)`)
	b.keys("r" + kb.Enter)
	b.awaitsThat(inCard(third, "textarea[aria-invalid=true]"))
	contains(t, evaluate[string](b, inCard(third, ".refusal")+".innerText"), "2000")
	evaluate[string](b, note+`.value = `+note+`.value.replaceAll("!", "")`)
	b.settled()
	b.keys("r" + kb.Enter)
	equal(t, "the note that the agent gets", bot.await(third, "rejected").Note, "Check the address, and ask.")
	b.awaitsVerdict(third, "Rejected")

	// A warning reaches a card that is already on the page, and leaves its buttons where they are.
	b.keys("j")
	place = inCard(fourth, "[value=approve]") + ".getBoundingClientRect().top"
	before = evaluate[float64](b, place)
	twin := as[call](owner.submit(support, "shop_refund_order", `{"order_id":"1043","amount_cents":1043,"restock":true}`), 202)
	elsewhere.vote(twin, nil).want(200)
	b.awaitsThat(inCard(fourth, ".warnings") + `.innerText.includes("An identical call ran")`)
	if moved := evaluate[float64](b, place) - before; math.Abs(moved) > 1 {
		t.Errorf("the warning moved the selected card's button by %v px", moved)
	}
	b.keys("x")
	b.settled()
	b.keys("A" + kb.Enter)
	b.awaitsVerdict(fourth, "Succeeded")
	b.awaits("Nothing is waiting")
	equal(t, "the counts on Approvals", evaluate[int](b, `document.querySelectorAll('#sidebar [href="/approvals"] .count').length`), 0)

	b.keys("?")
	contains(t, b.text("dialog[open]"), "Next call", "Approve those ticked")
	b.click("Use these keys")
	b.keys(kb.Escape + "c")
	b.sees("shop_refund_order")

	// What another tab has spent of the rate limit, this one waits off too.
	equal(t, "whether the tab waited", perform(b, "time two refreshes", chromedp.Evaluate[bool](`new Promise((resolve) => {
		const tabs = new BroadcastChannel("sluice-live");
		tabs.onmessage = () => {
			const start = performance.now();
			tabs.postMessage(8);
			let refreshes = 0;
			tabs.onmessage = ({data}) => data > 1 && ++refreshes === 2 && resolve(performance.now() - start >= (8 + data) * 500);
		};
	})`, chromedp.EvalAwaitPromise)), true)

	// The end of the session does not take a note with it.
	last := hold("send_mail", letterToCustomer)
	b.awaitsThat(inCard(last, ""))
	b.fill("Note for the agent", "Not yet.")
	owner.post("/auth/logout", nil)
	b.awaits("You have been signed out")
	equal(t, "the note", evaluate[string](b, inCard(last, "textarea")+".value"), "Not yet.")
	equal(t, "what axe-core finds in an inbox that has been used", b.violations(peers.Axe(t)), []string{})
}

func TestARefreshSaysWhatItCostsAndLeavesTheToastAlone(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	script := s.owner.with("Sluice-Live", "1")
	empty := script.page("/approvals").want(200)
	equal(t, "the operations of the inbox", empty.Header.Get("Sluice-Operations"), "5")
	again := script.with("If-None-Match", empty.Header.Get("ETag"))
	again.page("/approvals").want(304)
	held := s.hold(`{}`)
	again.page("/approvals").want(200)

	verdict := "/approvals/" + held.ID + "/verdict"
	contains(t, script.page(verdict).want(200).Body, "data-waits")
	s.owner.member("member").page(verdict).want(404)
	equal(t, "the toast of a decision in place", script.form("/approvals", "decision=reject&ids="+held.ID).want(303).Header.Get("Set-Cookie"), "")
	lacks(t, script.page(verdict).want(200).Body, "data-waits")

	toasted := shared(t).nobody(t).with("Cookie", sessionCookie+"="+s.owner.Session+"; sluice_toast=done.decided")
	contains(t, toasted.page("/approvals").Body, "Your decisions")
	lacks(t, toasted.with("Sluice-Live", "1").page("/approvals").Body, "Your decisions")
}
