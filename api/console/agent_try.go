package console

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"sluice/api/console/schemaform"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

type tryView struct {
	agent agent.Agent
	tools []agent.Tool
	// tool is the chosen one. It is nil if the agent serves none.
	tool   *agent.Tool
	fields []schemaform.Field
	// onlyJSON is set for a schema that is too large for a form.
	onlyJSON bool
	form     *ui.Form
	// made is the call that the form has just made.
	made *call.Call
}

func tryURL(agentID uuid.UUID) string { return agentURL(agentID) + "/try" }

func tryToolURL(agentID uuid.UUID, tool string) string {
	return tryURL(agentID) + "?tool=" + url.QueryEscape(tool)
}

func triedCallURL(c call.Call) string { return tryURL(c.AgentID) + "/" + c.ID.String() }

func (view tryView) asJSON() bool { return view.onlyJSON || view.form.Values.Has("arguments") }

// tryTool shows a tool's form and, since a direct call's result is stored nowhere, answers that form itself.
func tryTool(v *visit) error {
	a, err := v.agent()
	if err := cmp.Or(admit(v, call.Submit), err); err != nil {
		return err
	}
	if a.Published == nil {
		return v.agentTab(a, "/try", unpublishedAgentPage(v.actor, a))
	}
	tools, err := op.InvokeWhole(v.ctx, v.Pipeline, agent.ListTools, v.actor, agent.PageOf{ID: a.ID})
	if err != nil {
		return err
	}
	view := tryView{agent: a, tools: tools.Items, form: v.form(tryURL(a.ID), url.Values{})}
	name := v.http.QueryParam("tool")
	switch i := slices.IndexFunc(view.tools, func(t agent.Tool) bool { return t.Name == name || (name == "" && !v.isPost()) }); {
	case i >= 0:
		view.tool = &view.tools[i]
	case name == "" && !v.isPost():
		return v.agentTab(a, "/try", nothingToTry(a))
	default:
		return fault.New(fault.NotFound, "%s", text.T(v.ctx, "try.missing"))
	}
	fields, complete := schemaform.Fields(view.tool.InputSchema)
	view.fields, view.onlyJSON = fields, !complete
	if v.isPost() {
		if err := v.submitTrial(&view); err != nil {
			view.form.Refusal = v.Pipeline.Explain(v.ctx, call.Submit.Name, err)
		}
	}
	return v.agentTab(a, "/try", tryPage(view))
}

func (v *visit) submitTrial(view *tryView) error {
	f := view.form
	arguments, problems := schemaform.Arguments(view.fields, f.Values)
	if view.asJSON() {
		arguments, problems = json.RawMessage(cmp.Or(strings.TrimSpace(f.Get("arguments")), "{}")), nil
		if err := rawjson.Check(arguments); err != nil {
			return fault.Invalid("arguments", "%s", text.T(v.ctx, "gates.unreadable", "Cause", err.Error()))
		}
	}
	var refused fault.Fields
	for _, problem := range problems {
		if problem.Wanted != "" {
			refused.Add(problem.Control, "%s", text.Of(v.ctx, "argument_problem", problem.Wanted))
		} else if !f.Checked("as_json") {
			refused.Add(problem.Control, "%s", text.T(v.ctx, "try.fill_in"))
		}
	}
	if err := refused.Err(); err != nil {
		return err
	}
	if f.Checked("as_json") {
		f.Values.Set("arguments", indentJSON(arguments))
		return nil
	}
	submitted, err := invoke(v, call.Submit, call.NewCall{AgentID: view.agent.ID, Tool: view.tool.Name, Arguments: arguments})
	if err == nil {
		view.made = &submitted.Call
	}
	return err
}

// showTriedCall is where a call that was held is followed to its result.
func showTriedCall(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	c, err := invoke(v, call.Get, call.CallWait{ID: parseID(v.http.Param("call"))})
	if err != nil {
		return err
	} else if c.AgentID != a.ID {
		return fault.Missing("call")
	}
	return v.agentTab(a, "/try", triedCall(c))
}

func indentJSON(valid []byte) string {
	indented, _ := jsontext.AppendFormat(nil, valid, jsontext.WithIndent("  ")) // On an error, it gives the text as it was.
	return string(indented)
}

// resultText is what a result says in words.
func resultText(result json.RawMessage) string {
	var said struct {
		Content []struct {
			Text string `json:"text"`
		} `json:"content"`
	}
	_ = rawjson.Unmarshal(result, &said) // One of another shape is shown as JSON.
	var words strings.Builder
	for _, block := range said.Content {
		words.WriteString(block.Text + "\n")
	}
	return strings.TrimSpace(words.String())
}
