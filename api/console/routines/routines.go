package routines

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/activity"
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/automation/routine"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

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

func newRoutineView(v *page.Request) routineView {
	view := routineView{Routine: routine.Routine{ID: v.ID()}, kind: routine.Routines, actor: v.Actor}
	if strings.HasPrefix(v.Echo.Path(), routine.Watches.Path) {
		view.kind = routine.Watches
	}
	return view
}

func showRoutines(v *page.Request) error {
	view := newRoutineView(v)
	pager := v.Pager(view.kind.Path)
	list, err := page.Invoke(v, view.kind.List, pager.Page())
	if err != nil {
		return err
	}
	return v.Show(text.Of(v.Ctx, "routine_title", view.noun()), routinesPage(view, list.Items, pager.Links(list.Total)))
}

func ownAccounts(v *page.Request, view *routineView) (err error) {
	if view.isWatch() {
		view.accounts, err = page.ListAll(v, connection.On(connection.Personal, connection.List))
	}
	return err
}

func showNewRoutine(v *page.Request) (err error) {
	view := newRoutineView(v)
	if err := cmp.Or(page.Admit(v, routine.Create), ownAccounts(v, &view)); err != nil {
		return err
	}
	if view.agents, err = widget.ListRunnableAgents(v); err != nil {
		return err
	}
	view.form = v.Form(view.path(), url.Values{
		"by":              {"cron"},
		"cron_expression": {"0 9 * * 1-5"},
		"timezone":        {cmp.Or(v.Zone(), "UTC")},
		"interval":        {"1h"},
		"report":          {string(routine.Changes)},
	})
	return v.Show(text.Of(v.Ctx, "routine_new", view.noun()), newRoutinePage(view))
}

func readWhen(f *ui.Form) routine.When {
	zone := cmp.Or(f.Get("timezone"), "UTC")
	if f.Has("by", "interval") {
		return routine.When{Interval: f.Get("interval"), Timezone: zone}
	}
	return routine.When{CronExpression: f.Get("cron_expression"), Timezone: zone}
}

func createRoutine(v *page.Request) (err error) {
	view, f := newRoutineView(v), v.Posted
	in := routine.NewRoutine{AgentID: page.ParseID(f.Get("agent_id")), Name: f.Get("name"), Prompt: f.Text("prompt"), When: readWhen(f)}
	if view.isWatch() {
		view.Routine, err = page.Invoke(v, routine.CreateWatch, routine.NewWatch{NewRoutine: in, ConnectionID: page.ParseID(f.Get("connection_id")), Report: routine.Report(f.Get("report"))})
	} else {
		view.Routine, err = page.Invoke(v, routine.Create, in)
	}
	if err != nil {
		return v.Refused(err, showNewRoutine)
	}
	return v.Done(view.path(), "done.saved")
}

func showRoutine(v *page.Request) (err error) {
	view := newRoutineView(v)
	if view.Routine, err = page.Invoke(v, view.kind.Get, op.ByID{ID: v.ID()}); err != nil {
		return err
	}
	if err := ownAccounts(v, &view); err != nil {
		return err
	}
	var runs templ.Component = templ.NopComponent
	if run.List.Allows(v.Actor) {
		log, err := page.Invoke(v, run.List, run.RunFilter{RoutineID: &view.ID, Cursor: op.Cursor{Limit: 10, From: v.Cursor().From}})
		if err != nil {
			return err
		}
		runs = activity.RunsTable(log.Items, v.LogLinks(log.NextCursor))
	}
	values := url.Values{
		"name": {view.Name}, "prompt": {view.Prompt}, "by": {"cron"}, "cron_expression": {view.CronExpression}, "timezone": {view.Timezone},
		"interval": {view.Interval}, "report": {string(view.Report)},
	}
	if view.Interval != "" {
		values.Set("by", "interval")
	}
	view.form = v.Form(view.path(), values)
	return v.Show(view.Name, routinePage(view, runs))
}

func changeRoutine(v *page.Request, change routine.RoutineChange, report routine.Report) (err error) {
	view := newRoutineView(v)
	if change.ID = view.ID; view.isWatch() {
		_, err = page.Invoke(v, routine.UpdateWatch, routine.WatchChange{RoutineChange: change, Report: report})
	} else {
		_, err = page.Invoke(v, routine.Update, change)
	}
	if err != nil {
		return v.Refused(err, showRoutine)
	}
	return v.Done(view.path(), "done.saved")
}

func saveRoutine(v *page.Request) error {
	f := v.Posted
	return changeRoutine(v, routine.RoutineChange{Name: new(f.Get("name")), Prompt: new(f.Text("prompt")), When: readWhen(f)}, routine.Report(f.Get("report")))
}

func pauseRoutine(paused bool) page.Handler {
	return func(v *page.Request) error { return changeRoutine(v, routine.RoutineChange{IsPaused: &paused}, "") }
}

func consentToWatch(v *page.Request) error {
	if _, err := page.Invoke(v, routine.Consent, routine.WatchConsent{ID: v.ID(), Revision: v.Query().Number("revision")}); err != nil {
		return v.Refused(err, showRoutine)
	}
	return v.Done(newRoutineView(v).path(), "done.saved")
}

func runRoutine(v *page.Request) error {
	started, err := page.Invoke(v, newRoutineView(v).kind.RunNow, op.ByID{ID: v.ID()})
	if err != nil {
		return v.Refused(err, showRoutine)
	}
	return v.Redirect(run.Path(started.ID))
}

func deleteRoutine(v *page.Request) error {
	kind := newRoutineView(v).kind
	if _, err := page.Invoke(v, kind.Delete, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showRoutine)
	}
	return v.Done(kind.Path, "done.routine_deleted")
}
