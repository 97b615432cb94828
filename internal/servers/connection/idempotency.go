package connection

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/rawjson"
)

const maxArgumentNameLength = 200

// cleanIdempotencyArguments trims the names of the tools and of their arguments.
func cleanIdempotencyArguments(byTool map[string]string) map[string]string {
	cleaned := trimToolNames(byTool)
	for tool, argument := range cleaned {
		cleaned[tool] = strings.TrimSpace(argument)
	}
	return cleaned
}

// checkIdempotencyArguments adds a problem for each entry that names no tool, or no possible argument.
func checkIdempotencyArguments(byTool map[string]string, problems *fault.Fields) {
	for _, tool := range slices.Sorted(maps.Keys(byTool)) {
		if tool == "" {
			problems.Add("idempotency_arguments", "connection.key_argument_without_tool")
			continue
		}
		argument := byTool[tool]
		length := utf8.RuneCountInString(argument)
		if length == 0 || length > maxArgumentNameLength || strings.ContainsFunc(argument, unicode.IsControl) {
			problems.Add(fmt.Sprintf("idempotency_arguments.%.100s", tool), "connection.key_argument_invalid")
		}
	}
}

// undeclaredKeyWarnings warns of each idempotency argument that its tool's schema lacks. A server may take an argument
// that it does not declare, but a misspelt name would have Sluice repeat writes that the server cannot tell apart.
func undeclaredKeyWarnings(byOwnName map[string]string, tools []mcp.Tool) (warnings []string) {
	for _, tool := range tools {
		argument := byOwnName[tool.Name]
		if argument == "" || declaresArgument(tool, argument) {
			continue
		}
		warnings = append(warnings, fmt.Sprintf(
			"The tool %.100q does not declare %q, its idempotency argument. "+
				"If the server ignores that argument, a repeated call takes effect twice.", tool.Name, argument))
	}
	return warnings
}

func declaresArgument(tool mcp.Tool, argument string) bool {
	var definition struct {
		InputSchema struct {
			Properties map[string]any `json:"properties"`
		} `json:"inputSchema"`
	}
	_ = rawjson.Unmarshal(tool.Definition, &definition) // A schema of another shape declares nothing.
	_, declared := definition.InputSchema.Properties[argument]
	return declared
}
