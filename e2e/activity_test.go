package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit/mcpserver"
)

type (
	figures struct {
		Calls, Succeeded, Failed, Decided int
		MedianWaitMS                      int `json:"median_wait_ms"`
	}
	traffic struct {
		figures
		Steps []figures
	}
)

func (c *client) traffic(period string) traffic {
	c.t.Helper()
	return as[traffic](c.get("/calls/traffic?period="+period), 200)
}

// story is the events of a call's timeline, a line each.
func (c *client) story(of call) (lines []string) {
	c.t.Helper()
	timeline := as[struct {
		Events []struct{ Kind, By, Status string }
	}](c.get("/calls/"+of.ID+"/timeline"), 200)
	for _, e := range timeline.Events {
		if e.Kind == "requested" {
			e.By = ""
		}
		lines = append(lines, strings.Join(strings.Fields(e.Kind+" "+e.By+" "+e.Status), " "))
	}
	return lines
}

// idAt is SQL for a new id of a time.
func idAt(moment string) string {
	return `(lpad(to_hex((extract(epoch FROM ` + moment + `) * 1000)::bigint), 12, '0') || right(md5(random()::text), 20))::uuid`
}

// backdate copies a call into the past. The age and the fields are SQL, which may use n, the copy's number, and the fields
// also at, its time. The copies are left for the sums to find, as the row of a slow read is.
func (s *instance) backdate(t testing.TB, original call, count int, age, fields string) {
	t.Helper()
	s.query(t, fmt.Sprintf(`WITH copies AS (
			INSERT INTO calls SELECT copy.* FROM calls c, (SELECT n, now() - (%s) AS at FROM generate_series(1, $2) n) times,
			jsonb_populate_record(c, jsonb_build_object('id', %s, 'n', n, 'created_at', at, 'ended_at', at + interval '120 ms', 'joinable', false) || jsonb_build_object(%s)) copy
			WHERE c.id = $1 RETURNING id, organization_id)
		INSERT INTO unsummed_calls SELECT * FROM copies`, age, idAt("at"), fields), original.ID, count)
}

// decidedAfter has the fields of a call that was approved after a wait, which is SQL.
func decidedAfter(wait string) string {
	return `'expires_at', now(), 'decided_by', 'approver@example.com', 'decided_at', at + ` + wait + `, 'ended_at', at + interval '1 s' + ` + wait
}

func (s *scene) write() call {
	s.bot.t.Helper()
	return as[call](s.bot.submit(s.agent, "notes_write", `{}`), 200)
}

func TestTrafficIsTheSameFromTheSumsAsFromTheLog(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.scene(t, "none", mcpserver.Options{})
	member := s.owner.member("member")
	first, theirs := s.write(), as[call](member.submit(s.agent, "notes_write", `{}`), 200)
	sluice.backdate(t, first, 5, "interval '3 hours'", "'status', 'failed'")
	sluice.backdate(t, first, 3, "interval '5 hours'", decidedAfter("n * n * interval '1 minute'"))
	sluice.backdate(t, first, 1, "interval '7 hours'", "'status', 'outcome_unknown'")
	sluice.backdate(t, first, 7, "interval '3 days'", "")
	sluice.backdate(t, theirs, 2, "interval '9 hours'", "'personal', true")
	// From here on they are ordinary rows, which the mark has yet to reach.
	sluice.query(t, "DO $$ BEGIN UPDATE call_sums_mark SET summed_below = DEFAULT; DELETE FROM unsummed_calls; DELETE FROM call_sums; END $$")

	want := figures{Calls: 11, Succeeded: 5, Failed: 6, Decided: 3, MedianWaitMS: 240_000}
	check := func(when string) {
		t.Helper()
		day := s.owner.traffic("24h")
		var counts []int
		for _, step := range day.Steps[:22] {
			if step.Calls > 0 {
				counts = append(counts, step.Calls)
			}
		}
		equal(t, "the day "+when, day.figures, want)
		equal(t, "its earlier hours "+when, counts, []int{1, 3, 5})
		equal(t, "the week "+when, s.owner.traffic("7d").Calls, 18)
		equal(t, "a member's day "+when, member.traffic("24h").figures, figures{Calls: 3, Succeeded: 3})
	}
	check("before the sums")
	finished(t, sluice.runNow(t, "Housekeeping"), "plain")
	check("after them")

	sluice.query(t, "UPDATE calls SET status = 'succeeded' WHERE status = 'outcome_unknown'")
	want.Succeeded, want.Failed = 6, 5
	check("once a call is settled")
	finished(t, sluice.runNow(t, "Housekeeping"), "plain")
	sluice.query(t, "DELETE FROM calls WHERE created_at < now() - interval '1 hour'")
	check("without the log")

	equal(t, "for a key without accounts:use", member.key("agents:run").traffic("24h").Calls, 1)
	operator := s.owner.member("operator")
	equal(t, "for an operator", operator.traffic("24h").Calls, 11)
	s.owner.put("/agents/"+s.agent.ID+"/sharing", object{"everyone": false}).want(200)
	equal(t, "once the agent is not shared with them", operator.traffic("24h").Calls, 0)
	s.owner.get("/calls/traffic?period=1y").invalid("period")
}

func TestTheLogsOfCallsAndRunsAreFiltered(t *testing.T) {
	t.Parallel()
	h := newHosted(t, "none")
	shared(t).backdate(t, h.write(), 6, "n * interval '1 day' - interval '1 hour'", "'tool', 'aged_' || n")
	tools := func(query string) (names []string, next string) {
		page := as[list[call]](h.owner.get("/calls?"+query), 200)
		for _, c := range page.Items {
			names = append(names, c.Tool)
		}
		return names, page.NextCursor
	}
	ago := func(days int) string {
		return url.QueryEscape(time.Now().UTC().AddDate(0, 0, -days).Format(time.RFC3339))
	}
	for query, want := range map[string][]string{
		"q=AGED_3": {"aged_3"}, "q=%25": nil, "q=support+bot&since=" + ago(1): {"notes_write", "aged_1"},
		"since=" + ago(4) + "&until=" + ago(2): {"aged_3", "aged_4"},
	} {
		got, _ := tools(query)
		equal(t, query, got, want)
	}
	h.owner.get("/calls?since=yesterday").invalid("since")

	var found []string
	pages := 0
	for cursor := ""; pages == 0 || cursor != ""; pages++ {
		names, next := tools("q=aged_6&scan=2" + cursor)
		if found, cursor = append(found, names...), ""; next != "" {
			cursor = "&cursor=" + next
		}
	}
	equal(t, "what a search in parts finds", found, []string{"aged_6"})
	equal(t, "its parts", pages, 3)

	h.owner.answer(h.owner.ask(h.agent, "Go."))
	for query, want := range map[string]int{"q=supp": 1, "q=other": 0, "since=" + ago(1): 1, "until=" + ago(1): 0} {
		equal(t, "the runs with "+query, len(as[list[run]](h.owner.get("/runs?"+query), 200).Items), want)
	}
}

func TestATimelineShowsEachReaderWhatTheyCouldReadAnyway(t *testing.T) {
	t.Parallel()
	const argument, note = "marker-argument", "marker-note"
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	finance, second, operator, member := s.owner.member("viewer"), s.owner.member("member"), s.owner.member("operator"), s.owner.member("member")
	s.gate(approvers(merge(named(finance, second), object{"quorum": 2}))).want(200)
	held := s.hold(`{"text":"` + argument + `"}`)
	finance.vote(held, nil).want(200)
	equal(t, "for an approver, while it waits", second.story(held), []string{"requested", "held", "approved " + finance.Email})
	equal(t, "for an operator, while it waits", operator.story(held), []string{"requested", "held"})
	second.vote(held, object{"note": note}).want(200)
	s.bot.await(held, "succeeded")

	for _, reader := range []*client{finance, s.owner} {
		equal(t, "for "+reader.Email, reader.story(held), []string{"requested", "held", "approved " + finance.Email, "approved " + second.Email, "ended succeeded"})
		contains(t, reader.page("/activity/"+held.ID).want(200).Body, argument, note, "Team notes", "Result")
	}
	equal(t, "for an operator", operator.story(held), []string{"requested", "held", "approved " + finance.Email + ", " + second.Email, "ended succeeded"})
	for _, path := range []string{"/activity/" + held.ID, "/api/v1/calls/" + held.ID + "/timeline"} {
		lacks(t, operator.page(path).want(200).Body, argument, note, "Team notes", held.ApprovalURL)
		member.page(path).want(404)
	}

	builder := s.owner.member("builder")
	s.owner.put("/agents/"+s.agent.ID+"/sharing", object{"everyone": false}).want(200)
	operator.page("/activity/" + held.ID).want(404)
	lacks(t, builder.page("/activity/"+held.ID).want(200).Body, argument) // It is in the connection's log.
	s.owner.put(organization+"/"+s.connection.ID+"/sharing", object{"everyone": false}).want(200)
	builder.page("/activity/" + held.ID).want(404)
}

func TestATimelineTellsOfRejectionsAndDoubts(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	by := " " + s.owner.Email
	rejected := s.hold(`{}`)
	s.owner.vote(rejected, object{"approved": false}).want(200)
	equal(t, "a rejected call", s.owner.story(rejected), []string{"requested", "held", "rejected" + by})

	lost := s.lose(`{"n":1}`)
	s.owner.settle(lost, "done").want(200)
	equal(t, "a settled call", s.owner.story(lost), []string{"requested", "held", "approved" + by, "ended outcome_unknown", "settled" + by + " succeeded"})

	again := s.lose(`{"n":2}`)
	s.owner.settle(again, "send_again").want(200)
	s.bot.await(again, "succeeded")
	equal(t, "a call that was sent again", s.owner.story(again), []string{"requested", "in_doubt", "approved" + by, "ended succeeded"})

	read := as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200)
	equal(t, "a read", s.owner.story(read), []string{"requested", "ended succeeded"})
}

func TestAPersonalAccountIsOnItsOwnersHomeAlone(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "writes")
	member := s.owner.member("member")
	own := member.signInAs("second", s.provider, mine, merge(wiki, object{"label": "Private label"}))
	held := member.asPerson().mcp(s.agent, newEra).hold("wiki_write", `{}`)
	shared(t).query(t, "UPDATE connections SET last_status = 'error' WHERE id = $1", own.ID)

	contains(t, member.page("/").want(200).Body, "wiki_write", "Private label")
	contains(t, member.page("/activity").want(200).Body, "/activity/"+held.ID)
	lacks(t, member.page("/").Body, "home-spend")
	equal(t, "the member's calls", member.traffic("24h").Calls, 1)
	for _, path := range []string{"/", "/activity", "/activity?status=awaiting_approval"} {
		lacks(t, s.owner.page(path).want(200).Body, "wiki_write", "Private label", held.ID)
	}
	s.owner.page("/activity/" + held.ID).want(404)
	equal(t, "the owner's calls", s.owner.traffic("24h").Calls, 0)
	lacks(t, s.owner.member("viewer").page("/").want(200).Body, "home-waiting", "home-servers", "home-calls", "home-spend")
}
