package research

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/org/identity"
)

// tools have the names of their operations.
var tools = []struct {
	operation op.Spec
	// An open tool reaches a source.
	open, idempotent, destroys bool
}{
	{operation: op.Spec(GetCapabilities)},
	{operation: op.Spec(GetUsage)},
	{operation: op.Spec(Search), open: true, idempotent: true},
	{operation: op.Spec(GetStatus)},
	{operation: op.Spec(Cancel), idempotent: true, destroys: true},
	{operation: op.Spec(Prepare)},
	{operation: op.Spec(RunSample), open: true, idempotent: true},
	{operation: op.Spec(ListPipelines)},
	{operation: op.Spec(Update), idempotent: true, destroys: true},
	{operation: op.Spec(Activate), idempotent: true},
	{operation: op.Spec(ReadLeads)},
	{operation: op.Spec(ReadSample)},
	{operation: op.Spec(RecordFeedback), idempotent: true, destroys: true},
}

// Tools are the operations that /mcp/research serves.
type Tools struct {
	Definitions []json.RawMessage

	pipeline *op.Pipeline
	byName   map[string]*op.Endpoint
}

// NewTools derives them from a pipeline with which the service is registered.
func NewTools(p *op.Pipeline) (*Tools, error) {
	t := &Tools{pipeline: p, byName: map[string]*op.Endpoint{}}
	for _, tool := range tools {
		e := p.Endpoints[slices.IndexFunc(p.Endpoints, func(e *op.Endpoint) bool { return e.Name == tool.operation.Name })]
		// The schemas are written for this encoder.
		definition, err := json.Marshal(map[string]any{
			"name": e.Name, "description": fmt.Sprintf("%s Needs %s.", e.Summary, e.Needs[0]), "inputSchema": op.Inline(e.Schema, p.Schemas),
			"annotations": map[string]bool{
				"readOnlyHint": e.ReadOnly, "destructiveHint": tool.destroys, "idempotentHint": e.ReadOnly || tool.idempotent, "openWorldHint": tool.open,
			},
			"_meta": map[string]string{"sluice/route": e.Route},
		})
		if err != nil {
			return nil, fmt.Errorf("define the tool %s: %w", e.Name, err)
		}
		t.Definitions, t.byName[e.Name] = append(t.Definitions, definition), e
	}
	return t, nil
}

// Has reports whether there is a tool of this name.
func (t *Tools) Has(name string) bool { return t.byName[name] != nil }

// Call takes a tool's operation through the pipeline. Its result has the route's reply and status, or the refusal.
func (t *Tools) Call(ctx context.Context, actor op.Actor, name string, arguments json.RawMessage) json.RawMessage {
	e := t.byName[name]
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = json.RawMessage("{}")
	}
	out, err := t.pipeline.Run(ctx, e, actor, func() ([]byte, error) { return arguments, nil })
	var content []byte
	if err == nil {
		content, err = success(e, out)
	}
	if err != nil {
		content = failure(e, actor, t.pipeline.Explain(ctx, name, err))
	}
	return fmt.Appendf(nil, `{"content":[{"type":"text","text":%s}],"structuredContent":%s,"isError":%t}`, encode(string(content)), content, err != nil)
}

func success(e *op.Endpoint, out any) ([]byte, error) {
	status := cmp.Or(e.Status, http.StatusOK)
	if work, is := out.(op.Deferred); is && work.Pending() {
		status = http.StatusAccepted
	}
	reply, err := rawjson.Marshal(out)
	if err != nil {
		return nil, err
	}
	// Every reply is an object with members.
	return fmt.Appendf(nil, `{"httpStatus":%d,%s`, status, reply[1:]), nil
}

const accessDenied = "access_denied"

// errorNames are the tools' names for the codes that REST calls otherwise.
var errorNames = map[fault.Code]string{
	fault.InvalidInput: "invalid_arguments", fault.Forbidden: accessDenied, fault.BudgetExceeded: "insufficient_credits", fault.Unavailable: "temporarily_unavailable",
}

func failure(e *op.Endpoint, actor op.Actor, refusal *fault.Error) []byte {
	content := map[string]any{
		"httpStatus": refusal.Code.Status(), "error": cmp.Or(refusal.Reason, errorNames[refusal.Code], string(refusal.Code)), "message": refusal.Message,
	}
	// Another key or sign-in helps only someone whose role has the permission.
	if scope := e.Needs[0]; refusal.Code == fault.Forbidden && !actor.Can(scope) && slices.Contains(identity.RolePermissions(actor.Role), scope) {
		content["error"], content["requiredScope"] = "insufficient_scope", scope
	}
	if len(refusal.Fields) > 0 {
		content["fields"] = refusal.Fields
	}
	if refusal.RetryAfter > 0 {
		content["retryAfterSeconds"] = math.Ceil(refusal.RetryAfter.Seconds())
	}
	maps.Copy(content, refusal.Details)
	return encode(content)
}
