package console

import (
	"cmp"
	"slices"

	"sluice/api/console/text"
	"sluice/internal/automation/budget"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
)

// homeRows is how many of each kind Home names. The rest are a link away.
const homeRows = 5

var lookbacks = []call.Lookback{call.PastDay, call.PastWeek, call.PastMonth}

// homeView has nil for each part that the visitor may not see.
type homeView struct {
	period  call.Lookback
	isNew   bool
	waiting *waitingPart
	servers *serversPart
	traffic *call.Traffic
	spend   *spendPart
}

type waitingPart struct {
	approvals op.List[call.Approval]
	unknown   op.Log[call.Call]
}

type serversPart struct {
	troubles []trouble
	// allURL lists every server that the visitor watches, and connected says whether there is one.
	allURL    string
	connected bool
}

// trouble is a connection that cannot serve calls.
type trouble struct {
	health.Health
	url string
	own bool
}

type spendPart struct {
	budget.Spend
	budget budget.Budget
}

func showHome(v *visit) error {
	view := homeView{period: cmp.Or(v.lookback(), call.PastDay)}
	for _, read := range []func(*visit) error{view.readProgress, view.readWaiting, view.readServers, view.readTraffic, view.readSpend} {
		if err := read(v); err != nil {
			return err
		}
	}
	return v.page(text.T(v.ctx, "home.title"), homePage(view))
}

// lookback is the period in the address, if there is one.
func (v *visit) lookback() call.Lookback {
	if period := call.Lookback(v.http.QueryParam("period")); slices.Contains(lookbacks, period) {
		return period
	}
	return ""
}

func homeURL(period call.Lookback) string { return "/?period=" + string(period) }

func (h *homeView) readProgress(v *visit) error {
	if !agent.Create.Allows(v.actor) {
		return nil
	}
	count, err := invoke(v, agent.Count, op.Nothing{})
	h.isNew = count.Published == 0
	return err
}

func (h *homeView) readWaiting(v *visit) (err error) {
	if !call.ListApprovals.Allows(v.actor) {
		return nil
	}
	h.waiting = &waitingPart{}
	if h.waiting.approvals, err = invoke(v, call.ListApprovals, op.Page{Limit: homeRows}); err != nil {
		return err
	}
	h.waiting.unknown, err = invoke(v, call.ListUnknown, op.Cursor{Limit: homeRows})
	return err
}

func (h *homeView) readServers(v *visit) error {
	listOwn := connection.On(connection.Personal, connection.List)
	if !listOwn.Allows(v.actor) {
		return nil
	}
	accounts, err := invoke(v, listOwn, op.Page{Limit: 200})
	if err != nil {
		return err
	}
	part := &serversPart{allURL: sideURL(connection.Personal), connected: accounts.Total > 0}
	part.add(op.Map(accounts.Items, func(c connection.Connection) trouble {
		return trouble{Health: health.Health{Name: c.Name, Label: c.Label, IsEnabled: c.IsEnabled, LastStatus: c.LastStatus}, url: connectionURL(c), own: true}
	}))
	if h.servers = part; !health.List.Allows(v.actor) {
		return nil
	}
	// The worst come first, but so do those that have not been checked yet.
	shared, err := invoke(v, health.List, op.Page{Limit: 2 * homeRows})
	part.allURL, part.connected = healthURL, part.connected || shared.Total > 0
	part.add(op.Map(shared.Items, func(h health.Health) trouble { return trouble{Health: h, url: healthOfURL(h)} }))
	return err
}

// add takes the first of some connections that are in trouble.
func (p *serversPart) add(all []trouble) {
	troubles := slices.DeleteFunc(all, func(t trouble) bool {
		return !t.IsEnabled || (t.DownSince == nil && (t.LastStatus == nil || *t.LastStatus == connection.StatusOK))
	})
	p.troubles = append(p.troubles, troubles[:min(len(troubles), homeRows)]...)
}

func (h *homeView) readTraffic(v *visit) error {
	if !call.GetTraffic.Allows(v.actor) {
		return nil
	}
	traffic, err := invoke(v, call.GetTraffic, call.TrafficQuery{Period: h.period})
	h.traffic = &traffic
	return err
}

func (h *homeView) readSpend(v *visit) (err error) {
	if !budget.Get.Allows(v.actor) {
		return nil
	}
	h.spend = &spendPart{}
	if h.spend.Spend, err = invoke(v, budget.Get, budget.Period{}); err != nil {
		return err
	}
	h.spend.budget, err = invoke(v, budget.GetBudget, op.Nothing{})
	return err
}
