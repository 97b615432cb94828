package durability

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestAHeldCallIsATaskThatSurvivesRestarts(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, "SLUICE_APPROVAL_WAIT=55s")
	s := sluice.Administrator(t).NewScene("writes", apptest.NewEraServer)
	client, tasks := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.TasksCapability), s.AnswerWithTasks()
	begun := client.Begin("notes_write", `{"n":1}`)
	assert.Equal(t, "the reply", []string{begun.ResultType, begun.Status, begun.TaskID},
		[]string{"task", "working", begun.Meta.Call.ID})
	assert.Contains(t, begun.StatusMessage, begun.Meta.Call.ApprovalURL)

	sluice.Kill()
	sluice.Start(t)
	client.AwaitTask(begun.TaskID, "working")
	s.Owner.Approve(begun.Meta.Call)
	theirs := testkit.Receive(t, "the server's task", tasks)
	testkit.Eventually(t, "Sluice to follow it", func() bool { return s.Server.Count("tasks/get") > 0 })
	sluice.Kill()
	sluice.Start(t)
	theirs.Complete("Written.", false)
	assert.Equal(t, "the result", client.AwaitTask(begun.TaskID, "completed").Result.Text(), "Written.")
	s.WantEffects(`{"n":1}`)
	apptest.AwaitWorkflow(t, "call/"+begun.TaskID, "task")

	stranger := s.Owner.NewKey("agents:run").MCP(s.Agent, apptest.NewEra).Declaring(apptest.TasksCapability)
	assert.Equal(t, "another caller's error", stranger.Request("tasks/get", object{"taskId": begun.TaskID}).RPC().Error.Code, -32602)
}
