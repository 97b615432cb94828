package agents

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/widget"
	"sluice/api/console/widget/ruleform"
	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

func gatesURL(agentID uuid.UUID, b agent.Binding) string {
	return paths.Agent(agentID) + "/draft/" + url.PathEscape(bindingID(b))
}

// loadBinding is the one of a draft's that the path names.
func loadBinding(r *page.Request) (agent.Agent, *agent.Binding, error) {
	a, err := loadAgent(r)
	if err := cmp.Or(page.Admit(r, agent.SaveDraft), err); err != nil {
		return a, nil, err
	}
	i := indexOfBinding(a.Draft.MCPServers, wire.PathValue(r.Echo, "binding"))
	if i < 0 {
		return a, nil, fault.Missing("binding")
	}
	return a, &a.Draft.MCPServers[i], nil
}

func showBindingGates(r *page.Request) error {
	a, b, err := loadBinding(r)
	if err != nil {
		return err
	}
	name := bindingID(*b)
	trial := agent.Trial{CatalogKey: b.CatalogKey, Platform: b.Account == connection.Platform}
	if c, err := page.Invoke(r, connection.Get, op.ByID{ID: b.ConnectionID}); err == nil {
		name = widget.ConnectionTitle(c)
		trial.ConnectionID = c.ID
	}
	initial := url.Values{"revision": {fmt.Sprint(a.DraftRevision)}}
	if b.AllowForMinutes > 0 {
		initial.Set("allow_for_minutes", fmt.Sprint(b.AllowForMinutes))
	}
	view, err := ruleform.Load(r, gatesURL(a.ID, *b), initial, b.WrittenRules(), b.Approvers, trial)
	if err != nil {
		return err
	}
	return showTab(r, a, "/draft", bindingGatesPage(view, gatesURL(a.ID, *b), name, b.Account))
}

func saveBindingGates(r *page.Request) error {
	if r.Posted.Checked("try") {
		return showBindingGates(r)
	}
	a, b, err := loadBinding(r)
	if err != nil {
		return err
	}
	holdsReads := b.HoldsReads()
	// The form leaves out the rule that holds reads, which must come last or it would hide the others from them.
	if b.Rules, b.Approvers = ruleform.Read(r.Posted); holdsReads {
		b.Rules = append(b.Rules, agent.HoldReads)
	}
	b.AllowForMinutes = r.Posted.Number("allow_for_minutes")
	// A draft may hold a rule that does not compile, but this is the page to hear of it.
	_, err = page.Invoke(r, agent.TryRules, agent.Trial{Rules: b.Rules})
	if err = cmp.Or(err, ruleform.CheckApprovers(r, b.Approvers)); err == nil {
		_, err = page.Invoke(r, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: a.Draft, Revision: r.Posted.Number("revision")})
	}
	if err != nil {
		return r.Refused(err, showBindingGates)
	}
	return r.Done(draftAt(a.ID, *b), "done.draft_saved")
}
