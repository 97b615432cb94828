package manifest

import (
	"encoding/json"
	"maps"
	"slices"

	"sluice/internal/core/policy"
	"sluice/internal/servers/connection"
)

// A file can move a control, such as a rule or a list of approvers, between a connection and a binding, either way or
// both ways at once, and an apply can stop at any step. So while its bindings change, a connection is as strict as both
// its old settings and its new ones.

// bindingTo returns a spec's binding to the named connection, or nil.
func bindingTo(spec object, name string) object {
	for _, binding := range objects(spec["mcp_servers"]) {
		if binding["connection_id"] == name {
			return binding
		}
	}
	return nil
}

// currentSpec is the spec that the agent has published now, or nil.
func (w *wantedAgent) currentSpec() object {
	if w.stored == nil {
		return nil
	}
	return w.stored.published
}

// rebinds reports whether the file adds, changes or removes the agent's published binding to a connection.
func (w *wantedAgent) rebinds(name string) bool {
	return w.published != nil && !sameJSON(bindingTo(w.currentSpec(), name), bindingTo(w.published, name))
}

// interimSettings returns the settings that a connection has until the agents that rebind it have been published.
func (p *Plan) interimSettings(w *wantedConnection, rebinding []*wantedAgent) object {
	if len(rebinding) == 0 {
		return w.settings
	}
	const advice = "Change the connection and its bindings in separate applies."
	interim := strictest(w.stored.settings, w.settings)
	if len(as[[]any](interim["rules"])) > *connectionShape.field("rules").MaxItems {
		p.file.addError(fieldPath(w.path, "rules"),
			"The old and the new rules must hold together while its bindings change, and they are too many. "+advice)
	}

	// A connection has one set of approvers, so it cannot keep its old approvers and also take over a binding's.
	keepsOldApprovers := w.settings["approvers"] != nil && !sameJSON(interim["approvers"], w.settings["approvers"])
	changesApprovers := func(a *wantedAgent) bool {
		before, after := bindingTo(a.currentSpec(), w.name), bindingTo(a.published, w.name)
		return before["approvers"] != nil && after != nil && !sameJSON(before["approvers"], after["approvers"])
	}
	if keepsOldApprovers && slices.ContainsFunc(rebinding, changesApprovers) {
		p.file.addError(fieldPath(w.path, "approvers"),
			"These and a binding's approvers both change, so some would not be asked in between. "+advice)
	}
	return interim
}

// strictest returns the wanted settings, tightened so that they let through nothing that the old settings would not.
func strictest(old, want object) object {
	strict := maps.Clone(want)
	for _, name := range []string{"is_enabled", "approvers"} {
		// Settings leave out their defaults, which for these two are the loosest values.
		if old[name] != nil {
			strict[name] = old[name]
		}
	}
	if old["on_tool_change"] == string(connection.BlockChanged) || want["on_tool_change"] == nil {
		strict["on_tool_change"] = old["on_tool_change"]
	}
	if oldTools, wasLimited := old["allowed_tools"].([]any); wasLimited {
		wantedTools, staysLimited := want["allowed_tools"].([]any)
		isDropped := func(tool any) bool { return staysLimited && !slices.Contains(wantedTools, tool) }
		strict["allowed_tools"] = slices.DeleteFunc(slices.Clone(oldTools), isDropped)
	}
	strict["read_only_overrides"] = strictestOverrides(
		as[object](old["read_only_overrides"]), as[object](want["read_only_overrides"]))
	strict["rules"] = strictestRules(as[[]any](old["rules"]), as[[]any](want["rules"]))
	return as[object](connectionShape.canonical(strict))
}

// strictestOverrides marks a tool as a write if either side does, and as read-only only if both do.
func strictestOverrides(old, want object) object {
	overrides := object{}
	for _, side := range []object{old, want} {
		for tool, readOnly := range side {
			if readOnly == false || old[tool] == want[tool] {
				overrides[tool] = readOnly
			}
		}
	}
	return overrides
}

// strictestRules returns rules that deny and hold whatever either list does. After the rules that both lists begin
// with, none allows anything.
func strictestRules(old, want []any) []any {
	oldRules, wantedRules := asRules(old), asRules(want)
	if wantedRules.Keep(oldRules) {
		return want
	}
	if oldRules.Keep(wantedRules) {
		return old
	}

	common := 0
	for common < min(len(oldRules), len(wantedRules)) && oldRules[common] == wantedRules[common] {
		common++
	}
	strict := slices.Clone(want[:common])
	for _, verdict := range []policy.Verdict{policy.Deny, policy.Hold} {
		for _, rule := range slices.Concat(old, want) {
			isRepeated := slices.ContainsFunc(strict, func(earlier any) bool { return sameJSON(earlier, rule) })
			if as[object](rule)["then"] == string(verdict) && !isRepeated {
				strict = append(strict, rule)
			}
		}
	}
	return strict
}

func asRules(list any) (rules policy.Rules) {
	_ = json.Unmarshal([]byte(compactJSON(list)), &rules) // The reader or Sluice has checked their shape.
	return rules
}
