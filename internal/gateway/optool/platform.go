package optool

import (
	"fmt"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// Platform is the profile of /mcp and of the platform's binding. Its results are REST's replies and errors.
var Platform = Profile{
	Set: op.PlatformTools,
	Instructions: "These tools operate Sluice, an MCP gateway, for the person who connected you and within their permissions. " +
		"They draft and publish agents, write their skills and context files, fill and search knowledge bases, " +
		"look up servers, connections and members, and read calls, approvals and health. " +
		`A refusal is a result of the form {"error": {"status", "code", "message", "fields"}}, and has changed nothing. ` +
		"Credentials and approvals are for people, in the console.",
	UnknownTool:   func(name string) string { return fmt.Sprintf("Sluice has no tool named %+.100q.", name) },
	EncodeOutput:  func(_ *op.Endpoint, output any) ([]byte, error) { return rawjson.Marshal(output) },
	EncodeRefusal: encodeRESTError,
}

// encodeRESTError adds to REST's error what its status line and Retry-After header would have said.
func encodeRESTError(_ *op.Endpoint, _ op.Actor, refusal *fault.Error) []byte {
	type restError struct {
		*fault.Error
		Status     int     `json:"status"`
		RetryAfter float64 `json:"retry_after_seconds,omitzero"`
	}
	body := restError{Error: refusal, Status: refusal.Code.Status(), RetryAfter: refusal.RetryAfter.Seconds()}
	content, _ := rawjson.Marshal(map[string]any{"error": body}) // A refusal can always be encoded.
	return content
}
