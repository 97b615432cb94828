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

// noun is "routines" or "watches", and chooses among the texts that differ between the two.
func (view routineView) noun() string { return strings.TrimPrefix(view.kind.Path, "/") }

func (view routineView) path() string {
	if view.ID == uuid.Nil {
		return view.kind.Path + "/new"
	}
	return view.kind.Path + "/" + view.ID.String()
}

func newRoutineView(r *page.Request) routineView {
	view := routineView{Routine: routine.Routine{ID: r.ID()}, kind: routine.Routines, actor: r.Actor}
	if strings.HasPrefix(r.Echo.Path(), routine.Watches.Path) {
		view.kind = routine.Watches
	}
	return view
}

func showRoutines(r *page.Request) error {
	view := newRoutineView(r)
	pager := r.Pager(view.kind.Path)
	list, err := page.Invoke(r, view.kind.List, pager.Page())
	if err != nil {
		return err
	}
	return r.Show(text.Of(r.Ctx, "routine_title", view.noun()), routinesPage(view, list.Items, pager.Links(list.Total)))
}

// loadOwnAccounts gives a watch's view the member's own accounts.
func loadOwnAccounts(r *page.Request, view *routineView) (err error) {
	if view.isWatch() {
		view.accounts, err = page.ListAll(r, connection.On(connection.Personal, connection.List))
	}
	return err
}

func showNewRoutine(r *page.Request) (err error) {
	if err := page.Admit(r, routine.Create); err != nil {
		return err
	}
	view := newRoutineView(r)
	if err := loadOwnAccounts(r, &view); err != nil {
		return err
	}
	if view.agents, err = widget.ListRunnableAgents(r); err != nil {
		return err
	}
	view.form = r.Form(view.path(), url.Values{
		"by":              {"cron"},
		"cron_expression": {"0 9 * * 1-5"},
		"timezone":        {cmp.Or(r.Zone(), "UTC")},
		"interval":        {"1h"},
		"report":          {string(routine.Changes)},
	})
	return r.Show(text.Of(r.Ctx, "routine_new", view.noun()), newRoutinePage(view))
}

func readWhen(f *ui.Form) routine.When {
	zone := cmp.Or(f.Get("timezone"), "UTC")
	if f.Has("by", "interval") {
		return routine.When{Interval: f.Get("interval"), Timezone: zone}
	}
	return routine.When{CronExpression: f.Get("cron_expression"), Timezone: zone}
}

func createRoutine(r *page.Request) (err error) {
	view, f := newRoutineView(r), r.Posted
	in := routine.NewRoutine{
		AgentID: page.ParseID(f.Get("agent_id")),
		Name:    f.Get("name"),
		Prompt:  f.Text("prompt"),
		When:    readWhen(f),
	}
	if view.isWatch() {
		view.Routine, err = page.Invoke(r, routine.CreateWatch, routine.NewWatch{
			NewRoutine:   in,
			ConnectionID: page.ParseID(f.Get("connection_id")),
			Report:       routine.Report(f.Get("report")),
		})
	} else {
		view.Routine, err = page.Invoke(r, routine.Create, in)
	}
	if err != nil {
		return r.Refused(err, showNewRoutine)
	}
	return r.Done(view.path(), "done.saved")
}

func showRoutine(r *page.Request) (err error) {
	view := newRoutineView(r)
	if view.Routine, err = page.Invoke(r, view.kind.Get, op.ByID{ID: r.ID()}); err != nil {
		return err
	}
	if err := loadOwnAccounts(r, &view); err != nil {
		return err
	}
	var runs templ.Component = templ.NopComponent
	if run.List.Allows(r.Actor) {
		log, err := page.Invoke(r, run.List, run.RunFilter{
			RoutineID: &view.ID,
			Cursor:    op.Cursor{Limit: 10, From: r.Cursor().From},
		})
		if err != nil {
			return err
		}
		runs = activity.RunsTable(log.Items, r.LogLinks(log.NextCursor))
	}
	values := url.Values{
		"name":            {view.Name},
		"prompt":          {view.Prompt},
		"by":              {"cron"},
		"cron_expression": {view.CronExpression},
		"timezone":        {view.Timezone},
		"interval":        {view.Interval}, "report": {string(view.Report)},
	}
	if view.Interval != "" {
		values.Set("by", "interval")
	}
	view.form = r.Form(view.path(), values)
	return r.Show(view.Name, routinePage(view, runs))
}

func changeRoutine(r *page.Request, change routine.RoutineChange, report routine.Report) (err error) {
	view := newRoutineView(r)
	change.ID = view.ID
	if view.isWatch() {
		_, err = page.Invoke(r, routine.UpdateWatch, routine.WatchChange{RoutineChange: change, Report: report})
	} else {
		_, err = page.Invoke(r, routine.Update, change)
	}
	if err != nil {
		return r.Refused(err, showRoutine)
	}
	return r.Done(view.path(), "done.saved")
}

func saveRoutine(r *page.Request) error {
	f := r.Posted
	return changeRoutine(r, routine.RoutineChange{
		Name:   new(f.Get("name")),
		Prompt: new(f.Text("prompt")),
		When:   readWhen(f),
	}, routine.Report(f.Get("report")))
}

func pauseRoutine(paused bool) page.Handler {
	return func(r *page.Request) error { return changeRoutine(r, routine.RoutineChange{IsPaused: &paused}, "") }
}

func consentToWatch(r *page.Request) error {
	in := routine.WatchConsent{ID: r.ID(), Revision: r.Query().Number("revision")}
	if _, err := page.Invoke(r, routine.Consent, in); err != nil {
		return r.Refused(err, showRoutine)
	}
	return r.Done(newRoutineView(r).path(), "done.saved")
}

func runRoutine(r *page.Request) error {
	started, err := page.Invoke(r, newRoutineView(r).kind.RunNow, op.ByID{ID: r.ID()})
	if err != nil {
		return r.Refused(err, showRoutine)
	}
	return r.Redirect(run.Path(started.ID))
}

func deleteRoutine(r *page.Request) error {
	kind := newRoutineView(r).kind
	if _, err := page.Invoke(r, kind.Delete, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showRoutine)
	}
	return r.Done(kind.Path, "done.routine_deleted")
}
