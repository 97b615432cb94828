package health_test

import (
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestWhatASweepTakesForAnOutage(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	servers, connections := map[string]*mcpserver.Server{}, map[string]apptest.Connection{}
	for _, name := range []string{"well", "hiccup", "down", "refusing", "busy", "unreadable", "disabled"} {
		servers[name] = mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable})
		connections[name] = owner.Connect(name, servers[name].URL, object{"auth_token": "token"})
	}
	own := mcpserver.New(t, mcpserver.Options{})
	owner.Post(apptest.PersonalConnections, object{"name": "own", "url": own.URL}).Want(201)
	answer := func(name string, status int, when func() bool) {
		servers[name].Change(func(o *mcpserver.Options) {
			o.Intercept = func(w http.ResponseWriter, _ *mcpserver.Request) (answered bool) {
				answered = when()
				if answered {
					w.WriteHeader(status)
				}
				return answered
			}
		})
	}
	var hiccuped atomic.Bool
	always := func() bool { return true }
	answer("hiccup", 502, func() bool { return !hiccuped.Swap(true) })
	answer("down", 502, always)
	answer("refusing", 401, always)
	answer("busy", 429, always)
	sluice.Query(t, "UPDATE connections SET credential = 'damaged' WHERE name = 'unreadable'")
	owner.Patch("/mcp-connections/"+connections["disabled"].ID, object{"is_enabled": false}).Want(200)
	untouched := func() []int { return []int{own.Count(), servers["disabled"].Count(), servers["unreadable"].Count()} }
	before := untouched()

	sluice.Sweep(t)
	assert.Equal(t, "whether the hiccup was met", hiccuped.Load(), true)
	causes := map[string]string{"down": "server", "unreadable": "credential"}
	for name, c := range connections {
		h := owner.Health(c)
		assert.Equal(t, name+": swept, and down", []bool{h.SweptAt != "", h.DownSince != ""},
			[]bool{name != "disabled", causes[name] != ""})
		assert.Equal(t, name+": the cause", h.DownCause, causes[name])
	}
	sluice.Sweep(t)
	assert.Equal(t, "the requests to servers that are not swept", untouched(), before)
	told := map[string][]string{}
	for _, n := range owner.Notifications() {
		told[n.ConnectionID] = append(told[n.ConnectionID], n.Kind)
	}
	assert.Equal(t, "what was told", told, map[string][]string{
		connections["down"].ID: {"mcp_server_down"}, connections["refusing"].ID: {"authorization_needed"},
		connections["unreadable"].ID: {"authorization_needed"},
	})
	assert.Equal(t, "who comes first",
		apptest.As[apptest.List[apptest.Health]](owner.Get("/mcp-health"), 200).Items[0].ConnectionID, connections["down"].ID)
}

func TestFailedCallsOpenAnOutageWithoutASweep(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	own := apptest.As[apptest.Connection](s.Owner.Post(apptest.PersonalConnections, object{"name": "own", "url": s.Server.URL}), 201)
	s.Bot.Submit(s.Agent, "notes_read", `{}`).Want(200)
	s.Server.Stop()
	for range 2 {
		s.Owner.Post(apptest.PersonalConnections+"/"+own.ID+"/test", nil).Want(200)
	}
	s.Owner.AwaitNotifications()

	s.Bot.Submit(s.Agent, "notes_read", `{}`)
	assert.Equal(t, "the connection", s.Owner.AwaitNotifications("mcp_server_down")[0].ConnectionID, s.Connection.ID)
	s.Server.Restart()
	s.Owner.Post("/mcp-connections/"+s.Connection.ID+"/test", nil).Want(200)
	s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered")
}

func TestSwitchingAConnectionOffEndsItsOutageAndItsFailures(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Server.Stop()
	testkit.Eventually(t, "an outage", func() bool {
		s.Owner.Post("/mcp-connections/"+s.Connection.ID+"/test", nil).Want(200)
		return s.Owner.Health(s.Connection).DownSince != ""
	})
	s.ChangeConnection(object{"is_enabled": false})
	assert.Equal(t, "the outage's start", s.Owner.Health(s.Connection).DownSince, "")
	assert.Equal(t, "the failures that count",
		apptest.Shared(t).Query(t, "SELECT strikes::text FROM health WHERE connection_id = $1", s.Connection.ID), []string{"0"})
	s.Owner.AwaitNotifications("mcp_server_down")
}

func TestUptimeIsTheShareOfTimeWithoutAnOutage(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	apptest.Shared(t).Query(t, "UPDATE connections SET created_at = now() - interval '10 hours' WHERE id = $1", s.Connection.ID)
	apptest.Shared(t).Query(t, `INSERT INTO outages VALUES (gen_random_uuid(), $1, verbatim_message('It was away.'),
		now() - interval '5 hours', now() - interval '150 minutes')`, s.Connection.ID)

	h, down := s.Owner.Health(s.Connection), 0
	for _, hour := range h.Hours {
		down += hour.DownSeconds
	}
	assert.Equal(t, "the uptime", strconv.FormatFloat(*h.Uptime, 'f', 2, 64), "0.75")
	assert.Equal(t, "hours, and minutes down", []int{len(h.Hours), (down + 30) / 60}, []int{48, 150})
	assert.Equal(t, "whether there is a latency", h.LatencyMS != nil, true)
	s.Owner.Get("/mcp-connections/" + s.Connection.ID + "/health?hours=169").Invalid("hours")
}

func TestFailuresInTheSameMomentAreOneBlip(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Server.Stop()
	test := func() { s.Owner.Post("/mcp-connections/"+s.Connection.ID+"/test", nil).Want(200) }
	test()
	// However slow the test is, the next probe begins before the first failure.
	apptest.Shared(t).Query(t, "UPDATE health SET struck_at = now() + interval '1 hour' WHERE connection_id = $1", s.Connection.ID)
	test()
	s.Owner.AwaitNotifications()
}
