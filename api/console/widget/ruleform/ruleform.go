package ruleform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/ui"
	"sluice/api/console/widget/sharing"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
)

// View is the rules and the approvers of a binding or a connection, as a part of its form.
type View struct {
	sharing.Audience
	Form  *ui.Form
	rules int
	// trial is set when the form was sent to try the rules, and not to save them.
	trial *agent.TrialResult
}

func ruleField(i int, name string) string { return fmt.Sprintf("rules[%d].%s", i, name) }

// Read drops the rules that have no condition.
func Read(f *ui.Form) (rules policy.Rules, approvers policy.Approvers) {
	for i := 0; f.Values.Has(ruleField(i, "when")); i++ {
		if when := strings.TrimSpace(f.Text(ruleField(i, "when"))); when != "" {
			rules = append(rules, policy.Rule{When: when, Then: policy.Verdict(f.Get(ruleField(i, "then"))), Reason: strings.TrimSpace(f.Get(ruleField(i, "reason")))})
		}
	}
	approvers = policy.Approvers{NotRequester: f.Checked("approvers.not_requester"), Quorum: int(f.Number("approvers.quorum"))}
	if f.Has("approvers.who", "named") {
		approvers.MemberIDs, approvers.GroupIDs = op.Map(f.Values["member_ids"], page.ParseID), op.Map(f.Values["group_ids"], page.ParseID)
	}
	return rules, approvers
}

// CheckApprovers keeps a form from dropping named approvers, as it would once they had all left.
func CheckApprovers(r *page.Request, approvers policy.Approvers) error {
	if r.Posted.Has("approvers.who", "named") && approvers.Named() == nil {
		return fault.Invalid("approvers.who", "gates.nobody")
	}
	return nil
}

// Load fills the form from what is stored, or else from what was posted, numbered as a refusal numbers it. The
// trial names the server that the rules are for.
func Load(r *page.Request, action string, initial url.Values, rules policy.Rules, approvers policy.Approvers, trial agent.Trial) (view View, err error) {
	if view.Form = r.Form(action, initial); view.Form == r.Posted {
		rules, approvers = Read(r.Posted)
	}
	values := view.Form.Values
	for i, rule := range append(rules, policy.Rule{Then: policy.Hold}) {
		values.Set(ruleField(i, "when"), rule.When)
		values.Set(ruleField(i, "then"), string(rule.Then))
		values.Set(ruleField(i, "reason"), rule.Reason)
		view.rules++
	}
	values["member_ids"], values["group_ids"], values["approvers.not_requester"] = ui.IDValues(approvers.MemberIDs), ui.IDValues(approvers.GroupIDs), ui.On(approvers.NotRequester)
	values.Set("approvers.quorum", fmt.Sprint(approvers.Needed()))
	if approvers.Named() != nil {
		values.Set("approvers.who", "named")
	} else if view.Form != r.Posted {
		values.Set("approvers.who", "roles")
	}
	if view.Form.Checked("try") {
		view.trial = tryRules(r, trial, rules)
	}
	view.Audience, err = sharing.LoadAudience(r)
	return view, err
}

func tryRules(r *page.Request, trial agent.Trial, rules policy.Rules) *agent.TrialResult {
	f := r.Posted
	trial.Rules = rules
	trial.Tool = strings.TrimSpace(f.Get("tool"))
	trial.ReadOnly = f.Checked("read_only")
	trial.Arguments = json.RawMessage(cmp.Or(strings.TrimSpace(f.Get("arguments")), "{}"))
	var result agent.TrialResult
	err := rawjson.Check(trial.Arguments)
	if err != nil {
		err = fault.Invalid("arguments", "gates.unreadable", "Cause", err.Error())
	} else if result, err = page.Invoke(r, agent.TryRules, trial); err == nil {
		return &result
	}
	f.Refusal = r.Pipeline.Explain(r.Ctx, agent.TryRules.Name, err)
	return nil
}
