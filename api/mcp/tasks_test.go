package mcp_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestATaskEndsAsItsHeldCallDoes(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.TasksCapability)
	rejected, withdrawn, broken := client.Begin("notes_write",
		`{"n":1}`), client.Begin("notes_write", `{"n":2}`), client.Begin("notes_write", `{"n":3}`)

	s.Owner.Post("/approvals/"+rejected.TaskID, object{"approved": false, "note": "Not today."}).Want(200)
	result := client.AwaitTask(rejected.TaskID, "completed").Result
	assert.Contains(t, result.Text(), "Not today.")
	assert.Equal(t, "whether a rejection is the tool's error", result.IsError, true)

	client.Request("tasks/cancel", object{"taskId": withdrawn.TaskID}).Want(200)
	client.AwaitTask(withdrawn.TaskID, "cancelled")

	s.Server.OnCall(func(c *mcpserver.Call) { c.Error(-32603, "It broke.") })
	s.Owner.Approve(broken.Meta.Call)
	assert.Equal(t, "the error", client.AwaitTask(broken.TaskID, "failed").Error.Code, -32603)
	s.WantEffects()
}

func TestAServersTaskIsWaitedForWhereTheCallerKnowsNone(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	s.Server.OnCall(func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { task.Complete("Done.", false) }) })
	for _, e := range apptest.Eras {
		for _, tool := range []string{"notes_read", "notes_write"} {
			assert.Equal(t, "the result", callToEnd(s.Bot.MCP(s.Agent, e), tool, `{}`).Text(), "Done.")
		}
	}
	assert.Contains(t, string(s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", `{}`)).Result), "Done.")
	s.WantEffects(`{}`, `{}`, `{}`)
	assert.Equal(t, "the rows in the log", len(s.Calls()), 5)
}

func TestATaskThatCannotBeFollowedSaysWhy(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	client, tasks := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.TasksCapability), s.AnswerWithTasks()

	begun := client.Begin("notes_write", `{}`)
	testkit.Receive(t, "the server's task", tasks).Ask("name") // It returns once Sluice has cancelled the task.
	assert.Contains(t, client.AwaitTask(begun.TaskID, "completed").Result.Text(), "input that this caller cannot give")

	begun = client.Begin("notes_write", `{}`)
	s.Server.Restart()
	assert.Contains(t, s.Bot.AwaitCall(apptest.Call{ID: begun.TaskID}, "outcome_unknown").Error, "no longer knows")
	s.WantEffects(`{}`, `{}`)
}

func TestAFailedTaskNeverQuotesTheCredential(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Transport: mcpserver.Streamable, Token: "marker-token-5521"})
	s.Server.OnCall(func(c *mcpserver.Call) {
		c.StartTask(func(task *mcpserver.Task) { task.Fail(-32603, "marker-token-5521 is not valid") })
	})
	assert.Contains(t, callToEnd(s.Bot.MCP(s.Agent, apptest.OldEra), "notes_write", `{}`).Text(), "[secret] is not valid")
}
