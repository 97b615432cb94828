package run_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// A read begins on the direct path, and gets its row only when the server makes it a task.
func TestAReadThatBecomesATaskWakesItsRun(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	model := s.Owner.NewModel("openai", apptest.Play(apptest.UseTools("notes_read", `{}`)))
	agent := s.Owner.PublishSpec(model.Spec(apptest.Bind(s.Connection, "none")))
	tasks := make(chan *mcpserver.Task, 1)
	s.Server.OnCall(func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { tasks <- task }) })

	r := s.Bot.StartRun(agent, "Look it up.")
	task := testkit.Receive(t, "the server's task", tasks)
	testkit.Eventually(t, "Sluice to follow the task", func() bool { return s.Server.Count("tasks/get") > 0 })
	task.Complete("Found it.", false)
	assert.Contains(t, s.Bot.AwaitAnswer(r), "Found it.")
}
