package e2e

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

type (
	health struct {
		ConnectionID string `json:"connection_id"`
		DownSince    string `json:"down_since"`
		DownCause    string `json:"down_cause"`
		SweptAt      string `json:"swept_at"`
		Uptime       *float64
		LatencyMS    *int `json:"latency_ms"`
		Hours        []struct {
			Answered, Failed int
			DownSeconds      int `json:"down_seconds"`
		}
	}
	outage struct {
		Error   string
		EndedAt string `json:"ended_at"`
	}
)

func (h health) failedChecks() (count int) {
	for _, hour := range h.Hours {
		count += hour.Failed
	}
	return count
}

func (c *client) health(of connection) health {
	c.t.Helper()
	return as[health](c.get("/mcp-connections/"+of.ID+"/health"), 200)
}

func (c *client) outages(of connection) []outage {
	c.t.Helper()
	return as[list[outage]](c.get("/mcp-connections/"+of.ID+"/outages"), 200).Items
}

// sweep runs one to its end. It is for a deployment of the test's own, since it checks every organization's servers.
func (s *instance) sweep(t testing.TB) {
	t.Helper()
	finished(t, s.runNow(t, "HealthSweep"), "plain")
}

func TestAnOutageIsToldOnceThroughTwoWorkersAndARestart(t *testing.T) {
	t.Parallel()
	mail := newMailServer(t)
	one := start(t, append(mailSettings("smtp://"+mail.address), "SLUICE_HEALTH_INTERVAL=1s")...)
	two := one.replica(t)
	s := one.administrator(t).scene("none", mcpserver.Options{})
	admin, author, operator, idle := s.owner.member("admin"), s.owner.member("builder"), s.owner.member("operator"), s.owner.member("builder")
	author.publish(bind(s.connection, "writes"))
	author.publish(bind(s.connection, "all"))
	recipients := []*client{s.owner, admin, author}
	failures := func() int { return s.owner.health(s.connection).failedChecks() }

	s.server.Stop()
	together(8, func(i int) reply { return s.bot.on([]*instance{one, two}[i%2]).submit(s.agent, "notes_read", `{}`) })
	s.owner.hears("mcp_server_down")
	one.delivered(t)
	one.kill()
	two.kill()
	one.run(t)
	two.run(t)
	before := failures()
	testkit.Eventually(t, "two more sweeps to fail", func() bool { return failures() >= before+2 })

	s.server.Restart()
	s.owner.hears("mcp_server_down", "mcp_server_recovered")
	swept := s.owner.health(s.connection).SweptAt
	testkit.Eventually(t, "another sweep", func() bool { return s.owner.health(s.connection).SweptAt != swept })
	one.delivered(t)
	for _, person := range recipients {
		for _, n := range person.hears("mcp_server_down", "mcp_server_recovered") {
			equal(t, "the connection", n.ConnectionID, s.connection.ID)
		}
		subjects := slices.DeleteFunc(mail.subjects(person.Email), func(subject string) bool { return strings.HasPrefix(subject, "Join ") })
		equal(t, "the mail to "+person.Email, subjects, []string{"Team notes (notes) is not answering", "Team notes (notes) is answering again"})
	}
	operator.hears()
	idle.hears()

	s.server.Stop()
	s.owner.hears("mcp_server_down", "mcp_server_recovered", "mcp_server_down")
	history := operator.outages(s.connection)
	equal(t, "which outages are open", []bool{history[0].EndedAt == "", history[1].EndedAt == ""}, []bool{true, false})
}

func TestWhatASweepTakesForAnOutage(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	owner := sluice.administrator(t)
	servers, connections := map[string]*mcpserver.Server{}, map[string]connection{}
	for _, name := range []string{"well", "hiccup", "down", "refusing", "busy", "unreadable", "disabled"} {
		servers[name] = mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable})
		connections[name] = owner.connect(name, servers[name].URL, object{"auth_token": "token"})
	}
	own := mcpserver.New(t, mcpserver.Options{})
	owner.post(mine, object{"name": "own", "url": own.URL}).want(201)
	answer := func(name string, status int, when func() bool) {
		servers[name].Change(func(o *mcpserver.Options) {
			o.Intercept = func(w http.ResponseWriter, _ *mcpserver.Request) (answered bool) {
				if answered = when(); answered {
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
	sluice.query(t, "UPDATE connections SET credential = 'damaged' WHERE name = 'unreadable'")
	owner.patch("/mcp-connections/"+connections["disabled"].ID, object{"is_enabled": false}).want(200)
	untouched := func() []int { return []int{own.Count(), servers["disabled"].Count(), servers["unreadable"].Count()} }
	before := untouched()

	sluice.sweep(t)
	equal(t, "whether the hiccup was met", hiccuped.Load(), true)
	causes := map[string]string{"down": "server", "unreadable": "credential"}
	for name, c := range connections {
		h := owner.health(c)
		equal(t, name+": swept, and down", []bool{h.SweptAt != "", h.DownSince != ""}, []bool{name != "disabled", causes[name] != ""})
		equal(t, name+": the cause", h.DownCause, causes[name])
	}
	sluice.sweep(t)
	equal(t, "the requests to servers that are not swept", untouched(), before)
	told := map[string][]string{}
	for _, n := range owner.told() {
		told[n.ConnectionID] = append(told[n.ConnectionID], n.Kind)
	}
	equal(t, "what was told", told, map[string][]string{
		connections["down"].ID: {"mcp_server_down"}, connections["refusing"].ID: {"authorization_needed"}, connections["unreadable"].ID: {"authorization_needed"},
	})
	equal(t, "who comes first", as[list[health]](owner.get("/mcp-health"), 200).Items[0].ConnectionID, connections["down"].ID)
}

func TestFailedCallsOpenAnOutageWithoutASweep(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	own := as[connection](s.owner.post(mine, object{"name": "own", "url": s.server.URL}), 201)
	s.bot.submit(s.agent, "notes_read", `{}`).want(200)
	s.server.Stop()
	for range 2 {
		s.owner.post(mine+"/"+own.ID+"/test", nil).want(200)
	}
	s.owner.hears()

	s.bot.submit(s.agent, "notes_read", `{}`)
	equal(t, "the connection", s.owner.hears("mcp_server_down")[0].ConnectionID, s.connection.ID)
	s.server.Restart()
	s.owner.post("/mcp-connections/"+s.connection.ID+"/test", nil).want(200)
	s.owner.hears("mcp_server_down", "mcp_server_recovered")
}

func TestSwitchingAConnectionOffEndsItsOutageAndItsFailures(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.server.Stop()
	testkit.Eventually(t, "an outage", func() bool {
		s.owner.post("/mcp-connections/"+s.connection.ID+"/test", nil).want(200)
		return s.owner.health(s.connection).DownSince != ""
	})
	s.change(object{"is_enabled": false})
	equal(t, "the outage's start", s.owner.health(s.connection).DownSince, "")
	equal(t, "the failures that count", shared(t).query(t, "SELECT strikes::text FROM health WHERE connection_id = $1", s.connection.ID), []string{"0"})
	s.owner.hears("mcp_server_down")
}

func TestUptimeIsTheShareOfTimeWithoutAnOutage(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	shared(t).query(t, "UPDATE connections SET created_at = now() - interval '10 hours' WHERE id = $1", s.connection.ID)
	shared(t).query(t, `INSERT INTO outages VALUES (gen_random_uuid(), $1, 'It was away.', now() - interval '5 hours', now() - interval '150 minutes')`, s.connection.ID)

	h, down := s.owner.health(s.connection), 0
	for _, hour := range h.Hours {
		down += hour.DownSeconds
	}
	equal(t, "the uptime", strconv.FormatFloat(*h.Uptime, 'f', 2, 64), "0.75")
	equal(t, "hours, and minutes down", []int{len(h.Hours), (down + 30) / 60}, []int{48, 150})
	equal(t, "whether there is a latency", h.LatencyMS != nil, true)
	s.owner.get("/mcp-connections/" + s.connection.ID + "/health?hours=169").invalid("hours")
}

func TestFailuresInTheSameMomentAreOneBlip(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.server.Stop()
	test := func() { s.owner.post("/mcp-connections/"+s.connection.ID+"/test", nil).want(200) }
	test()
	// However slow the test is, the next probe begins before the first failure.
	shared(t).query(t, "UPDATE health SET struck_at = now() + interval '1 hour' WHERE connection_id = $1", s.connection.ID)
	test()
	s.owner.hears()
}

// It runs alone, since on a machine that is busy enough any host is slow.
func TestASweepCoversEveryConnectionAndAHangingHostStarvesNobody(t *testing.T) {
	const each = 320 // Together, more than eight batches.
	sluice := start(t)
	owner := sluice.administrator(t)
	slow, quick := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable}), mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable})
	sluice.copyConnection(t, owner.connect("slow", slow.URL), each-1, numbered)
	sluice.copyConnection(t, owner.connect("quick", quick.URL), each-1, numbered)
	swept := func(name string) int {
		return len(sluice.query(t, "SELECT name FROM health JOIN connections ON id = connection_id WHERE swept_at IS NOT NULL AND starts_with(name, $1)", name))
	}

	var waiting atomic.Int32
	var sawFullLoad atomic.Bool
	released := make(chan struct{})
	slow.Change(func(o *mcpserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, r *mcpserver.Request) bool {
			if waiting.Add(1) == 64 {
				sawFullLoad.Store(true)
			}
			defer waiting.Add(-1)
			select {
			case <-released:
			case <-r.HTTP.Context().Done():
			}
			return false
		}
	})
	run := sluice.runNow(t, "HealthSweep")
	testkit.Eventually(t, "64 probes at once", sawFullLoad.Load)
	testkit.Eventually(t, "the slow host to be set aside", func() bool {
		return len(sluice.query(t, "SELECT host FROM sweep_queue WHERE batch IS NULL OR second_pass")) > each/2
	})
	testkit.Eventually(t, "the quick host to be swept while the other hangs", func() bool { return swept("quick") == each })
	equal(t, "whether most of the slow ones were left for later", swept("slow") < each/2, true)
	close(released)
	finished(t, run, "two-passes")
	equal(t, "the slow ones swept", swept("slow"), each)
}
