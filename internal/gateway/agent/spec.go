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

// Binding gives an agent the tools of one of the organization's connections, of each caller's own account on a service,
// or of Sluice itself.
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

// HoldReads is the rule that holds reads and lets writes pass, which no Policy can express. It is stored as the last
// rule of a binding with HoldNone. Its reason sets it apart from a rule that someone wrote.
var HoldReads = policy.Rule{When: "read_only", Then: policy.Hold, Reason: "Reads ask first in this agent."}

// HoldsReads reports whether the binding ends with HoldReads, which then counts as its policy and not as a rule.
func (b Binding) HoldsReads() bool {
	return b.Approval == HoldNone && len(b.Rules) > 0 && b.Rules[len(b.Rules)-1] == HoldReads
}

// WrittenRules returns the rules that someone wrote, which are all of the binding's rules except a final HoldReads.
func (b Binding) WrittenRules() policy.Rules {
	if b.HoldsReads() {
		return slices.Clip(b.Rules[:len(b.Rules)-1])
	}
	return b.Rules
}

// holdsAsMuchAs reports whether the policy holds every call that the other policy holds.
func (p Policy) holdsAsMuchAs(other Policy) bool {
	return p == other || p == HoldAll || other == HoldNone
}

// bindingTarget is what a binding binds: a connection or a service. For the platform, neither field is set.
type bindingTarget struct {
	connection uuid.UUID
	service    string
}

func (b Binding) target() bindingTarget { return bindingTarget{b.ConnectionID, b.CatalogKey} }

func (b Binding) prefixed() bool { return b.Prefix == nil || *b.Prefix }

// encodeSpec checks a draft and encodes it. It fills in the defaults, so that a stored spec never depends on them.
func encodeSpec(spec *Spec) ([]byte, error) {
	spec.Name = strings.TrimSpace(spec.Name)
	if spec.Name == "" {
		return nil, fault.Invalid("spec.name", "agent.name_empty")
	}
	spec.MaxToolNameLength = cmp.Or(spec.MaxToolNameLength, toolname.MaxLength)
	spec.MaxSteps = cmp.Or(spec.MaxSteps, defaultMaxSteps)
	spec.normalizeMaterials()
	var problems fault.Fields
	for i := range spec.MCPServers {
		binding := &spec.MCPServers[i]
		binding.normalize()
		binding.checkFields(i, &problems)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return rawjson.Marshal(spec)
}

// normalize fills in a binding's defaults, and cleans its names.
func (b *Binding) normalize() {
	b.Approval = cmp.Or(b.Approval, HoldWrites)
	b.AllowedTools = b.AllowedTools.Clean()
	b.Prefix = new(b.prefixed())
	b.CatalogKey = catalog.CleanKey(b.CatalogKey)
	b.VisibleTools = connection.Allowlist(b.VisibleTools).Clean()
	b.Approvers = b.Approvers.Normalize()
	if b.Account != connection.Platform {
		return
	}
	// The platform serves only tools, and its writes always wait for a person.
	b.Resources = false
	b.Prompts = false
	if b.Approval == HoldNone {
		b.Approval = HoldWrites
	}
}

// checkFields reports the fields of a spec's binding number i that do not fit its kind of account.
func (b Binding) checkFields(i int, problems *fault.Fields) {
	needsConnection := b.Account == connection.Shared
	if hasConnection := b.ConnectionID != uuid.Nil; hasConnection != needsConnection {
		problems.Add(bindingField(i, "connection_id"), "agent.binding_needs_connection")
	}
	needsService := b.Account == connection.Personal
	if hasService := b.CatalogKey != ""; hasService != needsService {
		problems.Add(bindingField(i, "catalog_key"), "agent.binding_needs_service")
	}
	if b.Account == connection.Platform && b.AllowForMinutes > 0 {
		problems.Add(bindingField(i, "allow_for_minutes"), "agent.platform_always_held")
	}
}

func bindingField(i int, name string) string { return fmt.Sprintf("spec.mcp_servers[%d].%s", i, name) }

// DecodeSpec reads a stored spec.
func DecodeSpec(column []byte) (Spec, error) {
	var spec Spec
	if err := rawjson.Unmarshal(column, &spec); err != nil {
		return Spec{}, fmt.Errorf("read a stored spec: %w", err)
	}
	return spec, nil
}

func (spec *Spec) connectionIDs() []uuid.UUID {
	return op.Map(spec.MCPServers, func(b Binding) uuid.UUID { return b.ConnectionID })
}

// Services returns the catalog keys of the services that the spec reaches through each caller's own account.
func (spec *Spec) Services() (keys []string) {
	for _, b := range spec.MCPServers {
		if b.Account == connection.Personal {
			keys = append(keys, b.CatalogKey)
		}
	}
	return keys
}

func (spec *Spec) findBinding(target bindingTarget) (Binding, bool) {
	i := slices.IndexFunc(spec.MCPServers, func(b Binding) bool { return b.target() == target })
	if i < 0 {
		return Binding{}, false
	}
	return spec.MCPServers[i], true
}

// grants reports whether the spec already gives everything that a binding gives, and holds no call that the binding
// lets pass.
func (spec *Spec) grants(b Binding) bool {
	old, found := spec.findBinding(b.target())
	if !found {
		return false
	}
	servesNoMore := b.AllowedTools.Within(old.AllowedTools) &&
		(old.Resources || !b.Resources) &&
		(old.Prompts || !b.Prompts)
	holdsNoLess := b.Approval.holdsAsMuchAs(old.Approval) &&
		b.Rules.Keep(old.Rules) &&
		b.Approvers.Equal(old.Approvers) &&
		b.AllowForMinutes <= old.AllowForMinutes
	return servesNoMore && holdsNoLess
}

// loosens reports whether the spec is less strict than the published spec. It is if it takes away rules or approvers,
// lets a write pass that was held or not served, or shows other people what goes through a person's own account.
func (spec *Spec) loosens(published *Spec) bool {
	for _, old := range published.MCPServers {
		binding, _ := spec.findBinding(old.target())
		dropsRules := !binding.Rules.Keep(old.Rules)
		changesApprovers := !old.Approvers.IsZero() && !binding.Approvers.Equal(old.Approvers)
		if dropsRules || changesApprovers {
			return true
		}
	}
	for _, binding := range spec.MCPServers {
		letsWritesPass := binding.Approval == HoldNone || binding.Rules.Allows() || binding.AllowForMinutes > 0
		showsPersonalCalls := binding.Account != connection.Shared && binding.Approvers.Named() != nil
		if (letsWritesPass || showsPersonalCalls) && !published.grants(binding) {
			return true
		}
	}
	return false
}
