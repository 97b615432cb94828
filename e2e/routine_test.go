package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	temporal "go.temporal.io/sdk/client"

	"sluice/internal/testkit"
)

type routine struct {
	ID, Status, Error, Interval, URL string
	RunsAs                           string    `json:"runs_as"`
	NextRunAt                        time.Time `json:"next_run_at"`
	LastRunID                        string    `json:"last_run_id"`
	Revision                         int
}

func newRoutine(a agent, more ...object) object {
	return merge(object{"agent_id": a.ID, "name": "Digest", "prompt": "Sum it up.", "interval": "24h"}, more...)
}

func (c *client) routine(path string, r routine) routine {
	c.t.Helper()
	return as[routine](c.get(path+"/"+r.ID), 200)
}

// firings are the next times of a routine's Temporal Schedule. There are none without one.
func (c *client) firings(r routine) []time.Time {
	id := c.instance.setting("SLUICE_TEMPORAL_TASK_QUEUE") + "/routine/" + r.ID
	described, err := temporalClient(c.t).ScheduleClient().GetHandle(c.t.Context(), id).Describe(c.t.Context())
	if err != nil {
		return nil
	}
	return described.Info.NextActionTimes
}

func (c *client) unscheduled(r routine) {
	c.t.Helper()
	testkit.Eventually(c.t, "the schedule to go", func() bool { return c.firings(r) == nil })
}

// fire has a routine's Schedule act now, and returns the routine afterwards.
func (c *client) fire(path string, r routine) routine {
	c.t.Helper()
	finished(c.t, c.instance.runNow(c.t, "routine/"+r.ID), "fired")
	return c.routine(path, r)
}

func TestARoutinesScheduleFiresWhenItSays(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	r := as[routine](s.owner.post("/routines", newRoutine(s.agent)), 201)
	finished(t, "schedule-routine/"+r.ID, "created")
	tokyo, began := time.FixedZone("", 9*3600), time.Now()
	for _, c := range []struct {
		when  object
		holds func(next []time.Time) bool
	}{
		{object{"interval": " 90 m"}, func(next []time.Time) bool {
			return next[1].Sub(next[0]) == 90*time.Minute && next[0].Sub(began) > 80*time.Minute
		}},
		{object{"cron_expression": "@daily"}, func(next []time.Time) bool { return next[0].Unix()%86400 == 0 }},
		{object{"cron_expression": "30  8 * * 7", "timezone": "Asia/Tokyo"}, func(next []time.Time) bool { return next[1].In(tokyo).Format("Mon 15:04") == "Sun 08:30" }},
		{object{"cron_expression": "0 0 1-3 * MON", "timezone": "UTC"}, func(next []time.Time) bool {
			return slices.ContainsFunc(next, func(at time.Time) bool { return at.Day() > 3 }) && slices.ContainsFunc(next, func(at time.Time) bool { return at.Weekday() != time.Monday })
		}},
	} {
		r = as[routine](s.owner.patch("/routines/"+r.ID, c.when), 200)
		testkit.Eventually(t, fmt.Sprint("Temporal to agree with ", c.when), func() bool {
			if r.NextRunAt.Before(time.Now()) {
				// It has fired meanwhile, as at midnight.
				r = s.owner.routine("/routines", r)
			}
			next := s.owner.firings(r)
			return len(next) > 1 && next[0].Equal(r.NextRunAt) && c.holds(next)
		})
	}
	for field, values := range map[string][]string{
		"cron_expression": {"0 9 * *", "0 0 0 9 * *", "61 * * * *", "0 0 30 2 *", "TZ=UTC", "@every 1s"}, "interval": {"59s", "5", "1d"}, "timezone": {"Mars/Base", "Local"},
	} {
		for _, value := range values {
			s.owner.patch("/routines/"+r.ID, object{field: value}).invalid(field)
		}
	}
	s.owner.post("/routines", newRoutine(s.agent, object{"cron_expression": "@daily"})).invalid("cron_expression", "either")
	s.owner.post("/routines", newRoutine(s.owner.publish())).invalid("agent_id", "no model")
}

func TestARoutineRunsForNobodyOneRunAtATime(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "writes", using("notes_write", `{}`))
	s.owner.post(mine, object{"name": "mine", "catalog_key": "notion", "url": s.server.URL}).want(201)
	s.owner.republish(s.agent, s.model.spec(bind(s.connection, "writes"), bindOwn("notion", "none"), platformBinding)).want(200)
	r := s.owner.fire("/routines", as[routine](s.owner.post("/routines", newRoutine(s.agent)), 201))
	held := s.owner.holds(run{ID: r.LastRunID})
	equal(t, "the tools offered", s.model.last().Tools, []string{"notes_read", "notes_write"})
	equal(t, "the run after a second firing", s.owner.fire("/routines", r).LastRunID, r.LastRunID)
	s.owner.approve(held)
	s.owner.answer(run{ID: r.LastRunID})

	equal(t, "the status", as[routine](s.owner.patch("/routines/"+r.ID, object{"is_paused": true}), 200).Status, "paused")
	s.owner.unscheduled(r)
	s.owner.holds(as[run](s.owner.post("/routines/"+r.ID+"/run", nil), 202))
	equal(t, "its runs", len(as[list[run]](s.owner.get("/runs?routine_id="+r.ID), 200).Items), 2)

	s.owner.patch("/routines/"+r.ID, object{"is_paused": false}).want(200)
	s.owner.put("/budget", object{"monthly": 0}).want(200)
	s.owner.fire("/routines", r)
	contains(t, s.owner.fire("/routines", r).Error, "budget")
	s.owner.hears("approval_requested", "approval_requested", "routine_failed")
	s.owner.delete("/routines/" + r.ID).want(204)
	s.owner.unscheduled(r)
}

func TestARoutineIsDisabledWhenItsCreatorLosesTheAuthority(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	member, other := s.owner.member("member"), s.owner.member("member")
	r := as[routine](member.post("/routines", newRoutine(s.agent)), 201)
	other.patch("/routines/"+r.ID, object{"prompt": "Mine now."}).refused(403, "agents:edit")
	other.delete("/routines/" + r.ID).refused(403)
	s.owner.key("agents:edit").patch("/routines/"+r.ID, object{"prompt": "Mine now."}).refused(403, "agents:run")
	equal(t, "who it runs as after a renaming", as[routine](s.owner.patch("/routines/"+r.ID, object{"name": "Daily"}), 200).RunsAs, member.Email)

	s.owner.patch("/members/"+member.ID, object{"role": "viewer"}).want(200)
	shared(t).runNow(t, "Housekeeping")
	contains(t, member.hears("routine_disabled")[0].Body, "may no longer run")
	s.owner.hears("routine_disabled")
	s.owner.unscheduled(r)
	r = as[routine](s.owner.patch("/routines/"+r.ID, object{"is_paused": false}), 200)
	equal(t, "the routine once resumed", []string{r.Status, r.RunsAs}, []string{"active", s.owner.Email})

	app := shared(t).application(t, shared(t).URL+"/mcp")
	r = decode[routine](t, app.bearing(app.signIn(other)).platform().call("create_routine", encode(newRoutine(s.agent))).StructuredContent)
	other.delete("/mcp-clients/" + other.connectedClients()[0].ID).want(204)
	equal(t, "the routine of a client that was disconnected", other.routine("/routines", r).Status, "disabled")

	// A key's expiry changes no row, so the firing must notice it. It is started without the routine's schedule, which
	// another test's Housekeeping may delete first.
	r = as[routine](s.bot.post("/routines", newRoutine(s.agent)), 201)
	shared(t).query(t, "UPDATE api_keys SET expires_at = now() WHERE id = $1", s.bot.ID)
	options := temporal.StartWorkflowOptions{TaskQueue: shared(t).setting("SLUICE_TEMPORAL_TASK_QUEUE")}
	firing, err := temporalClient(t).ExecuteWorkflow(t.Context(), options, "Routine", r.ID)
	must(t, err)
	finished(t, firing.GetID(), "fired")
	r = s.owner.routine("/routines", r)
	equal(t, "a key's routine, and the requests", []any{r.Status, len(s.model.Requests())}, []any{"disabled", 0})
}

func TestALostScheduleIsMadeAgain(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	r := as[routine](s.owner.post("/routines", newRoutine(s.agent)), 201)
	finished(t, "schedule-routine/"+r.ID, "created")
	schedule := temporalClient(t).ScheduleClient().GetHandle(t.Context(), shared(t).setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/routine/"+r.ID)
	must(t, schedule.Delete(t.Context()))
	s.owner.unscheduled(r)
	shared(t).query(t, "UPDATE routines SET next_run_at = now() - interval '1 hour' WHERE id = $1", r.ID)
	shared(t).runNow(t, "Housekeeping")
	testkit.Eventually(t, "the schedule", func() bool { return s.owner.firings(r) != nil })
}

func TestAWatchOnlyReadsAndReportsChangesWhileItsConsentLasts(t *testing.T) {
	t.Parallel()
	s, model := wikiChat(t)
	s.owner.republish(s.agent, merge(model.spec(bindOwn("wiki", "writes")), object{
		"skill_ids":   []string{s.owner.skill("refunds", "Steps.")},
		"context_ids": []string{s.owner.make("/context-files", object{"name": "Tone", "body": "Any builder can edit this."})},
	})).want(200)
	account := s.owner.signInAs("first", s.provider, mine, wiki)
	client := s.owner.asPerson().platform()
	w := decode[routine](t, client.call("create_watch", encode(newRoutine(s.agent, object{"connection_id": account.ID}))).StructuredContent)
	equal(t, "a watch that a client made", w.Status, "awaiting_consent")
	s.owner.post("/watches/"+w.ID+"/run", nil).refused(409, w.URL)
	client.call("update_watch", encode(object{"id": w.ID, "prompt": "Something else.", "is_paused": false}))
	s.owner.post("/watches/"+w.ID+"/consent", object{"revision": w.Revision}).refused(409, "changed")
	s.owner.post("/watches/"+w.ID+"/consent", object{"revision": w.Revision + 1}).want(200)

	check := func(report string) run {
		model.follow(playing(using("wiki_read", `{}`, "wiki_write", `{}`), turn{Text: report}))
		return s.owner.reaches(run{ID: s.owner.fire("/watches", w).LastRunID}, "completed")
	}
	first := check("marker: two pages")
	equal(t, "the tools offered, and the account", append(model.last().Tools, s.lastCaller()), []string{"wiki_read", "first"})
	lacks(t, model.last().System, "Any builder can edit this.", "refunds")
	model.follow(playing())
	s.owner.answer(s.owner.ask(s.agent, "Hello."))
	contains(t, model.last().System, "Any builder can edit this.", "refunds")
	s.owner.answer(s.owner.ask(s.agent, "Who edited that?", following(first)))
	s.owner.republish(s.agent, merge(model.spec(), object{"instructions": "Not consented to."})).want(200)
	check("NO_CHANGE.")
	lacks(t, model.last().System, "Not consented to.")
	contains(t, model.last().Prompts[0], "Something else.", "marker: two pages")
	check("marker: three pages")
	lacks(t, encode(s.owner.hears("watch_report", "watch_report")), "marker")
	s.owner.patch("/watches/"+w.ID, object{"report": "always"}).want(200)
	check("marker: three pages")
	s.effects()

	admin := s.owner.member("admin")
	lacks(t, admin.get("/routines").Body+admin.get("/watches").Body+admin.get("/runs").Body, w.ID, first.ID)
	admin.post("/watches", newRoutine(s.agent, object{"connection_id": account.ID})).refused(404)

	s.owner.signInAs("second", s.provider, mine, object{"connection_id": account.ID})
	equal(t, "the watch after a new sign-in", s.owner.routine("/watches", w).Status, "awaiting_consent")
	s.owner.hears("watch_report", "watch_report", "watch_report", "routine_disabled")
	s.owner.unscheduled(w)
}
