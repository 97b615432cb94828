package policy

import (
	"context"
	"encoding/json"
	"fmt"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/rawjson"
)

// Trial is the input of Try.
type Trial struct {
	Rules     Rules           `json:"rules" maxItems:"100"`
	Tool      string          `json:"tool" maxLength:"512" doc:"The server's own name for it."`
	ReadOnly  bool            `json:"read_only,omitzero"`
	Arguments json.RawMessage `json:"arguments,omitzero"`
}

// TrialResult is the output of Try.
type TrialResult struct {
	Rule    int     `json:"rule" doc:"The number of the first that matched or failed, from 1. Zero if none did."`
	Verdict Verdict `json:"verdict,omitzero" enum:"allow,hold,deny"`
	Error   string  `json:"error,omitzero" doc:"Why that rule failed, which holds a call."`
}

// Try tries rules.
var Try = op.Operation[Trial, TrialResult]{
	Name: "try_rules", Route: "POST /rules/try", Needs: []op.Permission{op.AgentsEdit, op.ConnectionsManage}, ReadOnly: true,
	Summary: "See what some rules would say of a call of yours. Nothing is saved or called.",
}

// Register adds the operation.
func Register(p *op.Pipeline) { op.Handle(p, Try, try) }

func try(_ context.Context, r *op.Request, in Trial) (TrialResult, error) {
	var problems fault.Fields
	in.Rules.Check("rules", &problems)
	if len(in.Arguments) == 0 {
		in.Arguments = json.RawMessage("{}")
	} else if !rawjson.IsObject(in.Arguments) {
		problems.Add("arguments", "The arguments must be a JSON object.")
	}
	if err := problems.Err(); err != nil {
		return TrialResult{}, err
	}
	m := in.Rules.Match(NewCall(in.Tool, in.ReadOnly, in.Arguments, r.Actor))
	result := TrialResult{Rule: m.Number, Verdict: m.Then}
	if m.Failure != nil {
		result.Error = fmt.Sprintf("%.300s", m.Failure)
	}
	return result, nil
}
