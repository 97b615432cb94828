package call_test

import (
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

const keyedWriteTool = `{"name":"write","inputSchema":{"type":"object","required":["n","key"],` +
	`"properties":{"n":{"type":"integer"},"key":{"type":"string","description":"Make one up."}}}}`

func keyArgument(name string) object { return object{"idempotency_arguments": object{"write": name}} }

// sceneWithKeyArgument has a write that takes an idempotency key in its argument "key".
func sceneWithKeyArgument(t *testing.T, policy string) *apptest.Scene {
	t.Helper()
	s := apptest.Shared(t).NewScene(t, policy, mcpserver.Options{Tools: []string{mcpserver.ReadTool, keyedWriteTool}})
	s.ChangeConnection(keyArgument("key"))
	return s
}

// headerKeys lists the Idempotency-Key header of each call that reached the server.
func headerKeys(s *apptest.Scene) (keys []string) {
	for _, request := range s.Server.Requests("tools/call") {
		keys = append(keys, strings.Join(request.HTTP.Header.Values("Idempotency-Key"), ","))
	}
	return keys
}

func quotedID(c apptest.Call) string { return `"` + c.ID + `"` }

// loseFirstAnswer has the server run the next call, then beforeDrop, and drop the answer.
func loseFirstAnswer(s *apptest.Scene, beforeDrop func()) {
	var lost atomic.Bool
	s.Server.OnCall(func(c *mcpserver.Call) {
		if !lost.Swap(true) {
			beforeDrop()
			mcpserver.RunThenDrop(c)
		}
	})
}

func TestTheServerGetsTheCallsIDAsItsIdempotencyKey(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Transport: transport})
		keyed := s.Bot.WithHeader("Idempotency-Key", "the caller's own")
		durableWrite := s.Bot.AwaitSuccess(keyed.Submit(s.Agent, "notes_write", `{"n":1}`))
		directWrite := s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", `{"n":2}`))
		s.Bot.Submit(s.Agent, "notes_read", `{}`).Want(200)

		assert.Equal(t, "the keys over "+string(transport), headerKeys(s),
			[]string{quotedID(durableWrite), quotedID(directWrite), ""})
		s.WantEffects(`{"n":1}`, `{"n":2}`)
	}
}

func TestSendingAgainKeepsTheKey(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	lost := s.LoseAnswer(`{"n":1}`)
	s.Owner.Settle(lost, "send_again").Want(200)
	s.Bot.AwaitCall(lost, "succeeded")
	assert.Equal(t, "the keys", headerKeys(s), []string{quotedID(lost), quotedID(lost)})
}

func TestEachRoundOfInputHasItsOwnHeaderKeyAndTheSameArguments(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	s.ChangeConnection(keyArgument("key"))
	var requests atomic.Int32
	s.Server.OnCall(func(c *mcpserver.Call) {
		switch requests.Add(1) {
		case 1, 2:
			c.NeedInput("the same state", "name")
		case 3:
			c.Drop()
		}
	})
	client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
	first := client.Begin("notes_write", `{"n":1}`)
	second := client.Begin("notes_write", `{"n":1}`, apptest.Answering(first, "Ada"))
	client.Begin("notes_write", `{"n":1}`, apptest.Answering(second, "Ada"))
	c := s.Bot.AwaitCall(first.Meta.Call, "succeeded")

	keys := headerKeys(s)
	assert.Equal(t, "the number of requests", len(keys), 4)
	assert.Equal(t, "the first round's key", keys[0], quotedID(c))
	assert.Equal(t, "the number of keys in three rounds", len(map[string]bool{keys[0]: true, keys[1]: true, keys[2]: true}), 3)
	assert.Equal(t, "the key of the last round's repeat", keys[3], keys[2])
	s.WantEffects(`{"n":1,"key":` + quotedID(c) + `}`)
}

func TestAWriteThatTakesAKeyIsRepeatedWithIt(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	loseFirstAnswer(s, func() {})
	const others = `{"z":9007199254740993,"a":1.0e2,"text":"\u0061<","inner":{"key":null}`
	c := s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", others+`}`))

	sent := others + `,"key":` + quotedID(c) + `}`
	s.WantEffects(sent, sent)
	assert.Equal(t, "the header keys", headerKeys(s), []string{quotedID(c), quotedID(c)})
}

func TestAWriteThatTakesAKeyIsStoredBeforeItIsSent(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	arrived, release := s.Stall()
	answered := make(chan apptest.Reply, 1)
	go func() { answered <- s.Bot.Submit(s.Agent, "notes_write", `{}`) }()
	atServer := testkit.Receive(t, "the call", arrived)

	id := apptest.Decode[struct{ Key string }](t, atServer.Arguments).Key
	stored := apptest.Shared(t).Query(t, "SELECT (durable AND repeatable)::text FROM calls WHERE id = $1", id)
	assert.Equal(t, "whether another process could repeat it", stored, []string{"true"})
	release()
	s.Bot.AwaitSuccess(testkit.Receive(t, "the answer", answered))
}

func TestAMissingKeyIsFilledIn(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	var want []string
	for _, test := range []struct{ given, sent string }{
		{`{}`, `{"key":ID}`},
		{`{"key":null,"n":1}`, `{"key":ID,"n":1}`},
		{`{"n":1,"key":" "}`, `{"n":1,"key":ID}`},
	} {
		c := s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", test.given))
		want = append(want, strings.Replace(test.sent, "ID", quotedID(c), 1))
	}
	for _, notText := range []string{`7`, `false`, `{}`} {
		s.Bot.Submit(s.Agent, "notes_write", `{"key":`+notText+`}`).Refused(400, "idempotency key")
	}
	s.WantEffects(want...)
}

func TestACallersOwnKeyMatchesOnlyThatCallersRepeats(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	for _, caller := range []*apptest.Client{s.Bot, s.Bot, s.Owner.NewKey("agents:view", "agents:run")} {
		caller.AwaitSuccess(caller.Submit(s.Agent, "notes_write", `{"key":"order-7"}`))
	}
	s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", `{"key":"order-8"}`))

	sent := s.Server.Effects()
	assert.Equal(t, "the caller's repeat", sent[1], sent[0])
	assert.NotContains(t, sent[2], sent[0])
	assert.NotContains(t, sent[3], sent[0])
}

func TestAnErrorInAnswerToARepeatLeavesTheOutcomeUnknown(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	var repeated atomic.Bool
	s.Server.OnCall(func(c *mcpserver.Call) {
		if repeated.Swap(true) {
			c.Error(-32000, "That key is in use.")
		} else {
			mcpserver.RunThenDrop(c)
		}
	})
	c := apptest.Decode[apptest.Call](t, s.Bot.Submit(s.Agent, "notes_write", `{}`).Body)
	s.Bot.AwaitCall(c, "outcome_unknown")
	assert.Equal(t, "the number of tries", s.Server.Count("tools/call"), 2)
}

func TestACallersRepeatFindsTheCallWhoseKeyWasFilledIn(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "writes")
	recorded := sceneWithKeyArgument(t, "none")
	done := recorded.Bot.AwaitSuccess(submitKeyed(recorded, "k", `{"n":1}`))
	assert.Equal(t, "the repeat of a call that ran", recorded.Bot.AwaitSuccess(submitKeyed(recorded, "k", `{"n":1}`)).ID, done.ID)
	recorded.WantEffects(`{"n":1,"key":` + quotedID(done) + `}`)

	keyed := s.Bot.WithHeader("Idempotency-Key", "k")
	first := apptest.As[apptest.Call](keyed.Submit(s.Agent, "notes_write", `{"n":1}`), 202)
	again := apptest.As[apptest.Call](keyed.Submit(s.Agent, "notes_write", `{"n":1}`), 202)
	assert.Equal(t, "the repeat with the caller's key", again.ID, first.ID)

	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	held := client.Hold("notes_write", `{"n":2}`)
	assert.Equal(t, "the repeat over MCP", client.Hold("notes_write", `{"n":2}`).ID, held.ID)
}

func TestAnApproverSeesTheKeyThatIsSent(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "writes")
	held := s.Hold(`{"n":1}`)
	shown := string(s.Owner.ApprovalOf(held).Arguments)
	assert.Equal(t, "the arguments shown", shown, `{"n":1,"key":`+quotedID(held)+`}`)

	s.ChangeConnection(keyArgument("another"))
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(shown)
}

func TestACallIsRepeatedOnlyIfItsFirstTryCarriedTheKey(t *testing.T) {
	t.Parallel()
	none := object{"idempotency_arguments": object{}, "safe_to_repeat": []string{}}
	listed := apptest.Merge(none, object{"safe_to_repeat": []string{"write"}})
	named := apptest.Merge(none, keyArgument("key"))
	for name, test := range map[string]struct{ before, after object }{
		"named later":          {none, named},
		"named in place of":    {listed, named},
		"renamed in between":   {named, keyArgument("another")},
		"withdrawn in between": {named, none},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
			s.ChangeConnection(test.before)
			loseFirstAnswer(s, func() { s.ChangeConnection(test.after) })
			held := s.Hold(`{"n":1}`)
			s.Owner.Approve(held)
			s.Bot.AwaitCall(held, "outcome_unknown")
			assert.Equal(t, "the number of tries", s.Server.Count("tools/call"), 1)
		})
	}
}

func TestCallersAreToldToLeaveTheKeyOut(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	served := s.Bot.MCP(s.Agent, apptest.NewEra).Definitions()["notes_write"]
	schema := string(apptest.Decode[struct{ InputSchema json.RawMessage }](t, string(served)).InputSchema)
	assert.Contains(t, schema, `"required":["n"]`, "Leave this out")
	assert.NotContains(t, schema, "Make one up")
}

func TestIdempotencyArgumentsAreChecked(t *testing.T) {
	t.Parallel()
	s := sceneWithKeyArgument(t, "none")
	path := "/mcp-connections/" + s.Connection.ID
	for _, impossible := range []string{" ", "a\x01b", strings.Repeat("k", 201)} {
		s.Owner.Patch(path, keyArgument(impossible)).Refused(400, "idempotency_arguments.write")
	}
	s.Owner.Patch(path, object{"idempotency_arguments": object{"": "key"}}).Refused(400, "Name the tool")
	assert.NotContains(t, s.Owner.Get(path).Body, "does not declare")

	padded := func(name string) string { return " " + name + " " }
	mistakes := object{"idempotency_arguments": object{padded("notes_write"): padded("kye"), "wirte": "key"}}
	assert.Contains(t, s.Owner.Patch(path, mistakes).Body, `"notes_write":"kye"`, `does not declare \"kye\"`,
		`{"field":"idempotency_arguments","name":"wirte"}`)
}
