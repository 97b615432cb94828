package research_test

import (
	"encoding/json"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// callTool calls a research tool, and checks that its text, its structured content and its isError agree.
func callTool[T any](m *apptest.MCPClient, tool string, arguments object) T {
	m.T.Helper()
	result := m.Call(tool, apptest.Encode(arguments))
	content := apptest.Decode[object](m.T, result.StructuredContent)
	assert.Equal(m.T, "the text", apptest.Decode[object](m.T, result.Text()), content)
	assert.Equal(m.T, "isError of "+result.Text(), result.IsError, content["httpStatus"].(json.Number) >= "400")
	return apptest.Decode[T](m.T, result.StructuredContent)
}

func assertRefused(m *apptest.MCPClient, tool string, arguments object, status int, code string) apptest.ResearchJob {
	m.T.Helper()
	s := callTool[apptest.ResearchJob](m, tool, arguments)
	assert.Equal(m.T, "the refusal of "+tool+" ("+s.Message+")", []any{s.HTTPStatus, s.Error}, []any{status, code})
	return s
}
