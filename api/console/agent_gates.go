package console

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

func gatesURL(agentID uuid.UUID, b agent.Binding) string {
	return agentURL(agentID) + "/draft/" + url.PathEscape(bindingID(b))
}

// binding is the one of a draft's that the path names.
func (v *visit) binding() (agent.Agent, *agent.Binding, error) {
	a, err := v.agent()
	if err := cmp.Or(admit(v, agent.SaveDraft), err); err != nil {
		return a, nil, err
	}
	i := indexOfBinding(a.Draft.MCPServers, wire.PathValue(v.http, "binding"))
	if i < 0 {
		return a, nil, fault.Missing("binding")
	}
	return a, &a.Draft.MCPServers[i], nil
}

func showBindingGates(v *visit) error {
	a, b, err := v.binding()
	if err != nil {
		return err
	}
	name := bindingID(*b)
	trial := agent.Trial{CatalogKey: b.CatalogKey, Platform: b.Account == connection.Platform}
	if c, err := invoke(v, connection.Get, op.ByID{ID: b.ConnectionID}); err == nil {
		name = connectionTitle(c)
		trial.ConnectionID = c.ID
	}
	initial := url.Values{"revision": {fmt.Sprint(a.DraftRevision)}}
	if b.AllowForMinutes > 0 {
		initial.Set("allow_for_minutes", fmt.Sprint(b.AllowForMinutes))
	}
	view, err := v.gates(gatesURL(a.ID, *b), initial, b.WrittenRules(), b.Approvers, trial)
	if err != nil {
		return err
	}
	return v.agentTab(a, "/draft", bindingGatesPage(view, gatesURL(a.ID, *b), name, b.Account))
}

func saveBindingGates(v *visit) error {
	if v.posted.Checked("try") {
		return showBindingGates(v)
	}
	a, b, err := v.binding()
	if err != nil {
		return err
	}
	holdsReads := b.HoldsReads()
	// The form leaves out the rule that holds reads, which must come last or it would hide the others from them.
	if b.Rules, b.Approvers = readGates(v.posted); holdsReads {
		b.Rules = append(b.Rules, agent.HoldReads)
	}
	b.AllowForMinutes = v.posted.Number("allow_for_minutes")
	// A draft may hold a rule that does not compile, but this is the page to hear of it.
	_, err = invoke(v, agent.TryRules, agent.Trial{Rules: b.Rules})
	if err = cmp.Or(err, v.namesNobody(b.Approvers)); err == nil {
		_, err = invoke(v, agent.SaveDraft, agent.DraftChange{ID: a.ID, Spec: a.Draft, Revision: v.posted.Number("revision")})
	}
	if err != nil {
		return v.refused(err, showBindingGates)
	}
	return v.done(draftAt(a.ID, *b), "done.draft_saved")
}
