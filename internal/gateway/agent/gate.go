package agent

import (
	"encoding/json"
	"slices"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/servers/connection"
)

// SetsLanguage is the tool of identity.SetLanguage. Every other write to the platform always waits for a person. This
// tool waits only under the policy HoldAll.
const SetsLanguage = "set_my_language"

// Ruling says whether one call is allowed, held or denied, and why.
type Ruling struct {
	Verdict policy.Verdict
	// Reason is empty for a call that may pass.
	Reason i18n.Message
	// AllowMinutes is how long an approver may let the caller use the tool without asking again. It is zero unless
	// the binding itself holds the call, and permits such allowances.
	AllowMinutes int32
}

// compiledRules are the two lists of rules that each call on a route is checked against.
type compiledRules struct{ ofConnection, ofBinding policy.Compiled }

// Judge rules on a call. It takes the stricter verdict of the connection's rules and the binding's rules. If no rule
// matches, the binding's policy decides. No rule can lift a mandatory hold.
func (r *Route) Judge(caller op.Actor, arguments json.RawMessage) Ruling {
	var ofConnection, ofBinding policy.Match
	if r.HasRules() {
		tool := policy.Tool{Name: r.Tool.Name, ReadOnly: r.Tool.ReadOnly, Schema: r.schema()}
		call := policy.NewCall(tool, arguments, caller)
		ofConnection = r.rules().ofConnection.Match(call)
		ofBinding = r.rules().ofBinding.Match(call)
	}
	connectionAllows := ofConnection.Then == policy.Allow && !r.ignoresConnectionAllow()
	switch {
	case ofConnection.Then == policy.Deny:
		return Ruling{Verdict: policy.Deny, Reason: ofConnection.Explain("connection")}
	case ofBinding.Then == policy.Deny:
		return Ruling{Verdict: policy.Deny, Reason: ofBinding.Explain("agent")}
	case !r.mandatoryHold().IsZero():
		return Ruling{Verdict: policy.Hold, Reason: r.mandatoryHold()}
	case ofConnection.Then == policy.Hold:
		return Ruling{Verdict: policy.Hold, Reason: ofConnection.Explain("connection")}
	case ofBinding.Failure != nil:
		return Ruling{Verdict: policy.Hold, Reason: ofBinding.Explain("agent")}
	case ofBinding.Then == policy.Hold:
		return Ruling{Verdict: policy.Hold, Reason: ofBinding.Explain("agent"), AllowMinutes: r.binding.AllowForMinutes}
	case connectionAllows, ofBinding.Then == policy.Allow, r.Hold().IsZero():
		return Ruling{Verdict: policy.Allow}
	}
	return Ruling{Verdict: policy.Hold, Reason: r.Hold(), AllowMinutes: r.binding.AllowForMinutes}
}

// ignoresConnectionAllow is true where the agent's builder chose to hold more than the usual writes. No rule of the
// connection sets that choice aside.
func (r *Route) ignoresConnectionAllow() bool {
	return r.binding.Approval == HoldAll || (r.Tool.ReadOnly && r.binding.HoldsReads())
}

// HasRules reports whether any rules apply, in which case a ruling can depend on the arguments and the caller.
func (r *Route) HasRules() bool { return len(r.Account.Rules)+len(r.binding.WrittenRules()) > 0 }

// mandatoryHold says why every call must wait for a person, whatever the rules and the policy say. It is empty for most
// tools.
func (r *Route) mandatoryHold() i18n.Message {
	switch {
	case r.Account.Side == connection.Platform && !r.Tool.ReadOnly && !r.setsLanguage():
		return i18n.New("agent.held_platform")
	case r.Account.Pending(r.Tool.Name) == connection.HoldChanged:
		return i18n.New("agent.held_changed")
	}
	return i18n.Message{}
}

func (r *Route) setsLanguage() bool {
	return r.Account.Side == connection.Platform && r.Tool.Name == SetsLanguage
}

// Hold says why a call that no rule matches must wait for a person. It is empty if such a call may pass.
func (r *Route) Hold() i18n.Message {
	if reason := r.mandatoryHold(); !reason.IsZero() {
		return reason
	}
	if r.Tool.ReadOnly && r.binding.HoldsReads() {
		return i18n.New("agent.held_read")
	}
	switch r.binding.Approval {
	case HoldNone:
		return i18n.Message{}
	case HoldWrites:
		if r.Tool.ReadOnly || r.setsLanguage() {
			return i18n.Message{}
		}
		return i18n.New("agent.held_write")
	default:
		return i18n.New("agent.held_all")
	}
}

// Panels returns the groups of people who must approve a held call.
func (r *Route) Panels() policy.Panels { return r.binding.panels(r.Account.Approvers) }

// panels combines the binding's approvers with the connection's. The platform's tools act as the calling person, so
// that person must always approve too. Otherwise the author of a binding could act as them.
func (b Binding) panels(ofConnection policy.Approvers) policy.Panels {
	if b.Account == connection.Platform && !b.Approvers.IsZero() {
		return policy.Panels{{}, b.Approvers}
	}
	return policy.PanelsOf(ofConnection, b.Approvers)
}

// Price returns what one call costs, in credits.
func (r *Route) Price() int64 { return r.Account.Prices[r.Tool.Name] }

// IdempotencyArgument returns the argument in which the tool takes an idempotency key. It is empty for most tools.
func (r *Route) IdempotencyArgument() string { return r.Account.IdempotencyArguments[r.Tool.Name] }

// SafeToRepeat reports whether the tool is listed as harmless to run twice, with or without a key.
func (r *Route) SafeToRepeat() bool { return slices.Contains(r.Account.SafeToRepeat, r.Tool.Name) }
