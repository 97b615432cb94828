package console

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/modelserver"
)

func TestConsoleChatAsksForAServiceAndAnApprovalAndAnswers(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	s, model := apptest.NewWikiChat(t)
	goOn := make(chan struct{})
	connect, write := apptest.UseTools("connect_account", `{"service":"wiki"}`), apptest.UseTools("wiki_write", `{"text":"Hello"}`)
	connect.Text = "I need your wiki for that."
	model.Follow(apptest.Play(connect, write,
		apptest.Turn{Text: "The page is **written**", Pause: goOn, More: ":\n\n- one line\n- no title"}))
	b := browser.New(t, apptest.Shared(t), s.Provider.URL).UseSession(s.Owner)
	b.Open("/agents/"+s.Agent.ID, 200)
	b.Press("Open a chat", 200)
	b.WantText("wiki\nNot connected")
	b.Fill("Message", "Write hello in my wiki.")
	b.Press("Send", 200)
	chat := b.Path()
	b.AwaitText("The agent needs your account on wiki")
	b.Screenshot()

	b.Open(browser.Evaluate[string](b, string(b.Find("a", "Connect"))+".href"), 200)
	leaveFor(b, "Connect", signedIn)
	b.Open(chat, 200)
	b.AwaitText("Approve")
	b.Screenshot()
	b.Press("Approve", 200)
	assert.Equal(t, "the page after the decision", b.Path(), chat)
	b.AwaitText("The page is written")
	assert.NotContains(t, b.Text("main"), "one line")
	close(goOn)
	b.AwaitText("330 tokens")
	live := b.Text(".thread")
	b.Open(chat, 200)
	assert.Equal(t, "the thread after a reload", b.Text(".thread"), live)
	b.WantText("wiki_write\nSucceeded", "one line", "Private", "wiki\nConnected")
	s.WantEffects(`{"text":"Hello"}`)
	assert.Equal(t, "the runs", len(apptest.As[apptest.List[apptest.Run]](s.Owner.Get("/runs"), 200).Items), 1)

	b.Press("330 tokens · $0.0009", 200)
	b.Click("wiki_write")
	b.WantText("Completed", "Step 3", "300 tokens in, 30 out", `write {"text":"Hello"}`)
	b.Screenshot()
	b.Press("Runs", 200)
	b.Press("Spend", 200)
	b.Fill("Budget for a month", "0.0005")
	b.Press("Save", 200)
	b.Open(chat, 200)
	b.Fill("Message", "And again.")
	b.Load("press Enter", 402, chromedp.KeyEvent("\r"))
	b.WantText("budget of $0.0005")
	assert.Equal(t, "what was typed", b.Value("Message"), "And again.")
	b.Confirm("Delete", "Delete the conversation", "erased")
	assert.NotContains(t, b.Text("main"), "Write hello")
}

func TestConsoleSkipsAnAccountAndStopsARunOnAPhone(t *testing.T) {
	t.Parallel()
	s, model := apptest.NewWikiChat(t)
	markup := `<img class=injected src=x>![a](/assets/x) ` + strings.Repeat("W", 80)
	model.Follow(apptest.Play(apptest.UseTools("connect_account", `{}`, "x"+markup, apptest.Encode(object{markup: markup})),
		apptest.Turn{Text: markup, Pause: make(chan struct{})}))
	r := s.Owner.StartRun(s.Agent, markup)
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	browser.Do(b, "narrow the window", chromedp.EmulateViewport(390, 844))
	b.Open("/runs/"+r.ID, 200)
	b.AwaitText("Go on without it")
	b.Screenshot()
	b.Press("Go on without it", 200)
	b.AwaitText("src=x>a WWW")
	b.Press("Stop", 200)
	for _, page := range []string{"/runs/" + r.ID, "/chat/" + r.ConversationID} {
		b.Open(page, 200)
		b.WantText("Skipped", "src=x>a WWW", "cancelled the run")
		assert.Equal(t, "the images in "+page, browser.Evaluate[int](b, `document.querySelectorAll("main img").length`), 0)
		assert.Equal(t, "the width of "+page, browser.Evaluate[bool](b, "document.documentElement.scrollWidth <= innerWidth"), true)
	}
}

func TestConsoleAddsAModelARoutineAndAWatch(t *testing.T) {
	t.Parallel()
	s, model := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{}), modelserver.New(t, apptest.ModelKey, apptest.Play())
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	b.Open("/models", 200)
	b.Press("Add a model", 200)
	b.Fill("Model", "scripted")
	b.Fill("Base URL", model.URL)
	b.Fill("Input price", "2.5")
	b.Press("Add the model", 200)
	b.Press("Test it", 409)
	b.WantText("401")
	b.Fill("API key", apptest.ModelKey)
	b.Press("Save", 200)
	b.Press("Test it", 200)
	assert.NotContains(t, b.Source(), apptest.ModelKey)
	b.Press("Models", 200)
	b.WantText("$2.50")

	b.Open("/agents/"+s.Agent.ID+"/draft", 200)
	b.Choose("Model", "scripted")
	b.Press("Save draft", 200)
	b.Press("Try the draft", 200)
	b.Fill("Message", "Hello.")
	b.Press("Send", 200)
	b.AwaitText("Done.")
	s.Owner.Post("/agents/"+s.Agent.ID+"/publish", nil).Want(200)

	b.Press("Routines", 200)
	b.Press("New routine", 200)
	b.Fill("Name", "Morning digest")
	b.Fill("Prompt", "Sum up yesterday.")
	b.Fill("Time zone", "Warsaw")
	b.Press("Save", 400)
	b.WantInvalid("timezone")
	b.Fill("Time zone", "Europe/Warsaw")
	b.Press("Save", 200)
	routinePage := b.Path()
	b.Press("Run now", 200)
	b.AwaitText("Completed")
	b.Open(routinePage, 200)
	b.Press("Pause", 200)
	b.Click("Edit or delete")
	b.Click("At an interval")
	b.Fill("Interval", "2h")
	b.Press("Save", 200)
	b.WantText("Paused", "Every 2h", "Completed")
	b.Press("Routines", 200)

	account := apptest.As[apptest.Created](s.Owner.Post(apptest.PersonalConnections,
		object{"name": "diary", "url": s.Server.URL}), 201)
	proposed := apptest.As[apptest.Routine](s.Owner.NewPersonalKey().Post("/watches",
		apptest.RoutineFields(s.Agent, object{"connection_id": account.ID})), 201)
	b.Open(proposed.URL, 200)
	b.WantText("Needs your consent", "diary", "Sum it up.")
	b.Press("Consent and start", 200)
	b.Press("Run now", 200)
	b.AwaitText("Completed")
	assert.Equal(t, "the watch's tools", model.Requests()[len(model.Requests())-1].Tools, []string{"diary_read"})
	b.Open("/watches/new", 200)
	b.Fill("Name", "Second")
	b.Fill("Prompt", "Look.")
	b.Press("Consent and save", 200)
	b.WantText("Active")
	b.Click("Edit or delete")
	b.Confirm("Delete the watch", "Delete the watch", "will not run again")
}
