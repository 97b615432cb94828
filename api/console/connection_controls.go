package console

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

// spareToolRows is how many more tools can be given terms at each saving.
const spareToolRows = 2

func toolField(i int, name string) string { return fmt.Sprintf("tools[%d].%s", i, name) }

func showControls(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	named := slices.Concat(slices.Collect(maps.Keys(c.ReadOnlyOverrides)), slices.Collect(maps.Keys(c.Prices)), c.SafeToRepeat)
	named = slices.Compact(slices.Sorted(slices.Values(named)))
	values := url.Values{"revision": {c.ControlsRevision}}
	for i, tool := range named {
		values[toolField(i, "name")], values[toolField(i, "repeat")] = []string{tool}, ui.On(slices.Contains(c.SafeToRepeat, tool))
		if readOnly, overruled := c.ReadOnlyOverrides[tool]; overruled {
			values.Set(toolField(i, "read_only"), strconv.FormatBool(readOnly))
		}
		if price := c.Prices[tool]; price > 0 {
			values.Set(toolField(i, "price"), fmt.Sprint(price))
		}
	}
	view, err := v.gates(connectionURL(c)+"/controls", values, c.Rules, c.Approvers, agent.Trial{ConnectionID: c.ID})
	if err != nil {
		return err
	}
	tools := append(op.Map(c.LastTools, func(tool connection.ServerTool) string { return tool.Name }), notOffered(named, c.LastTools)...)
	return v.connectionTab(c, "/controls", controlsPage(view, connectionURL(c)+"/controls", tools, len(named)+spareToolRows, v.actor.Can(op.ConnectionsManage)))
}

func saveControls(v *visit) error {
	f := v.posted
	if f.Checked("try") {
		return showControls(v)
	}
	rules, approvers := readGates(f)
	change := connection.ControlsChange{Rules: &rules, Approvers: &approvers, ReadOnlyOverrides: map[string]bool{}, SafeToRepeat: &[]string{}, Prices: map[string]int64{}, ControlsRevision: f.Get("revision")}
	for i := 0; f.Values.Has(toolField(i, "name")); i++ {
		tool := strings.TrimSpace(f.Get(toolField(i, "name")))
		if tool == "" {
			continue
		}
		if standing := f.Get(toolField(i, "read_only")); standing != "" {
			change.ReadOnlyOverrides[tool] = standing == "true"
		}
		if f.Checked(toolField(i, "repeat")) {
			*change.SafeToRepeat = append(*change.SafeToRepeat, tool)
		}
		if price := f.Whole(toolField(i, "price")); price != nil {
			change.Prices[tool] = *price
		}
	}
	err := v.namesNobody(approvers)
	if err == nil {
		_, err = invoke(v, connection.Update, connection.ConnectionChange{ID: v.id(), ControlsChange: change})
	}
	if err != nil {
		return v.refused(err, showControls)
	}
	return v.done(v.connectionURL()+"/controls", "done.saved")
}

func showChanges(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	pager := v.pager(connectionURL(c) + "/changes")
	changes, err := invoke(v, connection.On(c.Account, connection.ListChanges), connection.ChangesPage{ID: c.ID, Page: pager.page()})
	if err != nil {
		return err
	}
	f := v.form(connectionURL(c)+"/changes", url.Values{"on_tool_change": {string(c.OnToolChange)}})
	return v.connectionTab(c, "/changes", changesPage(c, changes, f, connection.On(c.Account, connection.AcceptChanges).Allows(v.actor), pager.links(changes.Total)))
}

func saveOnToolChange(v *visit) error {
	change := connection.ConnectionChange{ID: v.id(), ControlsChange: connection.ControlsChange{OnToolChange: connection.OnChange(v.posted.Get("on_tool_change"))}}
	if _, err := invoke(v, connection.On(v.side(), connection.Update), change); err != nil {
		return v.refused(err, showChanges)
	}
	return v.done(v.connectionURL()+"/changes", "done.saved")
}

// acceptChanges takes only the tools that the form names, which are those that the page showed.
func acceptChanges(v *visit) error {
	acceptance := connection.Acceptance{ID: v.id(), Tools: append(connection.Allowlist{}, v.posted.Values["tools"]...), Revision: v.posted.Get("revision")}
	if _, err := invoke(v, connection.On(v.side(), connection.AcceptChanges), acceptance); err != nil {
		return v.refused(err, showChanges)
	}
	return v.done(v.connectionURL()+"/changes", "done.changes_accepted")
}
