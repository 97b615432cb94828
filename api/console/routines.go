package console

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/routine"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

// routineRoutes are the pages about routines, or those about watches.
func routineRoutes(k routine.Kind) []route {
	return []route{
		get(k.Path, showRoutines),
		get(k.Path+"/new", showNewRoutine),
		post(k.Path+"/new", createRoutine),
		get(k.Path+"/:id", showRoutine),
		post(k.Path+"/:id", saveRoutine),
		post(k.Path+"/:id/run", runRoutine),
		post(k.Path+"/:id/pause", pauseRoutine(true)),
		post(k.Path+"/:id/resume", pauseRoutine(false)),
		post(k.Path+"/:id/delete", deleteRoutine),
	}
}

// routineView is for the pages about one routine or watch, which has no id while it is new.
type routineView struct {
	routine.Routine
	kind     routine.Kind
	actor    op.Actor
	form     *ui.Form
	agents   []agent.Agent
	accounts []connection.Connection
}

func (view routineView) isWatch() bool { return view.kind.Path == routine.Watches.Path }

// noun chooses among the texts that differ.
func (view routineView) noun() string { return strings.TrimPrefix(view.kind.Path, "/") }

func (view routineView) path() string {
	if view.ID == uuid.Nil {
		return view.kind.Path + "/new"
	}
	return view.kind.Path + "/" + view.ID.String()
}

func (v *visit) routineView() routineView {
	view := routineView{Routine: routine.Routine{ID: v.id()}, kind: routine.Routines, actor: v.actor}
	if strings.HasPrefix(v.http.Path(), routine.Watches.Path) {
		view.kind = routine.Watches
	}
	return view
}

func showRoutines(v *visit) error {
	view := v.routineView()
	pager := v.pager(view.kind.Path)
	list, err := invoke(v, view.kind.List, pager.page())
	if err != nil {
		return err
	}
	return v.page(text.Of(v.ctx, "routine_title", view.noun()), routinesPage(view, list.Items, pager.links(list.Total)))
}

func (v *visit) ownAccounts(view *routineView) (err error) {
	if view.isWatch() {
		view.accounts, err = listAll(v, connection.On(connection.Personal, connection.List))
	}
	return err
}

func showNewRoutine(v *visit) (err error) {
	view := v.routineView()
	if err := cmp.Or(admit(v, routine.Create), v.ownAccounts(&view)); err != nil {
		return err
	}
	if view.agents, err = v.runnableAgents(); err != nil {
		return err
	}
	view.form = v.form(view.path(), url.Values{
		"by":              {"cron"},
		"cron_expression": {"0 9 * * 1-5"},
		"timezone":        {cmp.Or(v.zone(), "UTC")},
		"interval":        {"1h"},
		"report":          {string(routine.Changes)},
	})
	return v.page(text.Of(v.ctx, "routine_new", view.noun()), newRoutinePage(view))
}

func readWhen(f *ui.Form) routine.When {
	zone := cmp.Or(f.Get("timezone"), "UTC")
	if f.Has("by", "interval") {
		return routine.When{Interval: f.Get("interval"), Timezone: zone}
	}
	return routine.When{CronExpression: f.Get("cron_expression"), Timezone: zone}
}

func createRoutine(v *visit) (err error) {
	view, f := v.routineView(), v.posted
	in := routine.NewRoutine{AgentID: parseID(f.Get("agent_id")), Name: f.Get("name"), Prompt: f.Text("prompt"), When: readWhen(f)}
	if view.isWatch() {
		view.Routine, err = invoke(v, routine.CreateWatch, routine.NewWatch{NewRoutine: in, ConnectionID: parseID(f.Get("connection_id")), Report: routine.Report(f.Get("report"))})
	} else {
		view.Routine, err = invoke(v, routine.Create, in)
	}
	if err != nil {
		return v.refused(err, showNewRoutine)
	}
	return v.done(view.path(), "done.saved")
}

func showRoutine(v *visit) (err error) {
	view := v.routineView()
	if view.Routine, err = invoke(v, view.kind.Get, op.ByID{ID: v.id()}); err != nil {
		return err
	}
	if err := v.ownAccounts(&view); err != nil {
		return err
	}
	var runs templ.Component = templ.NopComponent
	if run.List.Allows(v.actor) {
		log, err := invoke(v, run.List, run.RunFilter{RoutineID: &view.ID, Cursor: op.Cursor{Limit: 10, From: v.cursor().From}})
		if err != nil {
			return err
		}
		runs = runsTable(log.Items, v.logLinks(log.NextCursor))
	}
	values := url.Values{
		"name": {view.Name}, "prompt": {view.Prompt}, "by": {"cron"}, "cron_expression": {view.CronExpression}, "timezone": {view.Timezone},
		"interval": {view.Interval}, "report": {string(view.Report)},
	}
	if view.Interval != "" {
		values.Set("by", "interval")
	}
	view.form = v.form(view.path(), values)
	return v.page(view.Name, routinePage(view, runs))
}

func (v *visit) changeRoutine(change routine.RoutineChange, report routine.Report) (err error) {
	view := v.routineView()
	if change.ID = view.ID; view.isWatch() {
		_, err = invoke(v, routine.UpdateWatch, routine.WatchChange{RoutineChange: change, Report: report})
	} else {
		_, err = invoke(v, routine.Update, change)
	}
	if err != nil {
		return v.refused(err, showRoutine)
	}
	return v.done(view.path(), "done.saved")
}

func saveRoutine(v *visit) error {
	f := v.posted
	return v.changeRoutine(routine.RoutineChange{Name: new(f.Get("name")), Prompt: new(f.Text("prompt")), When: readWhen(f)}, routine.Report(f.Get("report")))
}

func pauseRoutine(paused bool) handler {
	return func(v *visit) error { return v.changeRoutine(routine.RoutineChange{IsPaused: &paused}, "") }
}

func consentToWatch(v *visit) error {
	if _, err := invoke(v, routine.Consent, routine.WatchConsent{ID: v.id(), Revision: v.query().Number("revision")}); err != nil {
		return v.refused(err, showRoutine)
	}
	return v.done(v.routineView().path(), "done.saved")
}

func runRoutine(v *visit) error {
	started, err := invoke(v, v.routineView().kind.RunNow, op.ByID{ID: v.id()})
	if err != nil {
		return v.refused(err, showRoutine)
	}
	return v.redirect(run.Path(started.ID))
}

func deleteRoutine(v *visit) error {
	kind := v.routineView().kind
	if _, err := invoke(v, kind.Delete, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showRoutine)
	}
	return v.done(kind.Path, "done.routine_deleted")
}
