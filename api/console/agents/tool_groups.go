package agents

import (
	"net/url"
	"slices"

	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

// askFirst says which of a binding's two groups of tools ask first.
type askFirst struct{ reads, changes bool }

func askFirstOf(b agent.Binding) askFirst {
	return askFirst{reads: b.Approval == agent.HoldAll || b.HoldsReads(), changes: b.Approval != agent.HoldNone}
}

// name is the last part of the key of the text that describes it.
func (a askFirst) name() string {
	switch {
	case a.reads && a.changes:
		return "all"
	case a.reads:
		return "reads"
	case a.changes:
		return "changes"
	default:
		return "none"
	}
}

// apply makes a binding ask as described. It leaves a binding that already does so unchanged, whichever way the binding
// says it.
func (a askFirst) apply(b *agent.Binding) {
	if a == askFirstOf(*b) {
		return
	}
	b.Approval = agent.HoldNone
	b.Rules = b.WrittenRules()
	switch {
	case a.reads && a.changes:
		b.Approval = agent.HoldAll
	case a.changes:
		b.Approval = agent.HoldWrites
	case a.reads:
		b.Rules = append(slices.Clip(b.Rules), agent.HoldReads)
	}
}

func fillToolGroups(values url.Values, b agent.Binding) {
	words, asks := map[bool]string{true: "ask", false: "free"}, askFirstOf(b)
	values.Set(bindingField(b, "reads"), words[asks.reads])
	values.Set(bindingField(b, "changes"), words[asks.changes])
	widget.FillAllowlist(values, bindingField(b, "allowed_tools"), b.AllowedTools)
}

// readToolGroups lets a group run freely only when the form says so.
func readToolGroups(f *ui.Form, b *agent.Binding) {
	b.AllowedTools = keepStoredOrder(b.AllowedTools, widget.ReadAllowlist(f, bindingField(*b, "allowed_tools")))
	askFirst{
		reads:   !f.Has(bindingField(*b, "reads"), "free"),
		changes: !f.Has(bindingField(*b, "changes"), "free") || b.Account == connection.Platform,
	}.apply(b)
}

// keepStoredOrder keeps a stored list if the same names were ticked, so that the page's order does not count as a
// change.
func keepStoredOrder(stored, ticked connection.Allowlist) connection.Allowlist {
	if stored.Within(ticked) && ticked.Within(stored) {
		return stored
	}
	return ticked
}

func byReadOnly(tools []connection.ServerTool) (reads, changes []connection.ServerTool) {
	for _, tool := range tools {
		if tool.ReadOnly {
			reads = append(reads, tool)
		} else {
			changes = append(changes, tool)
		}
	}
	return reads, changes
}
