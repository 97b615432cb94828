package agents

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"sluice/api/console/access"
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/servers"
	"sluice/api/console/text"
	"sluice/api/console/widget"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/servers/connection"
)

const (
	// guideReach is how many agents, connections and calls the guide looks at. It is for an organization that has few.
	guideReach = 200
)

// The guide's steps, and its end.
const (
	pickStep = iota
	connectStep
	toolsStep
	clientStep
	approveStep
	guideDone
)

// guide is how far an organization has come. Nothing of it is stored: it follows from what exists.
type guide struct {
	step int
	// body is that of the step, and made says what each earlier one came to.
	body templ.Component
	made [guideDone]string
}

func showStart(r *page.Request) error {
	if err := page.Admit(r, agent.Create); err != nil {
		return err
	}
	if servers.WantsOnlyServices(r) {
		return servers.RenderServices(r, paths.Guide)
	}
	agents, err := page.Invoke(r, agent.List, op.Page{Limit: guideReach})
	if err != nil {
		return err
	}
	connections, err := page.Invoke(r, connection.List, op.Page{Limit: guideReach})
	if err != nil {
		return err
	}
	var g guide
	if serving := slices.DeleteFunc(agents.Items, func(a agent.Agent) bool { return a.Published == nil || len(a.Published.MCPServers) == 0 }); len(serving) > 0 {
		g, err = guideToCall(r, slices.MinFunc(serving, func(a, b agent.Agent) int { return a.CreatedAt.Compare(b.CreatedAt) }), connections.Items)
	} else {
		g, err = guideToAgent(r, connections.Items)
	}
	if err != nil {
		return err
	}
	return r.Show(text.T(r.Ctx, "start.title"), startPage(g))
}

// guideToAgent goes on from the newest connection, unless the address asks for another server.
func guideToAgent(r *page.Request, connections []connection.Connection) (g guide, err error) {
	connections = slices.DeleteFunc(connections, func(c connection.Connection) bool { return !c.IsEnabled })
	switch query := r.Echo.QueryParams(); {
	case query.Has("service"):
		view, err := servers.LoadInPlace(r, guidePlace(r), []connection.Side{connection.Shared})
		g.step, g.body, g.made[pickStep] = connectStep, servers.InPlaceForm(view), text.T(r.Ctx, "start.own_server")
		if view.Service != nil {
			g.made[pickStep] = view.Service.Name
		}
		return g, err
	case query.Has("q") || query.Has("page") || len(connections) == 0:
		view, err := servers.SearchCatalog(r, paths.Guide)
		return guide{step: pickStep, body: servers.ServicePicker(view)}, err
	}
	c := slices.MaxFunc(connections, func(a, b connection.Connection) int { return a.CreatedAt.Compare(b.CreatedAt) })
	if g.made[pickStep] = widget.HostOf(c.URL); c.LastError != nil {
		g.step, g.body = connectStep, mendConnection(c)
		return g, nil
	}
	b, tools := bindingOf(c.ID.String()), widget.AllowedTools(c)
	// The guide ends with an approval, so something has to ask.
	if _, changes := byReadOnly(tools); len(changes) == 0 {
		b.Approval = agent.HoldAll
	}
	initial := url.Values{"spec.name": {text.T(r.Ctx, "start.agent_name")}}
	fillToolGroups(initial, b)
	g.step, g.body, g.made[connectStep] = toolsStep, firstAgentForm(r.Form(paths.Guide, initial), b, tools), widget.ConnectionTitle(c)+" · "+widget.ToolCount(r.Ctx, c)
	return g, nil
}

func guideToCall(r *page.Request, a agent.Agent, connections []connection.Connection) (g guide, err error) {
	first := bindables{shared: connections}.choice(a.Published.MCPServers[0])
	if g.made[connectStep] = first.title(r.Ctx); first.known != nil {
		g.made[pickStep] = widget.HostOf(first.known.URL)
	}
	g.made[toolsStep] = a.Name + " · " + first.summary(r.Ctx)
	log, err := page.Invoke(r, call.List, call.Filter{AgentID: a.ID, Cursor: op.Cursor{Limit: guideReach}})
	if err != nil || len(log.Items) == 0 {
		g.step, g.body = clientStep, firstClient(a, access.Recipes(r.Ctx, a.Slug, a.MCPURL))
		return g, err
	}
	calls := log.Items
	g.step, g.body, g.made[clientStep] = approveStep, awaitHeldCall(a, calls[0]), text.Render(r.Ctx, calls[len(calls)-1].Caller)
	slices.Reverse(calls)
	if i := slices.IndexFunc(calls, wasApproved); i >= 0 {
		g.step, g.body, g.made[approveStep] = guideDone, guideEnd(a, calls[i]), calls[i].Tool
	} else if i := slices.IndexFunc(calls, func(c call.Call) bool { return c.Status == call.AwaitingApproval && c.Reviewable }); i >= 0 {
		held, err := page.Invoke(r, call.GetApproval, op.ByID{ID: calls[i].ID})
		g.body = firstApproval(held)
		return g, err
	}
	return g, nil
}

func wasApproved(c call.Call) bool {
	return c.DecidedBy != nil && c.Status != call.Rejected && c.Status != call.AwaitingApproval
}

func guidePlace(r *page.Request) servers.ConnectPage {
	return servers.ConnectPage{Path: paths.Guide, Action: paths.Guide + "/connect", Show: showStart, Connected: func(c connection.Connection) error {
		if c.LastError != nil {
			return r.Redirect(paths.Guide)
		}
		return r.Done(paths.Guide, "done.connected")
	}}
}

func inGuide(handle func(*page.Request, servers.ConnectPage) error) page.Handler {
	return func(r *page.Request) error {
		if err := page.Admit(r, agent.Create); err != nil {
			return err
		}
		return handle(r, guidePlace(r))
	}
}

func publishFirstAgent(r *page.Request) error {
	b := bindingOf(r.Posted.Get("bound"))
	readToolGroups(r.Posted, &b)
	spec := agent.Spec{Name: r.Posted.Get("spec.name"), MCPServers: []agent.Binding{b}}
	a, err := page.Invoke(r, agent.Create, agent.NewAgent{Spec: spec})
	if err != nil {
		return r.Refused(atBindings(err, spec), showStart)
	}
	if _, err := page.Invoke(r, agent.Publish, agent.Publication{ID: a.ID}); err != nil {
		// Or each further attempt would leave another draft behind.
		if _, err := page.Invoke(r, agent.Discard, agent.DraftChoice{ID: a.ID}); err != nil {
			return err
		}
		return r.Refused(atBindings(err, spec), showStart)
	}
	return r.Done(paths.Guide, "done.published")
}
