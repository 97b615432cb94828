package routine_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	temporal "go.temporal.io/sdk/client"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// nextFirings are the next times of a routine's Temporal Schedule. There are none without one.
func nextFirings(c *apptest.Client, r apptest.Routine) []time.Time {
	id := c.Instance.Setting("SLUICE_TEMPORAL_TASK_QUEUE") + "/routine/" + r.ID
	described, err := apptest.TemporalClient(c.T).ScheduleClient().GetHandle(c.T.Context(), id).Describe(c.T.Context())
	if err != nil {
		return nil
	}
	return described.Info.NextActionTimes
}

func awaitNoSchedule(c *apptest.Client, r apptest.Routine) {
	c.T.Helper()
	testkit.Eventually(c.T, "the schedule to go", func() bool { return nextFirings(c, r) == nil })
}

func TestARoutinesScheduleFiresWhenItSays(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none")
	r := apptest.As[apptest.Routine](s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	apptest.AwaitWorkflow(t, "schedule-routine/"+r.ID, "created")
	tokyo := time.FixedZone("", 9*3600)
	began := time.Now()
	for _, c := range []struct {
		when  object
		holds func(next []time.Time) bool
	}{
		{object{"interval": " 90 m"}, func(next []time.Time) bool {
			return next[1].Sub(next[0]) == 90*time.Minute && next[0].Sub(began) > 80*time.Minute
		}},
		{object{"cron_expression": "@daily"}, func(next []time.Time) bool { return next[0].Unix()%86400 == 0 }},
		{
			object{"cron_expression": "30  8 * * 7", "timezone": "Asia/Tokyo"},
			func(next []time.Time) bool { return next[1].In(tokyo).Format("Mon 15:04") == "Sun 08:30" },
		},
		{object{"cron_expression": "0 0 1-3 * MON", "timezone": "UTC"}, func(next []time.Time) bool {
			return slices.ContainsFunc(next, func(at time.Time) bool { return at.Day() > 3 }) && slices.ContainsFunc(next,
				func(at time.Time) bool { return at.Weekday() != time.Monday })
		}},
	} {
		r = apptest.As[apptest.Routine](s.Owner.Patch("/routines/"+r.ID, c.when), 200)
		testkit.Eventually(t, fmt.Sprint("Temporal to agree with ", c.when), func() bool {
			if r.NextRunAt.Before(time.Now()) {
				// It has fired meanwhile, as at midnight.
				r = s.Owner.Routine("/routines", r)
			}
			next := nextFirings(s.Owner, r)
			return len(next) > 1 && next[0].Equal(r.NextRunAt) && c.holds(next)
		})
	}
	for field, values := range map[string][]string{
		"cron_expression": {"0 9 * *", "0 0 0 9 * *", "61 * * * *", "0 0 30 2 *", "TZ=UTC", "@every 1s"},
		"interval":        {"59s", "5", "1d"}, "timezone": {"Mars/Base", "Local"},
	} {
		for _, value := range values {
			s.Owner.Patch("/routines/"+r.ID, object{field: value}).Invalid(field)
		}
	}
	s.Owner.Post("/routines",
		apptest.RoutineFields(s.Agent, object{"cron_expression": "@daily"})).Invalid("cron_expression", "either")
	s.Owner.Post("/routines", apptest.RoutineFields(s.Owner.Publish())).Invalid("agent_id", "no model")
}

func TestARoutineRunsForNobodyOneRunAtATime(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "writes", apptest.UseTools("notes_write", `{}`))
	s.Owner.Post(apptest.PersonalConnections,
		object{"name": "mine", "catalog_key": "notion", "url": s.Server.URL}).Want(201)
	s.Owner.Republish(s.Agent, s.Model.Spec(apptest.Bind(s.Connection, "writes"), apptest.BindPersonal("notion", "none"),
		apptest.PlatformBinding)).Want(200)
	r := s.Owner.FireRoutine("/routines",
		apptest.As[apptest.Routine](s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)), 201))
	held := s.Owner.AwaitHeldCall(apptest.Run{ID: r.LastRunID})
	assert.Equal(t, "the tools offered", s.Model.LastRequest().Tools, []string{"notes_read", "notes_write"})
	assert.Equal(t, "the run after a second firing", s.Owner.FireRoutine("/routines", r).LastRunID, r.LastRunID)
	s.Owner.Approve(held)
	s.Owner.AwaitAnswer(apptest.Run{ID: r.LastRunID})

	assert.Equal(t, "the status",
		apptest.As[apptest.Routine](s.Owner.Patch("/routines/"+r.ID, object{"is_paused": true}), 200).Status, "paused")
	awaitNoSchedule(s.Owner, r)
	s.Owner.AwaitHeldCall(apptest.As[apptest.Run](s.Owner.Post("/routines/"+r.ID+"/run", nil), 202))
	assert.Equal(t, "its runs",
		len(apptest.As[apptest.List[apptest.Run]](s.Owner.Get("/runs?routine_id="+r.ID), 200).Items), 2)

	s.Owner.Patch("/routines/"+r.ID, object{"is_paused": false}).Want(200)
	s.Owner.Put("/budget", object{"monthly": 0}).Want(200)
	s.Owner.FireRoutine("/routines", r)
	assert.Contains(t, s.Owner.FireRoutine("/routines", r).Error, "budget")
	s.Owner.AwaitNotifications("approval_requested", "approval_requested", "routine_failed")
	s.Owner.Delete("/routines/" + r.ID).Want(204)
	awaitNoSchedule(s.Owner, r)
}

func TestARoutineIsDisabledWhenItsCreatorLosesTheAuthority(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none")
	member := s.Owner.NewMember("member")
	other := s.Owner.NewMember("member")
	r := apptest.As[apptest.Routine](member.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	other.Patch("/routines/"+r.ID, object{"prompt": "Mine now."}).Refused(403, "agents:edit")
	other.Delete("/routines/" + r.ID).Refused(403)
	s.Owner.NewKey("agents:edit").Patch("/routines/"+r.ID, object{"prompt": "Mine now."}).Refused(403, "agents:run")
	assert.Equal(t, "who it runs as after a renaming",
		apptest.As[apptest.Routine](s.Owner.Patch("/routines/"+r.ID, object{"name": "Daily"}), 200).RunsAs, member.Email)

	s.Owner.Patch("/members/"+member.ID, object{"role": "viewer"}).Want(200)
	apptest.Shared(t).TriggerSchedule(t, "Housekeeping")
	assert.Contains(t, member.AwaitNotifications("routine_disabled")[0].Body, "may no longer run")
	s.Owner.AwaitNotifications("routine_disabled")
	awaitNoSchedule(s.Owner, r)
	r = apptest.As[apptest.Routine](s.Owner.Patch("/routines/"+r.ID, object{"is_paused": false}), 200)
	assert.Equal(t, "the routine once resumed", []string{r.Status, r.RunsAs}, []string{"active", s.Owner.Email})

	app := apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp")
	r = apptest.Decode[apptest.Routine](t, app.WithToken(app.SignIn(other)).PlatformMCP().Call("create_routine",
		apptest.Encode(apptest.RoutineFields(s.Agent))).StructuredContent)
	other.Delete("/mcp-clients/" + other.ConnectedClients()[0].ID).Want(204)
	assert.Equal(t, "the routine of a client that was disconnected", other.Routine("/routines", r).Status, "disabled")

	// A key's expiry changes no row, so the firing must notice it. It is started without the routine's schedule, which
	// another test's Housekeeping may delete first.
	r = apptest.As[apptest.Routine](s.Bot.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	apptest.Shared(t).Query(t, "UPDATE api_keys SET expires_at = now() WHERE id = $1", s.Bot.ID)
	options := temporal.StartWorkflowOptions{TaskQueue: apptest.Shared(t).ControlQueue()}
	firing, err := apptest.TemporalClient(t).ExecuteWorkflow(t.Context(), options, "Routine", r.ID)
	assert.NoError(t, err)
	apptest.AwaitWorkflow(t, firing.GetID(), "fired")
	r = s.Owner.Routine("/routines", r)
	assert.Equal(t, "a key's routine, and the requests", []any{r.Status, len(s.Model.Requests())}, []any{"disabled", 0})
}

func TestALostScheduleIsMadeAgain(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none")
	r := apptest.As[apptest.Routine](s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	apptest.AwaitWorkflow(t, "schedule-routine/"+r.ID, "created")
	schedule := apptest.TemporalClient(t).ScheduleClient().GetHandle(t.Context(),
		apptest.Shared(t).Setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/routine/"+r.ID)
	assert.NoError(t, schedule.Delete(t.Context()))
	awaitNoSchedule(s.Owner, r)
	apptest.Shared(t).Query(t, "UPDATE routines SET next_run_at = now() - interval '1 hour' WHERE id = $1", r.ID)
	testkit.Eventually(t, "the schedule", func() bool {
		apptest.Shared(t).TriggerSchedule(t, "Housekeeping")
		return nextFirings(s.Owner, r) != nil
	})
}

func TestAWatchOnlyReadsAndReportsChangesWhileItsConsentLasts(t *testing.T) {
	t.Parallel()
	s, model := apptest.NewWikiChat(t)
	s.Owner.Republish(s.Agent, apptest.Merge(model.Spec(apptest.BindPersonal("wiki", "writes")), object{
		"skill_ids": []string{s.Owner.NewSkill("refunds", "Steps.")},
		"context_ids": []string{s.Owner.Create("/context-files",
			object{"name": "Tone", "body": "Any builder can edit this."})},
	})).Want(200)
	account := s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	client := s.Owner.NewPersonalKey().PlatformMCP()
	w := apptest.Decode[apptest.Routine](t, client.Call("create_watch",
		apptest.Encode(apptest.RoutineFields(s.Agent, object{"connection_id": account.ID}))).StructuredContent)
	assert.Equal(t, "a watch that a client made", w.Status, "awaiting_consent")
	s.Owner.Post("/watches/"+w.ID+"/run", nil).Refused(409, w.URL)
	client.Call("update_watch", apptest.Encode(object{"id": w.ID, "prompt": "Something else.", "is_paused": false}))
	s.Owner.Post("/watches/"+w.ID+"/consent", object{"revision": w.Revision}).Refused(409, "changed")
	s.Owner.Post("/watches/"+w.ID+"/consent", object{"revision": w.Revision + 1}).Want(200)

	check := func(report string) apptest.Run {
		model.Follow(apptest.Play(apptest.UseTools("wiki_read", `{}`, "wiki_write", `{}`), apptest.Turn{Text: report}))
		return s.Owner.AwaitRun(apptest.Run{ID: s.Owner.FireRoutine("/watches", w).LastRunID}, "completed")
	}
	first := check("marker: two pages")
	assert.Equal(t, "the tools offered, and the account",
		append(model.LastRequest().Tools, s.LastCaller()), []string{"wiki_read", "first"})
	assert.NotContains(t, model.LastRequest().System, "Any builder can edit this.", "refunds")
	model.Follow(apptest.Play())
	s.Owner.AwaitAnswer(s.Owner.StartRun(s.Agent, "Hello."))
	assert.Contains(t, model.LastRequest().System, "Any builder can edit this.", "refunds")
	s.Owner.AwaitAnswer(s.Owner.StartRun(s.Agent, "Who edited that?", apptest.Following(first)))
	s.Owner.Republish(s.Agent, apptest.Merge(model.Spec(), object{"instructions": "Not consented to."})).Want(200)
	check("NO_CHANGE.")
	assert.NotContains(t, model.LastRequest().System, "Not consented to.")
	assert.Contains(t, model.LastRequest().Prompts[0], "Something else.", "marker: two pages")
	check("marker: three pages")
	assert.NotContains(t, apptest.Encode(s.Owner.AwaitNotifications("watch_report", "watch_report")), "marker")
	s.Owner.Patch("/watches/"+w.ID, object{"report": "always"}).Want(200)
	check("marker: three pages")
	s.WantEffects()

	admin := s.Owner.NewMember("admin")
	assert.NotContains(t, admin.Get("/routines").Body+admin.Get("/watches").Body+admin.Get("/runs").Body, w.ID, first.ID)
	admin.Post("/watches", apptest.RoutineFields(s.Agent, object{"connection_id": account.ID})).Refused(404)

	s.Owner.SignInAs("second", s.Provider, apptest.PersonalConnections, object{"connection_id": account.ID})
	assert.Equal(t, "the watch after a new sign-in", s.Owner.Routine("/watches", w).Status, "awaiting_consent")
	s.Owner.AwaitNotifications("watch_report", "watch_report", "watch_report", "routine_disabled")
	awaitNoSchedule(s.Owner, w)
}
