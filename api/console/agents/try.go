package agents

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/ui/schemaform"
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

func tryURL(agentID uuid.UUID) string { return paths.Agent(agentID) + "/try" }

func tryToolURL(agentID uuid.UUID, tool string) string {
	return tryURL(agentID) + "?tool=" + url.QueryEscape(tool)
}

func triedCallURL(c call.Call) string { return tryURL(c.AgentID) + "/" + c.ID.String() }

func (view tryView) asJSON() bool { return view.onlyJSON || view.form.Values.Has("arguments") }

// tryTool shows a tool's form and, since a direct call's result is stored nowhere, answers that form itself.
func tryTool(r *page.Request) error {
	a, err := loadAgent(r)
	if err := cmp.Or(page.Admit(r, call.Submit), err); err != nil {
		return err
	}
	if a.Published == nil {
		return showTab(r, a, "/try", unpublishedAgentPage(r.Actor, a))
	}
	tools, err := op.InvokeWhole(r.Ctx, r.Pipeline, agent.ListTools, r.Actor, agent.PageOf{ID: a.ID})
	if err != nil {
		return err
	}
	view := tryView{agent: a, tools: tools.Items, form: r.Form(tryURL(a.ID), url.Values{})}
	name := r.Echo.QueryParam("tool")
	switch i := slices.IndexFunc(view.tools, func(t agent.Tool) bool { return t.Name == name || (name == "" && !r.IsPost()) }); {
	case i >= 0:
		view.tool = &view.tools[i]
	case name == "" && !r.IsPost():
		return showTab(r, a, "/try", nothingToTry(a))
	default:
		return fault.New(fault.NotFound, "try.missing")
	}
	fields, complete := schemaform.Fields(view.tool.InputSchema)
	view.fields, view.onlyJSON = fields, !complete
	if r.IsPost() {
		if err := submitTrial(r, &view); err != nil {
			view.form.Refusal = r.Pipeline.Explain(r.Ctx, call.Submit.Name, err)
		}
	}
	return showTab(r, a, "/try", tryPage(view))
}

func submitTrial(r *page.Request, view *tryView) error {
	f := view.form
	arguments, problems := schemaform.Arguments(view.fields, f.Values)
	if view.asJSON() {
		arguments, problems = json.RawMessage(cmp.Or(strings.TrimSpace(f.Get("arguments")), "{}")), nil
		if err := rawjson.Check(arguments); err != nil {
			return fault.Invalid("arguments", "gates.unreadable", "Cause", err.Error())
		}
	}
	var refused fault.Fields
	for _, problem := range problems {
		if problem.Wanted != "" {
			refused.Add(problem.Control, "%s", text.Of(r.Ctx, "argument_problem", problem.Wanted))
		} else if !f.Checked("as_json") {
			refused.Add(problem.Control, "%s", text.T(r.Ctx, "try.fill_in"))
		}
	}
	if err := refused.Err(); err != nil {
		return err
	}
	if f.Checked("as_json") {
		f.Values.Set("arguments", indentJSON(arguments))
		return nil
	}
	submitted, err := page.Invoke(r, call.Submit, call.NewCall{AgentID: view.agent.ID, Tool: view.tool.Name, Arguments: arguments})
	if err == nil {
		view.made = &submitted.Call
	}
	return err
}

// showTriedCall is where a call that was held is followed to its result.
func showTriedCall(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	c, err := page.Invoke(r, call.Get, call.CallWait{ID: page.ParseID(r.Echo.Param("call"))})
	if err != nil {
		return err
	} else if c.AgentID != a.ID {
		return fault.Missing("call")
	}
	return showTab(r, a, "/try", triedCall(c))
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
