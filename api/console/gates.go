package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
)

// gatesView is the rules and the approvers of a binding or a connection, as a part of its form.
type gatesView struct {
	audience
	form  *ui.Form
	rules int
	// trial is set when the form was sent to try the rules, and not to save them.
	trial *agent.TrialResult
}

func ruleField(i int, name string) string { return fmt.Sprintf("rules[%d].%s", i, name) }

// readGates drops the rules that have no condition.
func readGates(f *ui.Form) (rules policy.Rules, approvers policy.Approvers) {
	for i := 0; f.Values.Has(ruleField(i, "when")); i++ {
		if when := strings.TrimSpace(f.Text(ruleField(i, "when"))); when != "" {
			rules = append(rules, policy.Rule{When: when, Then: policy.Verdict(f.Get(ruleField(i, "then"))), Reason: strings.TrimSpace(f.Get(ruleField(i, "reason")))})
		}
	}
	approvers = policy.Approvers{NotRequester: f.Checked("approvers.not_requester"), Quorum: int(f.Number("approvers.quorum"))}
	if f.Has("approvers.who", "named") {
		approvers.MemberIDs, approvers.GroupIDs = op.Map(f.Values["member_ids"], parseID), op.Map(f.Values["group_ids"], parseID)
	}
	return rules, approvers
}

// namesNobody keeps a form from dropping named approvers, as it would once they had all left.
func (v *visit) namesNobody(approvers policy.Approvers) error {
	if v.posted.Has("approvers.who", "named") && approvers.Named() == nil {
		return fault.Invalid("approvers.who", "%s", text.T(v.ctx, "gates.nobody"))
	}
	return nil
}

// gates fills the form from what is stored, or else from what was posted, numbered as a refusal numbers it. The
// trial names the server that the rules are for.
func (v *visit) gates(action string, initial url.Values, rules policy.Rules, approvers policy.Approvers, trial agent.Trial) (view gatesView, err error) {
	if view.form = v.form(action, initial); view.form == v.posted {
		rules, approvers = readGates(v.posted)
	}
	values := view.form.Values
	for i, rule := range append(rules, policy.Rule{Then: policy.Hold}) {
		values.Set(ruleField(i, "when"), rule.When)
		values.Set(ruleField(i, "then"), string(rule.Then))
		values.Set(ruleField(i, "reason"), rule.Reason)
		view.rules++
	}
	values["member_ids"], values["group_ids"], values["approvers.not_requester"] = idValues(approvers.MemberIDs), idValues(approvers.GroupIDs), ui.On(approvers.NotRequester)
	values.Set("approvers.quorum", fmt.Sprint(approvers.Needed()))
	if approvers.Named() != nil {
		values.Set("approvers.who", "named")
	} else if view.form != v.posted {
		values.Set("approvers.who", "roles")
	}
	if view.form.Checked("try") {
		view.trial = v.tryRules(trial, rules)
	}
	view.audience, err = v.audience()
	return view, err
}

func (v *visit) tryRules(trial agent.Trial, rules policy.Rules) *agent.TrialResult {
	f := v.posted
	trial.Rules = rules
	trial.Tool = strings.TrimSpace(f.Get("tool"))
	trial.ReadOnly = f.Checked("read_only")
	trial.Arguments = json.RawMessage(cmp.Or(strings.TrimSpace(f.Get("arguments")), "{}"))
	var result agent.TrialResult
	err := rawjson.Check(trial.Arguments)
	if err != nil {
		err = fault.Invalid("arguments", "%s", text.T(v.ctx, "gates.unreadable", "Cause", err.Error()))
	} else if result, err = invoke(v, agent.TryRules, trial); err == nil {
		return &result
	}
	f.Refusal = v.Pipeline.Explain(v.ctx, agent.TryRules.Name, err)
	return nil
}
