package widget

import (
	"net/url"

	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

// An allowlist is two controls: a choice between all tools and some, and under the list's own name the tools.

// AllowlistModeField names the control that chooses between all tools and some. An allowlist is edited with that
// control and with checkboxes under the list's own name.
func AllowlistModeField(name string) string { return name + "_mode" }

// FillAllowlist sets the initial values of an allowlist's controls. A nil list allows every tool.
func FillAllowlist(values url.Values, name string, list connection.Allowlist) {
	values[name] = list
	values.Set(AllowlistModeField(name), "some")
	if list == nil {
		values.Set(AllowlistModeField(name), "all")
	}
}

// ReadAllowlist allows every tool only when the form says so.
func ReadAllowlist(f *ui.Form, name string) connection.Allowlist {
	if f.Get(AllowlistModeField(name)) == "all" {
		return nil
	}
	return append(connection.Allowlist{}, f.Values[name]...)
}

// NotOffered lists the chosen tools that are not on offer now. They stay in the picker, or saving would drop them.
func NotOffered(chosen []string, offered []connection.ServerTool) (missing []string) {
	known := map[string]bool{}
	for _, tool := range offered {
		known[tool.Name] = true
	}
	for _, name := range chosen {
		if !known[name] {
			missing = append(missing, name)
		}
	}
	return missing
}

// ToolChoices names the offered tools, and then the chosen tools that are no longer offered.
func ToolChoices(chosen []string, offered []connection.ServerTool) []string {
	names := op.Map(offered, func(tool connection.ServerTool) string { return tool.Name })
	return append(names, NotOffered(chosen, offered)...)
}
