package knowledge

import (
	"crypto/rand"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
)

const defaultAgentField = "default_agent_id"

func projectPages() materialPages {
	return materialPages{
		Kind: knowledge.Projects, creation: op.Spec(knowledge.CreateProject), update: op.Spec(knowledge.UpdateProject),
		open: func(r *page.Request) (openMaterial, error) {
			p, err := page.Invoke(r, knowledge.GetProject, op.ByID{ID: r.ID()})
			values := url.Values{"instructions": {p.Instructions}, defaultAgentField: chosenValue(p.DefaultAgentID)}
			return openMaterial{Material: p.Material, values: values, overview: func() (templ.Component, error) { return projectOverview(r, p) }}, err
		},
		fields: projectFields,
		create: func(r *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			f := r.Posted
			p, err := page.Invoke(r, knowledge.CreateProject, knowledge.NewProject{NewMaterial: in, Instructions: f.Text("instructions"), DefaultAgentID: chosenID(f, defaultAgentField)})
			return p.ID, err
		},
		save: func(r *page.Request, in knowledge.MaterialChange) error {
			f := r.Posted
			_, err := page.Invoke(r, knowledge.UpdateProject, knowledge.ProjectChange{
				MaterialChange: in, Instructions: new(f.Text("instructions")), DefaultAgentID: op.Some(chosenID(f, defaultAgentField)),
			})
			return err
		},
	}
}

func runnableOptions(r *page.Request) ([]ui.Option, error) {
	agents, err := widget.ListRunnableAgents(r)
	return op.Map(agents, func(a agent.Agent) ui.Option { return ui.Option{Value: a.ID.String(), Label: a.Published.Name} }), err
}

func projectFields(r *page.Request, f *ui.Form) (templ.Component, error) {
	agents, err := runnableOptions(r)
	// Saving must not drop an agent that the visitor is not offered.
	if chosen := f.Get(defaultAgentField); chosen != "" && !slices.ContainsFunc(agents, func(o ui.Option) bool { return o.Value == chosen }) {
		agents = append(agents, ui.Option{Value: chosen, Label: text.T(r.Ctx, "projects.other_agent")})
	}
	return templ.Join(
		longText(f, "instructions", text.T(r.Ctx, "field.instructions"), text.T(r.Ctx, "projects.instructions_hint")),
		f.Select(ui.Field{Name: defaultAgentField, Label: text.T(r.Ctx, "projects.default_agent"), Hint: text.T(r.Ctx, "projects.default_agent_hint")},
			append([]ui.Option{{Label: text.T(r.Ctx, "projects.no_agent")}}, agents...)),
	), err
}

type projectView struct {
	knowledge.Project
	// form is nil for someone who may run nothing.
	form          *ui.Form
	agents        []ui.Option
	conversations []run.Conversation
	pages         []ui.Link
}

func projectOverview(r *page.Request, p knowledge.Project) (_ templ.Component, err error) {
	view, path := projectView{Project: p}, paths.Material(knowledge.Projects, p.ID)
	if !run.Start.Allows(r.Actor) {
		return projectPage(view), nil
	}
	if view.agents, err = runnableOptions(r); err != nil {
		return nil, err
	}
	view.form = r.Form(path+"/run", url.Values{"agent": chosenValue(p.DefaultAgentID)})
	// A form that is sent twice starts one run.
	view.form.Values.Set("key", rand.Text())
	pager := r.Pager(path)
	list, err := page.Invoke(r, run.ListConversations, run.ConversationFilter{ProjectID: &p.ID, Page: pager.Page()})
	view.conversations, view.pages = list.Items, pager.Links(list.Total)
	return projectPage(view), err
}

func beginInProject(r *page.Request) error {
	f := r.Posted
	started, err := page.Invoke(r, run.Start, run.NewRun{
		AgentID:        page.ParseID(f.Get("agent")),
		ProjectID:      r.ID(),
		Prompt:         f.Text("prompt"),
		Timezone:       r.Zone(),
		IdempotencyKey: f.Get("key"),
	})
	if err != nil {
		return r.Refused(err, projectPages().showOne)
	}
	return r.Redirect(paths.Chat(started.ConversationID))
}
