package apptest

import (
	"testing"

	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// Scene is what most tests begin with: a published agent that serves the tools notes_read and notes_write.
type Scene struct {
	Owner *Client
	// Bot is a key of the owner's, with agents:view and agents:run.
	Bot        *Client
	Server     *mcpserver.Server
	Connection Connection
	Agent      Agent
}

// NewScene sets up a Scene in a new organization.
func (s *Instance) NewScene(t testing.TB, policy string, options mcpserver.Options) *Scene {
	t.Helper()
	return s.NewOrganization(t).NewScene(policy, options)
}

// NewScene sets up a Scene in this person's organization.
func (c *Client) NewScene(policy string, options mcpserver.Options) *Scene {
	c.T.Helper()
	s := &Scene{Owner: c, Bot: c.NewKey("agents:view", "agents:run"), Server: mcpserver.New(c.T, options)}
	s.Connection = c.Connect("notes", s.Server.URL, Object{"label": "Team notes", "auth_token": options.Token})
	s.Agent = c.Publish(Bind(s.Connection, policy))
	return s
}

// Hold has the bot send a write over REST, which must be held.
func (s *Scene) Hold(arguments string) Call {
	s.Bot.T.Helper()
	return As[Call](s.Bot.Submit(s.Agent, "notes_write", arguments), 202)
}

// WantEffects checks the arguments of every write that the server has run.
func (s *Scene) WantEffects(want ...string) {
	s.Bot.T.Helper()
	assert.Equal(s.Bot.T, "the writes that ran", s.Server.Effects(), want)
}

// Calls is the log of the scene's connection, newest first.
func (s *Scene) Calls() []Call {
	s.Owner.T.Helper()
	return As[List[Call]](s.Owner.Get("/mcp-connections/"+s.Connection.ID+"/calls"), 200).Items
}

// ChangeConnection patches the scene's connection.
func (s *Scene) ChangeConnection(fields Object) Connection {
	s.Owner.T.Helper()
	return As[Connection](s.Owner.Patch("/mcp-connections/"+s.Connection.ID, fields), 200)
}

// Rebind publishes the scene's agent again, with more fields in its binding.
func (s *Scene) Rebind(more ...Object) Reply {
	s.Owner.T.Helper()
	return s.Owner.Republish(s.Agent, Spec(Bind(s.Connection, "writes", more...)))
}

// Stall makes each call run at the server and then wait there, until it is released or cancelled.
func (s *Scene) Stall() (arrived <-chan *mcpserver.Call, release func()) {
	calls, released := make(chan *mcpserver.Call, 100), make(chan struct{})
	s.Server.OnCall(func(c *mcpserver.Call) {
		c.Run()
		calls <- c
		c.Wait(released)
	})
	return calls, func() { close(released) }
}

// LoseAnswer has the server run a write and drop its answer, and returns the call, whose outcome is unknown.
func (s *Scene) LoseAnswer(arguments string) Call {
	s.Bot.T.Helper()
	s.Server.OnCall(mcpserver.RunThenDrop)
	defer s.Server.OnCall(nil)
	c := Decode[Call](s.Bot.T, s.Bot.Submit(s.Agent, "notes_write", arguments).Body)
	if c.Status == "awaiting_approval" {
		s.Owner.Approve(c)
	}
	return s.Bot.AwaitCall(c, "outcome_unknown")
}

// OfferTools changes the server's tools, and has Sluice check the connection.
func (s *Scene) OfferTools(tools ...string) {
	s.Owner.T.Helper()
	s.Server.SetTools(tools...)
	s.Owner.Post("/mcp-connections/"+s.Connection.ID+"/test", Object{}).Want(200)
}

// AskTwice has the server want a name in two rounds, under one key, before it runs the tool.
func (s *Scene) AskTwice() {
	s.Server.OnCall(func(c *mcpserver.Call) {
		switch responses, state := c.Responses(); {
		case responses["name"] == nil:
			c.NeedInput("marker-first", "name")
		case state == "marker-first":
			c.NeedInput("marker-second", "name")
		}
	})
}

// AnswerWithTasks makes every call a task, and hands it to the test.
func (s *Scene) AnswerWithTasks() <-chan *mcpserver.Task {
	tasks := make(chan *mcpserver.Task, 10)
	s.Server.OnCall(func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { tasks <- task }) })
	return tasks
}

// ThroughSDK is the bot as an MCP client whose requests skip the fast path and reach the SDK's handler.
func (s *Scene) ThroughSDK() *MCPClient {
	return s.Bot.WithHeader("Content-Type", "application/json; charset=utf-8").MCP(s.Agent, OldEra)
}
