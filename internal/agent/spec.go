package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/connection"
	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/rawjson"
)

// Spec is all that defines an agent. Its JSON is a stored format.
type Spec struct {
	Name              string     `json:"name" maxLength:"100"`
	Instructions      string     `json:"instructions" required:"false" maxLength:"100000" doc:"Sent to each MCP client when it connects."`
	ModelID           *uuid.UUID `json:"model_id" required:"false" nullable:"true" doc:"Null: the agent's model is in the client that connects to it."`
	MCPServers        []Binding  `json:"mcp_servers" required:"false" maxItems:"200"`
	MaxToolNameLength int        `json:"max_tool_name_length,omitzero" minimum:"20" maximum:"64" default:"64" doc:"For clients that take only shorter names."`
}

// Binding gives an agent the tools of one connection.
type Binding struct {
	Account      AccountKind          `json:"account" enum:"organization"`
	ConnectionID uuid.UUID            `json:"connection_id"`
	AllowedTools connection.Allowlist `json:"allowed_tools" required:"false"`
	Approval     Policy               `json:"approval,omitzero" enum:"none,writes,all" default:"writes" doc:"Which calls wait for a person."`
	Prefix       *bool                `json:"prefix,omitzero" default:"true" doc:"False passes the server's tool names unchanged. One binding at most may say so."`
}

// AccountKind says whose account a binding speaks through.
type AccountKind string

// Organization is one of the organization's connections, the same for every caller.
const Organization AccountKind = "organization"

// Policy says which of a binding's calls wait for a person.
type Policy string

// The policies.
const (
	HoldNone Policy = "none"
	// HoldWrites holds every tool that its server does not mark read-only.
	HoldWrites Policy = "writes"
	HoldAll    Policy = "all"
)

func (b Binding) prefixed() bool { return b.Prefix == nil || *b.Prefix }

// encodeSpec checks a draft, and spells out its defaults so that a stored spec never depends on them.
func encodeSpec(spec *Spec) ([]byte, error) {
	if spec.Name = strings.TrimSpace(spec.Name); spec.Name == "" {
		return nil, fault.Invalid("spec.name", "Give the agent a name.")
	}
	spec.MaxToolNameLength = cmp.Or(spec.MaxToolNameLength, maxToolName)
	for i := range spec.MCPServers {
		b := &spec.MCPServers[i]
		b.Approval, b.AllowedTools, b.Prefix = cmp.Or(b.Approval, HoldWrites), b.AllowedTools.Tidy(), new(b.prefixed())
	}
	return rawjson.Marshal(spec)
}

func decodeSpec(column []byte) (spec Spec, err error) {
	if err := rawjson.Unmarshal(column, &spec); err != nil {
		return spec, fmt.Errorf("read a stored spec: %w", err)
	}
	return spec, nil
}

func (spec *Spec) connectionIDs() []uuid.UUID {
	return op.Map(spec.MCPServers, func(b Binding) uuid.UUID { return b.ConnectionID })
}

func (spec *Spec) binding(connectionID uuid.UUID) (Binding, bool) {
	i := slices.IndexFunc(spec.MCPServers, func(b Binding) bool { return b.ConnectionID == connectionID })
	if i < 0 {
		return Binding{}, false
	}
	return spec.MCPServers[i], true
}

// problems lists everything that keeps a spec from being published.
func (spec *Spec) problems(accounts map[uuid.UUID]*connection.Account) error {
	var problems fault.Fields
	if spec.ModelID != nil {
		problems.Add("spec.model_id", "There is no such model.")
	}
	bound, unprefixed := map[uuid.UUID]bool{}, 0
	for i, b := range spec.MCPServers {
		field := fmt.Sprintf("spec.mcp_servers[%d]", i)
		switch account := accounts[b.ConnectionID]; {
		case account == nil:
			problems.Add(field+".connection_id", "There is no such connection. It may have been deleted.")
		case bound[b.ConnectionID]:
			problems.Add(field+".connection_id", "The connection %s is bound twice.", account.Name)
		}
		bound[b.ConnectionID] = true
		if !b.prefixed() {
			if unprefixed++; unprefixed > 1 {
				problems.Add(field+".prefix", "Only one binding may go without a prefix.")
			}
		}
	}
	return problems.Err()
}

// loosens reports whether the spec lets a write pass unheld that the published one does not.
func (spec *Spec) loosens(published *Spec) bool {
	return slices.ContainsFunc(spec.MCPServers, func(b Binding) bool {
		if b.Approval != HoldNone {
			return false
		}
		was, bound := published.binding(b.ConnectionID)
		return !bound || was.Approval != HoldNone || !b.AllowedTools.Within(was.AllowedTools)
	})
}
