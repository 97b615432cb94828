package agents

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
	"sluice/internal/servers/connection"
)

// specDiff is what publishing a draft would change.
type specDiff struct {
	parts []changedPart
	// exact is the same as a diff of the JSON, which leaves nothing out.
	exact []string
}

// changedPart is the agent's own settings, or one binding.
type changedPart struct {
	title, prefix string
	// kind is added, removed or changed.
	kind     string
	settings []changedSetting
}

// changedSetting has two values, of which one may be empty, or else the lines of a diff.
type changedSetting struct {
	label, before, after string
	lines                []string
	// loosens is set where calls that asked first will not.
	loosens bool
}

// specSetting is one setting of a spec, in words.
type specSetting struct {
	label, value string
	// isDefault marks a default value, which is not mentioned for a new agent or binding.
	isDefault bool
	// long marks a value whose change is shown as a diff.
	long bool
	// asks marks a value that makes calls wait for approval.
	asks bool
}

// comparison finds the differences between two specs, and puts them in words.
type comparison struct {
	bindables
	ctx context.Context
	// names are those of models, members and groups.
	names map[uuid.UUID]string
	known visibleMaterials
}

// specs compares a draft with the published spec, which is nil before the first version.
func (c comparison) specs(published *agent.Spec, draft agent.Spec) (diff specDiff) {
	agentPart := changedPart{title: text.T(c.ctx, "field.agent"), kind: "added"}
	var publishedSettings []specSetting
	var publishedBindings []agent.Binding
	if published != nil {
		agentPart.kind = "changed"
		publishedSettings = c.ofAgent(*published)
		publishedBindings = published.MCPServers
		diff.exact = diffLines(specJSON(*published), specJSON(draft))
	}
	agentPart.settings = changedSettings(publishedSettings, c.ofAgent(draft))
	diff.parts = append(diff.parts, agentPart)

	for _, b := range draft.MCPServers {
		part := c.part(b, "added")
		var before []specSetting
		if i := indexOfBinding(publishedBindings, bindingID(b)); i >= 0 {
			part.kind = "changed"
			before = c.ofBinding(publishedBindings[i])
		}
		part.settings = changedSettings(before, c.ofBinding(b))
		diff.parts = append(diff.parts, part)
	}
	diff.parts = slices.DeleteFunc(diff.parts, func(part changedPart) bool { return len(part.settings) == 0 })

	for _, b := range publishedBindings {
		if indexOfBinding(draft.MCPServers, bindingID(b)) < 0 {
			diff.parts = append(diff.parts, c.part(b, "removed"))
		}
	}
	return diff
}

func (c comparison) part(b agent.Binding, kind string) changedPart {
	bound := c.choiceFor(b)
	part := changedPart{title: bound.title(c.ctx), kind: kind}
	if b.Account == connection.Shared && bound.server != nil && bound.server.Label != "" {
		part.prefix = bound.server.Name
	}
	return part
}

func (c comparison) ofAgent(spec agent.Spec) []specSetting {
	model := text.T(c.ctx, "draft.no_model")
	if spec.ModelID != nil {
		model = c.name(*spec.ModelID)
	}
	materials := op.Map(knowledge.Bindable, func(k *knowledge.Kind) specSetting {
		return specSetting{
			label: text.Of(c.ctx, "material_title", k.Name),
			value: strings.Join(c.known.names(c.ctx, k, &spec), "\n"),
			long:  true,
		}
	})
	return append([]specSetting{
		{label: text.T(c.ctx, "field.name"), value: spec.Name},
		{label: text.T(c.ctx, "field.instructions"), value: spec.Instructions, long: true},
		{label: text.T(c.ctx, "models.model"), value: model, isDefault: spec.ModelID == nil},
		{label: text.T(c.ctx, "draft.max_steps"), value: fmt.Sprint(spec.MaxSteps), isDefault: true},
		{label: text.T(c.ctx, "draft.name_length"), value: fmt.Sprint(spec.MaxToolNameLength), isDefault: true},
		c.onOff(text.T(c.ctx, "draft.tool_search"), spec.ToolSearch, false),
	}, materials...)
}

func (c comparison) ofBinding(b agent.Binding) []specSetting {
	asks, tools := askFirstOf(b), text.T(c.ctx, "tools.all")
	if b.AllowedTools != nil {
		tools = text.T(c.ctx, "tools.count", "Count", len(b.AllowedTools))
	}
	group := func(name string, asks bool) specSetting {
		words := map[bool]string{true: text.T(c.ctx, "draft.ask_first"), false: text.T(c.ctx, "draft.run_freely")}
		return specSetting{label: text.Of(c.ctx, "tool_group", name), value: words[asks], asks: asks}
	}
	list := func(label string, lines []string) specSetting {
		return specSetting{label: label, value: strings.Join(lines, "\n"), long: true}
	}
	return []specSetting{
		group("reads", asks.reads),
		group("changes", asks.changes),
		{label: text.T(c.ctx, "tools.allowed"), value: tools},
		list(text.T(c.ctx, "publish.chosen_tools"), slices.Sorted(slices.Values(b.AllowedTools))),
		list(text.T(c.ctx, "gates.rules"), op.Map(b.WrittenRules(), c.rule)),
		list(text.T(c.ctx, "gates.named"), op.Map(b.Approvers.Named(), c.name)),
		c.onOff(text.T(c.ctx, "gates.not_requester"), b.Approvers.NotRequester, false),
		{
			label:     text.T(c.ctx, "gates.quorum"),
			value:     fmt.Sprint(b.Approvers.Needed()),
			isDefault: b.Approvers.Needed() == 1,
		},
		{
			label:     text.T(c.ctx, "gates.allow_for"),
			value:     fmt.Sprint(b.AllowForMinutes),
			isDefault: b.AllowForMinutes == 0,
		},
		c.onOff(text.T(c.ctx, "draft.prefix"), b.Prefix == nil || *b.Prefix, true),
		c.onOff(text.T(c.ctx, "draft.resources"), b.Resources, false),
		c.onOff(text.T(c.ctx, "draft.prompts"), b.Prompts, false),
		c.onOff(text.T(c.ctx, "draft.visible"), b.Visible, false),
		list(text.T(c.ctx, "draft.visible_tools"), slices.Sorted(slices.Values(b.VisibleTools))),
	}
}

func (c comparison) onOff(label string, on, byDefault bool) specSetting {
	return specSetting{label: label, value: text.Of(c.ctx, "publish_switch", fmt.Sprint(on)), isDefault: on == byDefault}
}

func (c comparison) name(id uuid.UUID) string { return cmp.Or(c.names[id], id.String()) }

func (c comparison) rule(rule policy.Rule) string {
	return strings.TrimSuffix(text.Of(c.ctx, "verdict", rule.Then)+": "+rule.When+" · "+rule.Reason, " · ")
}

// changedSettings compares two lists of the same settings. For a new agent or binding, before is nil.
func changedSettings(before, after []specSetting) (changes []changedSetting) {
	for i, now := range after {
		var was specSetting
		if before != nil {
			was = before[i]
		}
		newDefault := before == nil && now.isDefault
		if was.value == now.value || newDefault {
			continue
		}
		if now.long {
			changes = append(changes, changedSetting{label: now.label, lines: diffLines(was.value, now.value)})
			continue
		}
		changes = append(changes, changedSetting{
			label:   now.label,
			before:  was.value,
			after:   now.value,
			loosens: was.asks && !now.asks,
		})
	}
	return changes
}

// diffLines are those of a unified diff, with an ellipsis between its hunks in place of their headings.
func diffLines(before, after string) (lines []string) {
	ended := func(text string) string {
		if text == "" {
			return ""
		}
		return text + "\n"
	}
	_, hunks, _ := strings.Cut(udiff.Unified("", "", ended(before), ended(after)), " @@\n")
	for line := range strings.Lines(hunks) {
		if line[0] == '@' {
			line = " …"
		}
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func specJSON(spec agent.Spec) string {
	encoded, _ := rawjson.Marshal(spec) // It was read from JSON.
	return indentJSON(encoded)
}

var changeTones = map[string]ui.Tone{"added": ui.Good, "changed": ui.Info, "removed": ui.Bad}
