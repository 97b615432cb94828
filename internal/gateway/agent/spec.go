package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

const defaultMaxSteps = 50

// Spec is all that defines an agent. Its JSON is a stored format.
type Spec struct {
	Name              string     `json:"name" maxLength:"100"`
	Instructions      string     `json:"instructions" required:"false" maxLength:"100000" doc:"Told to the model of each run, and sent to each MCP client when it connects."`
	ModelID           *uuid.UUID `json:"model_id" required:"false" nullable:"true" doc:"The model of its hosted runs. With null, it serves only the clients that connect to it."`
	MaxSteps          int32      `json:"max_steps,omitzero" minimum:"1" maximum:"1000" default:"50" doc:"How many turns of its model a run may take."`
	MCPServers        []Binding  `json:"mcp_servers" required:"false" maxItems:"200"`
	MaxToolNameLength int        `json:"max_tool_name_length,omitzero" minimum:"20" maximum:"64" default:"64" doc:"For clients that take only shorter names."`
	ToolSearch        bool       `json:"tool_search,omitzero" doc:"List only the tools that a binding keeps visible, and let the model search for the rest."`
	Materials
}

// Binding gives an agent the tools of one of the organization's connections, of each caller's own on a service, or of
// Sluice itself.
type Binding struct {
	Account      connection.Side      `json:"account" enum:"organization,personal,platform"`
	ConnectionID uuid.UUID            `json:"connection_id,omitzero" doc:"For the organization's account."`
	CatalogKey   string               `json:"catalog_key,omitzero" maxLength:"200" doc:"For each caller's own account: the service, and the prefix of its tools."`
	AllowedTools connection.Allowlist `json:"allowed_tools" required:"false"`
	Approval     Policy               `json:"approval,omitzero" enum:"none,writes,all" default:"writes" doc:"Which calls wait for a person. For the platform, none means writes."`
	Prefix       *bool                `json:"prefix,omitzero" default:"true" doc:"False passes the server's tool names unchanged. One binding at most may say so."`
	Resources    bool                 `json:"resources,omitzero" doc:"Also serve the server's resources and their templates."`
	Prompts      bool                 `json:"prompts,omitzero" doc:"Also serve the server's prompts."`
	Visible      bool                 `json:"visible,omitzero" doc:"With tool_search, list all of this server's tools all the same."`
	VisibleTools []string             `json:"visible_tools,omitempty" required:"false" maxItems:"5000" doc:"With tool_search, list these all the same."`

	Rules           policy.Rules     `json:"rules,omitempty" required:"false" maxItems:"100" doc:"The first that matches a call decides it, in place of approval."`
	Approvers       policy.Approvers `json:"approvers,omitzero"`
	AllowForMinutes int32            `json:"allow_for_minutes,omitzero" minimum:"0" maximum:"10080" doc:"How long an approver may let a caller use a tool unasked. Never for the platform."`
}

// Policy says which of a binding's calls wait for a person.
type Policy string

// The policies.
const (
	HoldNone Policy = "none"
	// HoldWrites holds every tool that its server does not mark read-only.
	HoldWrites Policy = "writes"
	HoldAll    Policy = "all"
)

// HoldReads is, as the last rule under HoldNone, the one choice between reads and writes that no policy makes. Its
// reason tells it from a rule that someone wrote.
var HoldReads = policy.Rule{When: "read_only", Then: policy.Hold, Reason: "Reads ask first in this agent."}

// HoldsReads reports whether the binding makes that choice, which then counts as its policy and not as a rule.
func (b Binding) HoldsReads() bool {
	return b.Approval == HoldNone && len(b.Rules) > 0 && b.Rules[len(b.Rules)-1] == HoldReads
}

// WrittenRules are those that come before the binding's policy.
func (b Binding) WrittenRules() policy.Rules {
	if b.HoldsReads() {
		return slices.Clip(b.Rules[:len(b.Rules)-1])
	}
	return b.Rules
}

// holdsAsMuchAs reports whether the policy holds every call that another does.
func (p Policy) holdsAsMuchAs(other Policy) bool {
	return p == other || p == HoldAll || other == HoldNone
}

// bindingTarget is what a binding names. One field is set, or for the platform none.
type bindingTarget struct {
	connection uuid.UUID
	service    string
}

func (b Binding) target() bindingTarget { return bindingTarget{b.ConnectionID, b.CatalogKey} }

func (b Binding) prefixed() bool { return b.Prefix == nil || *b.Prefix }

// encodeSpec checks a draft, and spells out its defaults so that a stored spec never depends on them.
func encodeSpec(spec *Spec) ([]byte, error) {
	if spec.Name = strings.TrimSpace(spec.Name); spec.Name == "" {
		return nil, fault.Invalid("spec.name", "agent.name_empty")
	}
	spec.MaxToolNameLength, spec.MaxSteps = cmp.Or(spec.MaxToolNameLength, toolname.MaxLength), cmp.Or(spec.MaxSteps, defaultMaxSteps)
	spec.normalizeMaterials()
	var problems fault.Fields
	for i := range spec.MCPServers {
		b := &spec.MCPServers[i]
		b.Approval, b.AllowedTools, b.Prefix = cmp.Or(b.Approval, HoldWrites), b.AllowedTools.Clean(), new(b.prefixed())
		b.CatalogKey, b.VisibleTools = catalog.CleanKey(b.CatalogKey), connection.Allowlist(b.VisibleTools).Clean()
		if (b.Account == connection.Shared) != (b.ConnectionID != uuid.Nil) {
			problems.Add(bindingField(i, "connection_id"), "agent.binding_needs_connection")
		}
		if (b.Account == connection.Personal) != (b.CatalogKey != "") {
			problems.Add(bindingField(i, "catalog_key"), "agent.binding_needs_service")
		}
		if b.Approvers = b.Approvers.Normalize(); b.Account == connection.Platform {
			if b.AllowForMinutes > 0 {
				problems.Add(bindingField(i, "allow_for_minutes"), "agent.platform_always_held")
			}
			if b.Resources, b.Prompts = false, false; b.Approval == HoldNone {
				b.Approval = HoldWrites
			}
		}
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return rawjson.Marshal(spec)
}

func bindingField(i int, name string) string { return fmt.Sprintf("spec.mcp_servers[%d].%s", i, name) }

// DecodeSpec reads a stored spec.
func DecodeSpec(column []byte) (spec Spec, err error) {
	if err := rawjson.Unmarshal(column, &spec); err != nil {
		return spec, fmt.Errorf("read a stored spec: %w", err)
	}
	return spec, nil
}

func (spec *Spec) connectionIDs() []uuid.UUID {
	return op.Map(spec.MCPServers, func(b Binding) uuid.UUID { return b.ConnectionID })
}

// Services are those that the spec reaches through each caller's own account.
func (spec *Spec) Services() (keys []string) {
	for _, b := range spec.MCPServers {
		if b.Account == connection.Personal {
			keys = append(keys, b.CatalogKey)
		}
	}
	return keys
}

func (spec *Spec) findBinding(to bindingTarget) (Binding, bool) {
	i := slices.IndexFunc(spec.MCPServers, func(b Binding) bool { return b.target() == to })
	if i < 0 {
		return Binding{}, false
	}
	return spec.MCPServers[i], true
}

// grants reports whether the spec already gives all that a binding does, with no fewer calls held.
func (spec *Spec) grants(b Binding) bool {
	was, ok := spec.findBinding(b.target())
	return ok && b.Approval.holdsAsMuchAs(was.Approval) && b.AllowedTools.Within(was.AllowedTools) &&
		(was.Resources || !b.Resources) && (was.Prompts || !b.Prompts) && b.keepsGates(was) && b.AllowForMinutes <= was.AllowForMinutes
}

func (b Binding) keepsGates(was Binding) bool {
	return b.Rules.Keep(was.Rules) && b.Approvers.Equal(was.Approvers)
}

// loosens reports whether the spec lets a write pass unheld that the published one does not, takes away rules or
// approvers that the published one has, or shows others what goes through a person's own account.
func (spec *Spec) loosens(published *Spec) bool {
	return slices.ContainsFunc(published.MCPServers, func(was Binding) bool {
		b, _ := spec.findBinding(was.target())
		return !b.Rules.Keep(was.Rules) || (!was.Approvers.IsZero() && !b.Approvers.Equal(was.Approvers))
	}) || slices.ContainsFunc(spec.MCPServers, func(b Binding) bool {
		opens := b.Approval == HoldNone || b.Rules.Allows() || b.AllowForMinutes > 0 || (b.Account != connection.Shared && b.Approvers.Named() != nil)
		return opens && !published.grants(b)
	})
}
