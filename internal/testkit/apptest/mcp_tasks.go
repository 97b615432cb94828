package apptest

import (
	"encoding/json"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// TasksCapability declares the tasks extension.
var TasksCapability = Object{"extensions": Object{"io.modelcontextprotocol/tasks": Object{}}}

// ElicitationCapability declares that the client can ask its person for input.
var ElicitationCapability = Object{"elicitation": Object{}}

// NewEraServer are the options of a test server that speaks NewEra.
var NewEraServer = mcpserver.Options{Transport: mcpserver.Streamable}

// InterimResult is the result of tools/call or tasks/get: a task, a request for input, or a tool's result.
type InterimResult struct {
	ToolResult
	ResultType, TaskID, Status, StatusMessage, RequestState string
	InputRequests                                           map[string]json.RawMessage
	Result                                                  ToolResult
	Error                                                   *struct{ Code int }
}

// Begin calls a tool that may answer with a task or a request for input.
func (m *MCPClient) Begin(tool, arguments string, more ...Object) InterimResult {
	m.T.Helper()
	return ResultOf[InterimResult](m.Request("tools/call", Merge(ToolCall(tool, arguments), more...)))
}

// AwaitTask polls a task until it has the status.
func (m *MCPClient) AwaitTask(id, status string) (task InterimResult) {
	m.T.Helper()
	testkit.Eventually(m.T, "the task to be "+status, func() bool {
		task = ResultOf[InterimResult](m.Request("tasks/get", Object{"taskId": id}))
		return task.Status == status
	})
	return task
}

// AcceptAll answers each of a result's requests for input with the name.
func AcceptAll(asked InterimResult, name string) Object {
	responses := Object{}
	for key := range asked.InputRequests {
		responses[key] = Object{"action": "accept", "content": Object{"name": name}}
	}
	return responses
}

// Answering is the parameters that continue a call, with the answers of AcceptAll.
func Answering(asked InterimResult, name string) Object {
	return Object{"requestState": asked.RequestState, "inputResponses": AcceptAll(asked, name)}
}
