package servers

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/api/console/widget/ruleform"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

// spareToolRows is how many more tools can be given terms at each saving.
const spareToolRows = 2

func toolField(i int, name string) string { return fmt.Sprintf("tools[%d].%s", i, name) }

func showControls(r *page.Request) error {
	c, err := loadConnection(r)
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
	view, err := ruleform.Load(r, paths.Connection(c)+"/controls", values, c.Rules, c.Approvers, agent.Trial{ConnectionID: c.ID})
	if err != nil {
		return err
	}
	tools := append(op.Map(c.LastTools, func(tool connection.ServerTool) string { return tool.Name }), widget.NotOffered(named, c.LastTools)...)
	return showConnectionTab(r, c, "/controls", controlsPage(view, paths.Connection(c)+"/controls", tools, len(named)+spareToolRows, r.Actor.Can(op.ConnectionsManage)))
}

func saveControls(r *page.Request) error {
	f := r.Posted
	if f.Checked("try") {
		return showControls(r)
	}
	rules, approvers := ruleform.Read(f)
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
	err := ruleform.CheckApprovers(r, approvers)
	if err == nil {
		_, err = page.Invoke(r, connection.Update, connection.ConnectionChange{ID: r.ID(), ControlsChange: change})
	}
	if err != nil {
		return r.Refused(err, showControls)
	}
	return r.Done(connectionPath(r)+"/controls", "done.saved")
}
