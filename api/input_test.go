package api_test

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestABadCallOverRESTIsRefusedByItsCauseAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	path, deep := "/agents/"+s.Agent.ID+"/calls", strings.Repeat("[", 201)+strings.Repeat("]", 201)
	for body, cause := range map[string]string{
		`{"tool":"notes_write","arguments":{"n":1}`:                 "JSON",
		`{"tool":"notes_write"} {}`:                                 "JSON",
		`["notes_write"]`:                                           "object",
		`{"tool":"notes_read","tool":"notes_write"}`:                "tool",
		`{"tool":"notes_write","arguments":{"to":1,"t\u006f":2}}`:   "duplicate",
		`{"tool":"notes_write","arguments":{"a":` + deep + `}}`:     "200",
		`{"tool":"notes_write","arguments":"{}"}`:                   "object",
		`{"tool":"notes_write","args":{}}`:                          "args",
		`{"arguments":{}}`:                                          "tool",
		`{"tool":"notes_wrote"}`:                                    "notes_wrote",
		`{"tool":"notes_\u0000"}`:                                   "tool",
		"{\"tool\":\"notes_write\",\"arguments\":{\"a\":\"\xff\"}}": "UTF-8",
	} {
		s.Bot.Post(path, body).Refused(400, cause)
	}
	s.Bot.Submit(s.Agent, "notes_write", `{"text":"`+strings.Repeat("a", 4<<20)+`"}`).Refused(413, "4 MiB")
	s.Bot.WithHeader("Idempotency-Key", strings.Repeat("k", 256)).Submit(s.Agent, "notes_write", `{}`).Refused(400, "255")
	assert.Equal(t, "the log", s.Calls(), []apptest.Call{})

	s.Bot.Post(path, "\uFEFF{\r\n\"tool\": \"notes_read\"\r\n}\r\n").Want(200)
	s.Bot.Get("/calls/"+s.Hold(`{"text":"`+strings.Repeat("a", 3<<20)+`"}`).ID+"?wait=30").Invalid("wait", "30s")
}

func TestABadCallOverMCPIsRefusedByItsCauseAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	for _, era := range apptest.Eras {
		client := s.Bot.MCP(s.Agent, era)
		sender, good := client.Message("tools/call", apptest.ToolCall("notes_write", `{"n":1}`))
		for body, want := range map[string]struct {
			code  int
			cause string
		}{
			good[:len(good)-1]: {-32700, "JSON"},
			strings.Replace(good, `"n":1`, `"n":1,"n":2`, 1):                                    {-32600, "duplicate"},
			strings.Replace(good, `"name":"notes_write"`, `"name":"x","name":"notes_write"`, 1): {-32600, "duplicate"},
		} {
			refusal := sender.Send("POST", client.Path, body).Want(400).RPC().Error
			assert.Equal(t, "the code for "+body, refusal.Code, want.code)
			assert.Contains(t, refusal.Message, want.cause)
		}
		assert.Contains(t, sender.Send("POST", client.Path, "["+strings.Repeat(good+",", 50)+good+"]").Want(400).Body, "50 messages")
		unknown := client.Request("tools/call", apptest.ToolCall("notes_wrote", `{}`)).RPC().Error
		assert.Equal(t, "the code for an unknown tool", unknown.Code, -32602)
		assert.Contains(t, unknown.Message, "notes_wrote")
		assert.Contains(t, client.Call("notes_write", `[1]`).Text(), "JSON object")
		client.Request("tools/call", apptest.ToolCall("notes_write", `{"text":"`+strings.Repeat("a", 4<<20)+`"}`)).Refused(413, "4 MiB")
	}
	assert.Equal(t, "the log", s.Calls(), []apptest.Call{})
}

func TestABadConnectionIsRefusedByItsFieldAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	good := object{"name": "crm", "url": s.Server.URL}
	for _, bad := range []struct {
		field string
		value any
	}{
		{"name", "Team Notes"},
		{"name", "sluice"},
		{"name", strings.Repeat("a", 33)},
		{"url", "crm.example.com"},
		{"url", "ftp://127.0.0.1/"},
		{"url", 7},
		{"label", "a\x00b"},
		{"auth_token", "Basic marker-secret"},
		{"auth_token", "“marker-secret”"},
		{"auth_token", []string{"marker-secret"}},
		{"headers", object{"X-Api-Key: marker-secret": "x"}},
		{"headers", object{"X-Api-Key": "marker-secret\r\nHost: x"}},
		{"headers", object{"Mcp-Session-Id": "marker-secret"}},
		{"timeout_seconds", 3601},
		{"token", "marker-secret"},
	} {
		r := s.Owner.Post("/mcp-connections", apptest.Merge(good, object{bad.field: bad.value}))
		r.Invalid(bad.field)
		assert.NotContains(t, r.Body, "marker-secret")
	}
	s.Owner.Post("/mcp-connections", apptest.Merge(good, object{"name": "notes"})).Refused(409, "notes")
	s.Owner.Post("/mcp-connections", apptest.Merge(good, object{"label": strings.Repeat("a", 1<<20)})).Refused(413, "1 MiB")
	assert.Equal(t, "the number of connections",
		apptest.As[apptest.List[apptest.Connection]](s.Owner.Get("/mcp-connections"), 200).Total, 1)
}

func TestListsArePagedAndNeverNull(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	oldest, middle, newest := s.Hold(`{}`), s.Hold(`{}`), s.Hold(`{}`)

	page := apptest.As[apptest.List[apptest.Approval]](s.Owner.Get("/approvals?limit=1&offset=1"), 200)
	assert.Equal(t, "the second approval, and the total", []any{page.Items[0].CallID, page.Total}, []any{middle.ID, 3})
	assert.Contains(t, s.Owner.Get("/approvals?offset=3").Body, `"items":[]`)
	for query, field := range map[string]string{"limit=201": "limit", "limit=ten": "limit", "offset=-1": "offset"} {
		s.Owner.Get("/approvals?" + query).Invalid(field)
	}

	log := "/mcp-connections/" + s.Connection.ID + "/calls?limit=2"
	first := apptest.As[apptest.List[apptest.Call]](s.Owner.Get(log), 200)
	last := apptest.As[apptest.List[apptest.Call]](s.Owner.Get(log+"&cursor="+first.NextCursor), 200)
	assert.Equal(t, "the log", []string{first.Items[0].ID, first.Items[1].ID, last.Items[0].ID, last.NextCursor},
		[]string{newest.ID, middle.ID, oldest.ID, ""})
	s.Owner.Get(log + "&cursor=x").Invalid("cursor")
}
