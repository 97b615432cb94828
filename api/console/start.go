package console

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/servers/connection"
)

const (
	startURL = "/start"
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

func showStart(v *visit) error {
	if err := admit(v, agent.Create); err != nil {
		return err
	}
	if v.wantsOnlyServices() {
		return v.renderServices(startURL)
	}
	agents, err := invoke(v, agent.List, op.Page{Limit: guideReach})
	if err != nil {
		return err
	}
	connections, err := invoke(v, connection.List, op.Page{Limit: guideReach})
	if err != nil {
		return err
	}
	var g guide
	if serving := slices.DeleteFunc(agents.Items, func(a agent.Agent) bool { return a.Published == nil || len(a.Published.MCPServers) == 0 }); len(serving) > 0 {
		g, err = v.guideToCall(slices.MinFunc(serving, func(a, b agent.Agent) int { return a.CreatedAt.Compare(b.CreatedAt) }), connections.Items)
	} else {
		g, err = v.guideToAgent(connections.Items)
	}
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "start.title"), startPage(g))
}

// guideToAgent goes on from the newest connection, unless the address asks for another server.
func (v *visit) guideToAgent(connections []connection.Connection) (g guide, err error) {
	connections = slices.DeleteFunc(connections, func(c connection.Connection) bool { return !c.IsEnabled })
	switch query := v.http.QueryParams(); {
	case query.Has("service"):
		view, err := v.inPlace(v.guidePlace(), []connection.Side{connection.Shared})
		g.step, g.body, g.made[pickStep] = connectStep, inPlaceForm(view), text.T(v.ctx, "start.own_server")
		if view.service != nil {
			g.made[pickStep] = view.service.Name
		}
		return g, err
	case query.Has("q") || query.Has("page") || len(connections) == 0:
		view, err := v.searchCatalog(startURL)
		return guide{step: pickStep, body: servicePicker(view)}, err
	}
	c := slices.MaxFunc(connections, func(a, b connection.Connection) int { return a.CreatedAt.Compare(b.CreatedAt) })
	if g.made[pickStep] = hostOf(c.URL); c.LastError != nil {
		g.step, g.body = connectStep, mendConnection(c)
		return g, nil
	}
	b, tools := bindingOf(c.ID.String()), allowedTools(c)
	// The guide ends with an approval, so something has to ask.
	if _, changes := byReadOnly(tools); len(changes) == 0 {
		b.Approval = agent.HoldAll
	}
	initial := url.Values{"spec.name": {text.T(v.ctx, "start.agent_name")}}
	fillToolGroups(initial, b)
	g.step, g.body, g.made[connectStep] = toolsStep, firstAgentForm(v.form(startURL, initial), b, tools), connectionTitle(c)+" · "+toolCount(v.ctx, c)
	return g, nil
}

func (v *visit) guideToCall(a agent.Agent, connections []connection.Connection) (g guide, err error) {
	first := bindables{shared: connections}.choice(a.Published.MCPServers[0])
	if g.made[connectStep] = first.title(v.ctx); first.known != nil {
		g.made[pickStep] = hostOf(first.known.URL)
	}
	g.made[toolsStep] = a.Name + " · " + first.summary(v.ctx)
	log, err := invoke(v, call.List, call.Filter{AgentID: a.ID, Cursor: op.Cursor{Limit: guideReach}})
	if err != nil || len(log.Items) == 0 {
		g.step, g.body = clientStep, firstClient(a, recipes(v.ctx, a.Slug, a.MCPURL))
		return g, err
	}
	calls := log.Items
	g.step, g.body, g.made[clientStep] = approveStep, awaitHeldCall(a, calls[0]), text.Caller(v.ctx, calls[len(calls)-1].Caller)
	slices.Reverse(calls)
	if i := slices.IndexFunc(calls, wasApproved); i >= 0 {
		g.step, g.body, g.made[approveStep] = guideDone, guideEnd(a, calls[i]), calls[i].Tool
	} else if i := slices.IndexFunc(calls, func(c call.Call) bool { return c.Status == call.AwaitingApproval && c.Reviewable }); i >= 0 {
		held, err := invoke(v, call.GetApproval, op.ByID{ID: calls[i].ID})
		g.body = firstApproval(held)
		return g, err
	}
	return g, nil
}

func wasApproved(c call.Call) bool {
	return c.DecidedBy != nil && c.Status != call.Rejected && c.Status != call.AwaitingApproval
}

func (v *visit) guidePlace() place {
	return place{page: startURL, action: startURL + "/connect", show: showStart, connected: func(c connection.Connection) error {
		if c.LastError != nil {
			return v.redirect(startURL)
		}
		return v.done(startURL, "done.connected")
	}}
}

func inGuide(handle func(*visit, place) error) handler {
	return func(v *visit) error {
		if err := admit(v, agent.Create); err != nil {
			return err
		}
		return handle(v, v.guidePlace())
	}
}

func publishFirstAgent(v *visit) error {
	b := bindingOf(v.posted.Get("bound"))
	readToolGroups(v.posted, &b)
	spec := agent.Spec{Name: v.posted.Get("spec.name"), MCPServers: []agent.Binding{b}}
	a, err := invoke(v, agent.Create, agent.NewAgent{Spec: spec})
	if err != nil {
		return v.refused(atBindings(err, spec), showStart)
	}
	if _, err := invoke(v, agent.Publish, agent.Publication{ID: a.ID}); err != nil {
		// Or each further attempt would leave another draft behind.
		if _, err := invoke(v, agent.Discard, agent.DraftChoice{ID: a.ID}); err != nil {
			return err
		}
		return v.refused(atBindings(err, spec), showStart)
	}
	return v.done(startURL, "done.published")
}
