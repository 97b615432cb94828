package e2e

import (
	"maps"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestConsoleKeepsHostileTextAsTextOnEveryPageOfAPhone(t *testing.T) {
	t.Parallel()
	markup := `"></title></textarea><img class=injected src=x>` + strings.Repeat("W", 50)
	owner := shared(t).organization(t)
	server := mcpserver.New(t, mcpserver.Options{Tools: []string{
		encode(object{"name": "write", "description": markup + "\u2066", "inputSchema": object{
			"type": "object", "additionalProperties": true, "properties": object{"raw": object{"title": markup, "description": "\u2066" + markup}},
		}}),
		mcpserver.ReadTool,
		encode(object{"name": markup, "inputSchema": object{"type": "object"}}),
	}})
	s := &scene{owner: owner, bot: owner.keyWith(object{"name": markup, "scopes": []string{"agents:run"}}), server: server}
	owner.patch("/organization", object{"name": markup}).want(200)
	s.connection = owner.connect("notes", server.URL, object{"label": markup})
	// The model answers with the tool's result, which is the call's arguments.
	const said = `<img class=injected src=y>`
	model := owner.brain("openai", playing(using("notes_read", `{"text":"`+said+`"}`)))
	s.agent = owner.publishSpec(merge(model.spec(bind(s.connection, "writes", object{"allow_for_minutes": 60})), object{"name": markup, "instructions": markup}))
	answered := owner.reaches(owner.ask(s.agent, markup), "completed")
	s.lose(`{"n":1}`)
	allowed := as[call](owner.submit(s.agent, "notes_write", `{"text":"`+said+`"}`), 202)
	owner.vote(allowed, object{"allow_minutes": 60}).want(200)
	owner.await(allowed, "succeeded")
	server.Change(func(o *mcpserver.Options) {
		o.Tools = append(o.Tools, encode(object{"name": "new", "description": said, "inputSchema": object{"type": "object"}}))
	})
	owner.post(organization+"/"+s.connection.ID+"/test", nil).want(200)
	owner.put("/agents/"+s.agent.ID+"/draft", object{"spec": merge(spec(bind(s.connection, "all")), object{"name": markup, "instructions": said})}).want(200)
	held := s.hold(`{` + encode(markup) + `:` + encode(markup) + `,"to\u200b":"note\u202Efdp.exe","raw":"a` + "\u202d" + `b"}`)
	rejected := s.hold(`{}`)
	owner.post("/approvals/"+rejected.ID, object{"approved": false, "note": markup}).want(200)
	invitation := as[link](owner.post("/invitations", object{"email": newEmail("viewer"), "role": "viewer"}), 201)

	b := shared(t).browser(t).become(owner)
	perform(b, "narrow the window", chromedp.EmulateViewport(390, 844))
	// Each of these must show outside text in its own part. Any other page has it in the organization's name.
	agent, connection := "/agents/"+s.agent.ID, "/mcp-servers/"+s.connection.ID
	shows := map[string]string{
		"/runs/" + answered.ID: said, "/chat/" + answered.ConversationID: said, "/activity/" + allowed.ID: said, agent + "/try/" + allowed.ID: said,
		connection + "/changes": said, agent + "/publish": said,
	}
	for _, page := range []string{
		"/", "/approvals", "/approvals/unknown", "/approvals/allowances", "/activity", "/runs", "/agents", "/api-keys", "/audit", "/notifications", "/mcp-servers",
		agent, agent + "/draft", agent + "/versions", connection, connection + "/calls", rejected.ApprovalURL, invitation.URL,
	} {
		shows[page] = markup
	}
	pages := consolePages(s, held)
	maps.Copy(pages, shows)
	for page := range pages {
		b.open(page, 200)
		if contains(t, b.text("body"), markup); !strings.Contains(b.text("main"), shows[page]) {
			t.Errorf("%s does not show %s", page, shows[page])
		}
		equal(t, "elements injected into "+page, evaluate[int](b, `document.querySelectorAll(".injected").length`), 0)
		equal(t, "the width of "+page, evaluate[bool](b, "document.documentElement.scrollWidth <= innerWidth"), true)
		// A card clips what does not fit, so the page's width would not show it.
		equal(t, "cards too narrow on "+page, evaluate[int](b, `[...document.querySelectorAll(".card")].filter((e) => e.scrollWidth > e.clientWidth).length`), 0)
	}

	b.open(held.ApprovalURL, 200)
	b.sees("\"toU+200B\"\n\"noteU+202Efdp.exe\"")
	b.click("Exact JSON")
	b.sees(markup+"U+2066", `"toU+200B": "noteU+202Efdp.exe"`, `"aU+202Db"`, "3 characters")
	lacks(t, b.source(), "\u2066", "\u200b", "\u202e", "\u202d")
	b.click("Menu")
	b.press("Members", 200)
}

func TestConsoleFollowsTheSwitchToDark(t *testing.T) {
	t.Parallel()
	const background = "getComputedStyle(document.body).backgroundColor"
	b := shared(t).browser(t)
	b.open("/sign-in", 200)
	b.click("Light")
	light := evaluate[string](b, background)
	b.click("Dark")
	dark := evaluate[string](b, background)
	if light == dark {
		t.Errorf("both themes have the background %s", dark)
	}
	b.open("/no-such-page", 404)
	equal(t, "the background of the next page", evaluate[string](b, background), dark)
}

// This also shows that a browser would fail its test, if a page did the same.
func TestConsoleRefusesAnInlineScript(t *testing.T) {
	t.Parallel()
	b := shared(t).browser(t)
	b.open("/sign-in", 200)
	ran := evaluate[bool](b, `document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})); "ran" in window`)
	equal(t, "whether the script ran", ran, false)
	testkit.Eventually(t, "the browser to complain", func() bool {
		return strings.Contains(strings.Join(b.takeComplaints(), "\n"), "Content Security Policy")
	})
}
