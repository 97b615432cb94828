package e2e

import (
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestABadCallOverRESTIsRefusedByItsCauseAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	path, deep := "/agents/"+s.agent.ID+"/calls", strings.Repeat("[", 201)+strings.Repeat("]", 201)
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
		s.bot.post(path, body).refused(400, cause)
	}
	s.bot.submit(s.agent, "notes_write", `{"text":"`+strings.Repeat("a", 4<<20)+`"}`).refused(413, "4 MiB")
	s.bot.with("Idempotency-Key", strings.Repeat("k", 256)).submit(s.agent, "notes_write", `{}`).refused(400, "255")
	equal(t, "the log", s.calls(), []call{})

	s.bot.post(path, "\uFEFF{\r\n\"tool\": \"notes_read\"\r\n}\r\n").want(200)
	s.bot.get("/calls/"+s.hold(`{"text":"`+strings.Repeat("a", 3<<20)+`"}`).ID+"?wait=30").invalid("wait", "30s")
}

func TestABadCallOverMCPIsRefusedByItsCauseAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	for _, era := range eras {
		client := s.bot.mcp(s.agent, era)
		sender, good := client.message("tools/call", toolCall("notes_write", `{"n":1}`))
		for body, want := range map[string]struct {
			code  int
			cause string
		}{
			good[:len(good)-1]: {-32700, "JSON"},
			strings.Replace(good, `"n":1`, `"n":1,"n":2`, 1):                                    {-32600, "duplicate"},
			strings.Replace(good, `"name":"notes_write"`, `"name":"x","name":"notes_write"`, 1): {-32600, "duplicate"},
		} {
			refusal := sender.send("POST", client.path, body).want(400).rpc().Error
			equal(t, "the code for "+body, refusal.Code, want.code)
			contains(t, refusal.Message, want.cause)
		}
		contains(t, sender.send("POST", client.path, "["+strings.Repeat(good+",", 50)+good+"]").want(400).Body, "50 messages")
		unknown := client.request("tools/call", toolCall("notes_wrote", `{}`)).rpc().Error
		equal(t, "the code for an unknown tool", unknown.Code, -32602)
		contains(t, unknown.Message, "notes_wrote")
		contains(t, client.call("notes_write", `[1]`).text(), "JSON object")
		client.request("tools/call", toolCall("notes_write", `{"text":"`+strings.Repeat("a", 4<<20)+`"}`)).refused(413, "4 MiB")
	}
	equal(t, "the log", s.calls(), []call{})
}

func TestABadConnectionIsRefusedByItsFieldAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	good := object{"name": "crm", "url": s.server.URL}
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
		r := s.owner.post("/mcp-connections", merge(good, object{bad.field: bad.value}))
		r.invalid(bad.field)
		lacks(t, r.Body, "marker-secret")
	}
	s.owner.post("/mcp-connections", merge(good, object{"name": "notes"})).refused(409, "notes")
	s.owner.post("/mcp-connections", merge(good, object{"label": strings.Repeat("a", 1<<20)})).refused(413, "1 MiB")
	equal(t, "the number of connections", as[list[connection]](s.owner.get("/mcp-connections"), 200).Total, 1)
}

func TestListsArePagedAndNeverNull(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	oldest, middle, newest := s.hold(`{}`), s.hold(`{}`), s.hold(`{}`)

	page := as[list[approval]](s.owner.get("/approvals?limit=1&offset=1"), 200)
	equal(t, "the second approval, and the total", []any{page.Items[0].CallID, page.Total}, []any{middle.ID, 3})
	contains(t, s.owner.get("/approvals?offset=3").Body, `"items":[]`)
	for query, field := range map[string]string{"limit=201": "limit", "limit=ten": "limit", "offset=-1": "offset"} {
		s.owner.get("/approvals?" + query).invalid(field)
	}

	log := "/mcp-connections/" + s.connection.ID + "/calls?limit=2"
	first := as[list[call]](s.owner.get(log), 200)
	last := as[list[call]](s.owner.get(log+"&cursor="+first.NextCursor), 200)
	equal(t, "the log", []string{first.Items[0].ID, first.Items[1].ID, last.Items[0].ID, last.NextCursor}, []string{newest.ID, middle.ID, oldest.ID, ""})
	s.owner.get(log + "&cursor=x").invalid("cursor")
}
