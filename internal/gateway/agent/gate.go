package agent

import (
	"encoding/json"
	"slices"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/servers/connection"
)

// SetsLanguage is the one tool of the platform that changes something and that only the policy HoldAll holds.
// It is the tool of identity.SetLanguage.
const SetsLanguage = "set_my_language"

// Ruling is what becomes of one call.
type Ruling struct {
	Verdict policy.Verdict
	// Reason is empty for a call that may pass.
	Reason i18n.Message
	// AllowMinutes is how long an approver may let the caller use the tool unasked. It is zero unless the hold is the
	// binding's own, and the binding permits that.
	AllowMinutes int32
}

// compiledRules are the two lists that a route's calls pass.
type compiledRules struct{ ofConnection, ofBinding policy.Compiled }

// Judge takes the strictest of what the connection's rules and the binding's say. With no rule matching, the binding's
// policy decides. No rule lifts the floor.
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
		return Ruling{policy.Hold, ofBinding.Explain("agent"), r.binding.AllowForMinutes}
	case connectionAllows, ofBinding.Then == policy.Allow, r.Hold().IsZero():
		return Ruling{Verdict: policy.Allow}
	}
	return Ruling{policy.Hold, r.Hold(), r.binding.AllowForMinutes}
}

// ignoresConnectionAllow is true where the agent's builder chose to hold more than the usual writes. No rule of the
// connection sets that choice aside.
func (r *Route) ignoresConnectionAllow() bool {
	return r.binding.Approval == HoldAll || (r.Tool.ReadOnly && r.binding.HoldsReads())
}

// HasRules reports whether a call's arguments and caller may matter.
func (r *Route) HasRules() bool { return len(r.Account.Rules)+len(r.binding.WrittenRules()) > 0 }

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

// Hold says why a call that no rule matches must wait for a person. It is empty for one that may pass.
func (r *Route) Hold() i18n.Message {
	switch approval := r.binding.Approval; {
	case !r.mandatoryHold().IsZero():
		return r.mandatoryHold()
	case r.Tool.ReadOnly && r.binding.HoldsReads():
		return i18n.New("agent.held_read")
	case approval == HoldNone, approval == HoldWrites && (r.Tool.ReadOnly || r.setsLanguage()):
		return i18n.Message{}
	case approval == HoldWrites:
		return i18n.New("agent.held_write")
	}
	return i18n.New("agent.held_all")
}

// Panels are who must approve a call that is held.
func (r *Route) Panels() policy.Panels { return r.binding.panels(r.Account.Approvers) }

// panels always include the person that the platform's tools act as, or a binding's author could act as them.
func (b Binding) panels(ofConnection policy.Approvers) policy.Panels {
	if b.Account == connection.Platform && !b.Approvers.IsZero() {
		return policy.Panels{{}, b.Approvers}
	}
	return policy.PanelsOf(ofConnection, b.Approvers)
}

// Price is in credits.
func (r *Route) Price() int64 { return r.Account.Prices[r.Tool.Name] }

// SafeToRepeat reports whether a call whose outcome is unknown may be sent again.
func (r *Route) SafeToRepeat() bool { return slices.Contains(r.Account.SafeToRepeat, r.Tool.Name) }
