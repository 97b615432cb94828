package e2e

import (
	"encoding/json"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

var (
	withTasks       = object{"extensions": object{"io.modelcontextprotocol/tasks": object{}}}
	withElicitation = object{"elicitation": object{}}
	modern          = mcpserver.Options{Transport: mcpserver.Streamable}
)

// unfinished is a result that is a task or a request for input, or else a tool's.
type unfinished struct {
	toolResult
	ResultType, TaskID, Status, StatusMessage, RequestState string
	InputRequests                                           map[string]json.RawMessage
	Result                                                  toolResult
	Error                                                   *struct{ Code int }
}

func (m *mcpClient) begin(tool, arguments string, more ...object) unfinished {
	m.t.Helper()
	return resultOf[unfinished](m.request("tools/call", merge(toolCall(tool, arguments), more...)))
}

// taskReaches polls a task until it has the status.
func (m *mcpClient) taskReaches(id, status string) (task unfinished) {
	m.t.Helper()
	testkit.Eventually(m.t, "the task to be "+status, func() bool {
		task = resultOf[unfinished](m.request("tasks/get", object{"taskId": id}))
		return task.Status == status
	})
	return task
}

// asTask makes every call a task, and hands it to the test.
func (s *scene) asTask() <-chan *mcpserver.Task {
	tasks := make(chan *mcpserver.Task, 10)
	s.server.OnCall(func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { tasks <- task }) })
	return tasks
}

func TestAHeldCallIsATaskThatSurvivesRestarts(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_APPROVAL_WAIT=55s")
	s := sluice.administrator(t).scene("writes", modern)
	client, tasks := s.bot.mcp(s.agent, newEra).declaring(withTasks), s.asTask()
	begun := client.begin("notes_write", `{"n":1}`)
	equal(t, "the reply", []string{begun.ResultType, begun.Status, begun.TaskID}, []string{"task", "working", begun.Meta.Call.ID})
	contains(t, begun.StatusMessage, begun.Meta.Call.ApprovalURL)

	sluice.kill()
	sluice.run(t)
	client.taskReaches(begun.TaskID, "working")
	s.owner.approve(begun.Meta.Call)
	theirs := receive(t, "the server's task", tasks)
	testkit.Eventually(t, "Sluice to follow it", func() bool { return s.server.Count("tasks/get") > 0 })
	sluice.kill()
	sluice.run(t)
	theirs.Complete("Written.", false)
	equal(t, "the result", client.taskReaches(begun.TaskID, "completed").Result.text(), "Written.")
	s.effects(`{"n":1}`)
	finished(t, "call/"+begun.TaskID, "task")

	stranger := s.owner.key("agents:run").mcp(s.agent, newEra).declaring(withTasks)
	equal(t, "another caller's error", stranger.request("tasks/get", object{"taskId": begun.TaskID}).rpc().Error.Code, -32602)
}

func TestATaskEndsAsItsHeldCallDoes(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, newEra).declaring(withTasks)
	rejected, withdrawn, broken := client.begin("notes_write", `{"n":1}`), client.begin("notes_write", `{"n":2}`), client.begin("notes_write", `{"n":3}`)

	s.owner.post("/approvals/"+rejected.TaskID, object{"approved": false, "note": "Not today."}).want(200)
	result := client.taskReaches(rejected.TaskID, "completed").Result
	contains(t, result.text(), "Not today.")
	equal(t, "whether a rejection is the tool's error", result.IsError, true)

	client.request("tasks/cancel", object{"taskId": withdrawn.TaskID}).want(200)
	client.taskReaches(withdrawn.TaskID, "cancelled")

	s.server.OnCall(func(c *mcpserver.Call) { c.Error(-32603, "It broke.") })
	s.owner.approve(broken.Meta.Call)
	equal(t, "the error", client.taskReaches(broken.TaskID, "failed").Error.Code, -32603)
	s.effects()
}

func TestAServersTaskIsWaitedForWhereTheCallerKnowsNone(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", modern)
	s.server.OnCall(func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { task.Complete("Done.", false) }) })
	for _, e := range eras {
		for _, tool := range []string{"notes_read", "notes_write"} {
			equal(t, "the result", s.bot.mcp(s.agent, e).callToEnd(tool, `{}`).text(), "Done.")
		}
	}
	contains(t, string(s.bot.runs(s.bot.submit(s.agent, "notes_write", `{}`)).Result), "Done.")
	s.effects(`{}`, `{}`, `{}`)
	equal(t, "the rows in the log", len(s.calls()), 5)
}

func TestATaskThatCannotBeFollowedSaysWhy(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", modern)
	client, tasks := s.bot.mcp(s.agent, newEra).declaring(withTasks), s.asTask()

	begun := client.begin("notes_write", `{}`)
	receive(t, "the server's task", tasks).Ask("name") // It returns once Sluice has cancelled the task.
	contains(t, client.taskReaches(begun.TaskID, "completed").Result.text(), "input that this caller cannot give")

	begun = client.begin("notes_write", `{}`)
	s.server.Restart()
	contains(t, s.bot.await(call{ID: begun.TaskID}, "outcome_unknown").Error, "no longer knows")
	s.effects(`{}`, `{}`)
}

func TestAFailedTaskNeverQuotesTheCredential(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Transport: mcpserver.Streamable, Token: "marker-token-5521"})
	s.server.OnCall(func(c *mcpserver.Call) {
		c.StartTask(func(task *mcpserver.Task) { task.Fail(-32603, "marker-token-5521 is not valid") })
	})
	contains(t, s.bot.mcp(s.agent, oldEra).callToEnd("notes_write", `{}`).text(), "[secret] is not valid")
}
