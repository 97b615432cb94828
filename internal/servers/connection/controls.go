package connection

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

const maxPrice = 1_000_000_000

// OnChange is what becomes of a tool that is new or has changed, until that is accepted. Under each of them, it gains no
// read-only standing.
type OnChange string

// The choices, the mildest first.
const (
	NotifyOfChange OnChange = "notify"
	HoldChanged    OnChange = "hold"
	BlockChanged   OnChange = "block"
)

var strictness = map[OnChange]int{HoldChanged: 1, BlockChanged: 2}

// Controls are what a connection says about calls through any agent. Its JSON is a stored format.
type Controls struct {
	OnToolChange      OnChange         `json:"on_tool_change" enum:"notify,hold,block"`
	Rules             policy.Rules     `json:"rules"`
	Approvers         policy.Approvers `json:"approvers"`
	ReadOnlyOverrides map[string]bool  `json:"read_only_overrides"`
	SafeToRepeat      []string         `json:"safe_to_repeat"`
	Prices            map[string]int64 `json:"prices"`
}

// ControlsChange replaces each of the Controls that it gives. On an organization's connection that needs
// connections:manage, and a personal one has only the first.
type ControlsChange struct {
	OnToolChange      OnChange          `json:"on_tool_change,omitzero" enum:"notify,hold,block" doc:"Until a new or changed tool is accepted, hold holds its calls and block hides it."`
	Rules             *policy.Rules     `json:"rules,omitzero" maxItems:"100" doc:"No binding loosens them."`
	Approvers         *policy.Approvers `json:"approvers,omitzero"`
	ReadOnlyOverrides map[string]bool   `json:"read_only_overrides,omitzero" maxProperties:"5000" doc:"By tool, in place of the server's hint."`
	SafeToRepeat      *[]string         `json:"safe_to_repeat,omitzero" maxItems:"5000" doc:"Tools whose calls are sent again when their outcome is unknown."`
	Prices            map[string]int64  `json:"prices,omitzero" maxProperties:"5000" doc:"Credits for one call, by tool."`
	ControlsRevision  string            `json:"controls_revision,omitzero" doc:"That of the controls which you edited. If given, later ones are a conflict."`
}

func controlsOf(row *db.Connection) (c Controls, err error) {
	if row.Controls != nil {
		err = rawjson.Unmarshal(row.Controls, &c)
	}
	c.OnToolChange = cmp.Or(c.OnToolChange, NotifyOfChange)
	return c, err
}

func (c Controls) revision() string {
	encoded, _ := rawjson.Marshal(c) // They were read from JSON.
	return fmt.Sprintf("%.16x", sha256.Sum256(encoded))
}

func (c Controls) equal(other Controls) bool { return c.revision() == other.revision() }

// keep reports whether the controls differ from earlier ones only in ways that are sure to be stricter.
func (c Controls) keep(earlier Controls) bool {
	stricter := strictness[c.OnToolChange] >= strictness[earlier.OnToolChange] && c.Rules.Keep(earlier.Rules)
	c.OnToolChange, c.Rules = earlier.OnToolChange, earlier.Rules
	return stricter && c.equal(earlier)
}

func byTool[T any](given map[string]T) map[string]T {
	trimmed := map[string]T{}
	for tool, value := range given {
		trimmed[strings.TrimSpace(tool)] = value
	}
	return trimmed
}

func (in ControlsChange) appliedTo(c Controls) Controls {
	c.OnToolChange = cmp.Or(in.OnToolChange, c.OnToolChange)
	set(&c.Rules, in.Rules)
	set(&c.Approvers, in.Approvers)
	set(&c.SafeToRepeat, in.SafeToRepeat)
	c.Approvers, c.SafeToRepeat = c.Approvers.Normalize(), Allowlist(c.SafeToRepeat).Clean()
	if in.ReadOnlyOverrides != nil {
		c.ReadOnlyOverrides = byTool(in.ReadOnlyOverrides)
	}
	if in.Prices != nil {
		c.Prices = byTool(in.Prices)
		maps.DeleteFunc(c.Prices, func(_ string, price int64) bool { return price == 0 })
	}
	return c
}

// control applies a change to a connection that is locked or new. One that changes nothing needs no authority.
func (in ControlsChange) control(ctx context.Context, q *db.Queries, actor op.Actor, row *db.Connection) error {
	was, err := controlsOf(row)
	if err != nil {
		return err
	}
	c := in.appliedTo(was)
	switch {
	case c.equal(was):
		return nil
	case in.ControlsRevision != "" && in.ControlsRevision != was.revision():
		return fault.New(fault.Conflict, "connection.controls_changed")
	case SideOf(row) == Personal && !c.equal(Controls{OnToolChange: c.OnToolChange}):
		return fault.NewFrom(fault.InvalidInput, i18n.Verbatim("Of the controls, an account of your own has only on_tool_change. The rest belong to the agents that bind its service."))
	case !administers(actor, row):
		return op.Lacks(op.ConnectionsManage)
	case actor.MayBeAnAgent() && !c.keep(was):
		return fault.NewFrom(fault.Forbidden, i18n.Verbatim("A key that holds agents:run can only make on_tool_change stricter, or add rules at the end that hold or deny. Anything else takes a person, or a key that cannot run agents."))
	}
	var problems fault.Fields
	c.Rules.Check("rules", &problems)
	for tool, price := range c.Prices {
		if price < 0 || price > maxPrice {
			problems.Add(fmt.Sprintf("prices.%.100s", tool), "connection.price_out_of_range")
		}
	}
	if !c.Approvers.Equal(was.Approvers) {
		if err := identity.CheckApprovers(ctx, q, row.OrganizationID, c.Approvers, policy.Panels{c.Approvers}, false, "approvers", &problems); err != nil {
			return err
		}
	}
	row.Controls, err = rawjson.Marshal(c)
	return cmp.Or(problems.Err(), err)
}

// administers reports whether someone who may change a connection also answers for what is trusted of it.
func administers(actor op.Actor, row *db.Connection) bool {
	return SideOf(row) == Personal || actor.Can(op.ConnectionsManage)
}
