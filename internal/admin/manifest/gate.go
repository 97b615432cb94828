package manifest

import (
	"encoding/json"
	"maps"
	"slices"

	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/servers/connection"
)

// A file can move a gate between a connection and a binding, either way or both ways at once, and an apply can stop at
// any step. So while its bindings change, a connection is as strict as both its old settings and its new ones.

// bindingTo is that of a spec to a connection, or nil.
func bindingTo(spec object, name string) object {
	for _, b := range op.Map(as[[]any](spec["mcp_servers"]), as[object]) {
		if b["connection_id"] == name {
			return b
		}
	}
	return nil
}

// served is the spec that the agent has published now, or nil.
func (w *wantedAgent) served() object {
	if w.have == nil {
		return nil
	}
	return w.have.published
}

// rebinds reports whether the file adds, changes or removes the agent's published binding to a connection.
func (w *wantedAgent) rebinds(name string) bool {
	return w.published != nil && !same(bindingTo(w.served(), name), bindingTo(w.published, name))
}

// meanwhile is what a connection's settings are until the agents that rebind it have been published.
func (p *Plan) meanwhile(w *wantedConnection, rebinding []*wantedAgent) object {
	if len(rebinding) == 0 {
		return w.settings
	}
	const inTwo = "Change the connection and its bindings in separate applies."
	old := w.have.settings
	both := strictest(old, w.settings)
	if len(as[[]any](both["rules"])) > *connectionShape.field("rules").MaxItems {
		p.file.wrong(within(w.path, "rules"), "The old and the new rules must hold together while its bindings change, and they are too many. "+inTwo)
	}
	// A connection has one set of approvers, so it cannot keep the old ones and also take over a binding's.
	if w.settings["approvers"] != nil && !same(both["approvers"], w.settings["approvers"]) && slices.ContainsFunc(rebinding, func(a *wantedAgent) bool {
		was, is := bindingTo(a.served(), w.name), bindingTo(a.published, w.name)
		return was["approvers"] != nil && is != nil && !same(was["approvers"], is["approvers"])
	}) {
		p.file.wrong(within(w.path, "approvers"), "These and a binding's approvers both change, so some would not be asked in between. "+inTwo)
	}
	return both
}

// strictest is the wanted settings, but for what they would let through and the old ones would not.
func strictest(old, want object) object {
	both := maps.Clone(want)
	for _, name := range []string{"is_enabled", "approvers"} {
		// Settings leave out their defaults, which for these are the loosest.
		if old[name] != nil {
			both[name] = old[name]
		}
	}
	if was := old["on_tool_change"]; was == string(connection.BlockChanged) || want["on_tool_change"] == nil {
		both["on_tool_change"] = was
	}
	if was, limited := old["allowed_tools"].([]any); limited {
		is, stays := want["allowed_tools"].([]any)
		both["allowed_tools"] = slices.DeleteFunc(slices.Clone(was), func(tool any) bool { return stays && !slices.Contains(is, tool) })
	}
	was, is, overrides := as[object](old["read_only_overrides"]), as[object](want["read_only_overrides"]), object{}
	for _, side := range []object{was, is} {
		for tool, readOnly := range side {
			if readOnly == false || was[tool] == is[tool] {
				overrides[tool] = readOnly
			}
		}
	}
	both["read_only_overrides"], both["rules"] = overrides, strictestRules(as[[]any](old["rules"]), as[[]any](want["rules"]))
	return as[object](connectionShape.tidy(both))
}

// strictestRules deny and hold whatever either list does. After the start that the two share, they allow nothing.
func strictestRules(old, want []any) []any {
	was, is := asRules(old), asRules(want)
	if is.Keep(was) {
		return want
	} else if was.Keep(is) {
		return old
	}
	shared := 0
	for shared < min(len(was), len(is)) && was[shared] == is[shared] {
		shared++
	}
	both := slices.Clone(want[:shared])
	for _, verdict := range []policy.Verdict{policy.Deny, policy.Hold} {
		for _, rule := range slices.Concat(old, want) {
			if as[object](rule)["then"] == string(verdict) && !slices.ContainsFunc(both, func(earlier any) bool { return same(earlier, rule) }) {
				both = append(both, rule)
			}
		}
	}
	return both
}

func asRules(list any) (rules policy.Rules) {
	_ = json.Unmarshal([]byte(compact(list)), &rules) // The reader or Sluice has checked their shape.
	return rules
}
