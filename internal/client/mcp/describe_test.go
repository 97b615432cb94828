package mcp_test

import (
	"net/http"
	"slices"
	"testing"

	"sluice/internal/client/mcp"
	"sluice/internal/testkit/mcpserver"
)

func TestDescribeReportsWhatTheServerSaysOfItself(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		_, c := start(t, mcpserver.Options{Transport: transport, Name: "Led\x00ger", Instructions: "Be brief."})
		got := c.mustDescribe()
		if got.Name != "Ledger" || got.Instructions != "Be brief." || string(got.Transport) != string(transport) {
			t.Errorf("name %q, instructions %q, transport %q", got.Name, got.Instructions, got.Transport)
		}
		wantTools(t, got, "read", "write")
		wantProblem(t, got, "")
		if read, write := got.Tools[0], got.Tools[1]; !read.ReadOnly || write.ReadOnly || read.Description != "Looks something up." {
			t.Errorf("tools = %+v", got.Tools)
		}
	})
}

func TestDescribeSeesChangedTools(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		c.mustDescribe()
		server.SetTools(mcpserver.RefsTool)
		wantTools(t, c.mustDescribe(), "refs")
	})
}

func TestDescribeAsksAStatelessServerToIntroduceItselfAgain(t *testing.T) {
	onTransports(t, []mcpserver.Transport{mcpserver.Streamable, mcpserver.StreamableLegacy}, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport, Stateless: true})
		c.mustDescribe()
		server.Change(func(o *mcpserver.Options) { o.Instructions = "New rules." })
		wantText(t, c.mustDescribe().Instructions, "New rules.")
	})
}

func TestDescribeReplacesAForgottenSession(t *testing.T) {
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		c.mustDescribe()
		server.ForgetSessions()
		wantTools(t, c.mustDescribe(), "read", "write")
	})
}

func TestAServerWithoutToolsHasAnEmptyList(t *testing.T) {
	t.Run("a null list", func(t *testing.T) {
		_, c := start(t, mcpserver.Options{Intercept: reply{200, asJSON, `{"id":$id,"result":{"tools":null}}`}.to("tools/list")})
		wantTools(t, c.mustDescribe())
	})
	t.Run("no capability", func(t *testing.T) {
		_, c := start(t, mcpserver.Options{Stateless: true, Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
			return reply{200, asJSON, `{"id":$id,"result":{"capabilities":{"prompts":{}}}}`}.to("initialize")(w, r) || noSuchMethod.to("tools/list")(w, r)
		}})
		wantTools(t, c.mustDescribe())
	})
}

var noSuchMethod = reply{200, asJSON, `{"id":$id,"error":{"code":-32601}}`}

func TestAServerThatDeclaresToolsMustListThem(t *testing.T) {
	_, c := start(t, mcpserver.Options{Intercept: noSuchMethod.to("tools/list")})
	_, err := c.describe()
	wantFailure(t, err, mcp.RPC, mcp.NotRun)
}

func TestA401OnALaterPageFailsTheList(t *testing.T) {
	_, c := start(t, mcpserver.Options{PageSize: 1, Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
		return r.Params.Cursor != nil && reply{status: 401}.to("tools/list")(w, r)
	}})
	_, err := c.describe()
	wantFailure(t, err, mcp.Unauthorized, mcp.NotRun)
}

func TestAnEmptyCursorIsFollowedOnlyWhereItLeadsOn(t *testing.T) {
	first := reply{200, asJSON, `{"id":$id,"result":{"tools":[{"name":"a"}],"nextCursor":""}}`}
	second := reply{200, asJSON, `{"id":$id,"result":{"tools":[{"name":"b"}]}}`}
	for name, test := range map[string]struct {
		transport mcpserver.Transport
		next      reply
		want      []string
	}{
		"the old era ends there":       {mcpserver.StreamableLegacy, second, []string{"a"}},
		"the new era has a next page":  {mcpserver.Streamable, second, []string{"a", "b"}},
		"the new era starts over":      {mcpserver.Streamable, first, []string{"a"}},
		"the new era refuses a cursor": {mcpserver.Streamable, reply{200, asJSON, `{"id":$id,"error":{"code":-32602}}`}, []string{"a"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, c := start(t, mcpserver.Options{Transport: test.transport, Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
				if r.Params.Cursor == nil {
					return first.to("tools/list")(w, r)
				}
				return test.next.to("tools/list")(w, r)
			}})
			described := c.mustDescribe()
			wantTools(t, described, test.want...)
			wantProblem(t, described, "")
		})
	}
}

func TestTheFirstOfTwoToolsWithOneNameCounts(t *testing.T) {
	_, c := start(t, mcpserver.Options{Tools: []string{mcpserver.WriteTool, `{"name":"write","annotations":{"readOnlyHint":true}}`}})
	described := c.mustDescribe()
	wantTools(t, described, "write")
	wantProblem(t, described, `The tool "write" was left out: an earlier tool has the same name.`)
	if described.Tools[0].ReadOnly {
		t.Error("the second definition won")
	}
}

func TestManyUnusableToolsAreSummedUp(t *testing.T) {
	_, c := start(t, mcpserver.Options{Tools: slices.Repeat([]string{`{}`}, 100)})
	described := c.mustDescribe()
	wantProblem(t, described, "80 more tools were left out.")
	if len(described.Problems) != 21 {
		t.Errorf("%d problems", len(described.Problems))
	}
}
