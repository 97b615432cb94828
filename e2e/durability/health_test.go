package durability

import (
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAnOutageIsToldOnceThroughTwoWorkersAndARestart(t *testing.T) {
	t.Parallel()
	mail := apptest.NewMailServer(t)
	one := apptest.Start(t, append(apptest.MailSettings("smtp://"+mail.Address), "SLUICE_HEALTH_INTERVAL=1s")...)
	two := one.StartReplica(t)
	s := one.Administrator(t).NewScene("none", mcpserver.Options{})
	admin, author, operator, idle := s.Owner.NewMember("admin"), s.Owner.NewMember("builder"), s.Owner.NewMember("operator"), s.Owner.NewMember("builder")
	author.Publish(apptest.Bind(s.Connection, "writes"))
	author.Publish(apptest.Bind(s.Connection, "all"))
	recipients := []*apptest.Client{s.Owner, admin, author}
	failures := func() int { return s.Owner.Health(s.Connection).FailedChecks() }

	s.Server.Stop()
	testkit.Together(8, func(i int) apptest.Reply {
		return s.Bot.On([]*apptest.Instance{one, two}[i%2]).Submit(s.Agent, "notes_read", `{}`)
	})
	s.Owner.AwaitNotifications("mcp_server_down")
	one.AwaitDeliveries(t)
	one.Kill()
	two.Kill()
	one.Start(t)
	two.Start(t)
	before := failures()
	testkit.Eventually(t, "two more sweeps to fail", func() bool { return failures() >= before+2 })

	s.Server.Restart()
	s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered")
	swept := s.Owner.Health(s.Connection).SweptAt
	testkit.Eventually(t, "another sweep", func() bool { return s.Owner.Health(s.Connection).SweptAt != swept })
	one.AwaitDeliveries(t)
	for _, person := range recipients {
		for _, n := range person.AwaitNotifications("mcp_server_down", "mcp_server_recovered") {
			assert.Equal(t, "the connection", n.ConnectionID, s.Connection.ID)
		}
		subjects := slices.DeleteFunc(mail.Subjects(person.Email),
			func(subject string) bool { return strings.HasPrefix(subject, "Join ") })
		assert.Equal(t, "the mail to "+person.Email, subjects,
			[]string{"Team notes (notes) is not answering", "Team notes (notes) is answering again"})
	}
	operator.AwaitNotifications()
	idle.AwaitNotifications()

	s.Server.Stop()
	s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered", "mcp_server_down")
	history := operator.Outages(s.Connection)
	assert.Equal(t, "which outages are open", []bool{history[0].EndedAt == "", history[1].EndedAt == ""}, []bool{true, false})
}
