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
	"sluice/api/console/ui"
	"sluice/api/console/ui/schemaform"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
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
	// call is the call that the form has just made.
	call *call.Call
}

func tryURL(agentID uuid.UUID) string { return paths.Agent(agentID) + "/try" }

func tryToolURL(agentID uuid.UUID, tool string) string {
	return tryURL(agentID) + "?tool=" + url.QueryEscape(tool)
}

func triedCallURL(c call.Call) string { return tryURL(c.AgentID) + "/" + c.ID.String() }

func (view tryView) asJSON() bool { return view.onlyJSON || view.form.Values.Has("arguments") }

// tryTool shows a tool's form, and also receives it. It cannot redirect to the result, since a direct call's result is
// stored nowhere.
func tryTool(r *page.Request) error {
	if err := page.Admit(r, call.Submit); err != nil {
		return err
	}
	a, err := loadAgent(r)
	if err != nil {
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
	if name == "" && !r.IsPost() {
		if len(view.tools) == 0 {
			return showTab(r, a, "/try", nothingToTry(a))
		}
		name = view.tools[0].Name
	}
	i := slices.IndexFunc(view.tools, func(tool agent.Tool) bool { return tool.Name == name })
	if i < 0 {
		return fault.New(fault.NotFound, "try.missing")
	}
	view.tool = &view.tools[i]
	fields, complete := schemaform.Fields(view.tool.InputSchema)
	view.fields = fields
	view.onlyJSON = !complete

	if r.IsPost() {
		if err := submitCall(r, &view); err != nil {
			view.form.Refusal = r.Pipeline.Explain(r.Ctx, call.Submit.Name, err)
		}
	}
	return showTab(r, a, "/try", tryPage(view))
}

// submitCall calls the tool, or only rewrites the form as JSON if that button was pressed.
func submitCall(r *page.Request, view *tryView) error {
	arguments, err := view.readArguments()
	if err != nil {
		return err
	}
	if view.form.Checked("as_json") {
		view.form.Values.Set("arguments", indentJSON(arguments))
		return nil
	}
	in := call.NewCall{AgentID: view.agent.ID, Tool: view.tool.Name, Arguments: arguments}
	submitted, err := page.Invoke(r, call.Submit, in)
	if err != nil {
		return err
	}
	view.call = &submitted.Call
	return nil
}

// readArguments takes the arguments from the form's JSON, or from its controls.
func (view tryView) readArguments() (json.RawMessage, error) {
	f := view.form
	if view.asJSON() {
		arguments := json.RawMessage(cmp.Or(strings.TrimSpace(f.Get("arguments")), "{}"))
		if err := rawjson.Check(arguments); err != nil {
			return nil, fault.Invalid("arguments", "gates.unreadable", "Cause", err.Error())
		}
		return arguments, nil
	}
	arguments, problems := schemaform.Arguments(view.fields, f.Values)
	var refused fault.Fields
	for _, problem := range problems {
		if problem.Wanted != "" {
			refused.AddFrom(problem.Control, i18n.Of("argument_problem", problem.Wanted))
		} else if !f.Checked("as_json") {
			refused.Add(problem.Control, "try.fill_in")
		}
	}
	return arguments, refused.Err()
}

// showTriedCall follows a held call to its result.
func showTriedCall(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	c, err := page.Invoke(r, call.Get, call.CallWait{ID: page.ParseID(r.Echo.Param("call"))})
	if err != nil {
		return err
	}
	if c.AgentID != a.ID {
		return fault.Missing("call")
	}
	return showTab(r, a, "/try", triedCall(c))
}

func indentJSON(valid []byte) string {
	// On an error, AppendFormat gives the text as it was.
	indented, _ := jsontext.AppendFormat(nil, valid, jsontext.WithIndent("  "))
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
