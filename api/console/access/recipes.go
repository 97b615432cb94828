package access

import (
	"context"
	"fmt"

	"sluice/api/console/text"
)

// Recipe is how one MCP client is pointed at an endpoint.
type Recipe struct {
	ID, Client      string
	BySignIn, byKey RecipeStep
}

// RecipeStep is an instruction, and perhaps some code to copy for it.
type RecipeStep struct{ advice, code string }

// Recipes say how to connect each known client to url. The name is what the client will call the server. It is a slug,
// and so safe in a shell.
func Recipes(ctx context.Context, name, url string) []Recipe {
	fill := func(template string) string { return fmt.Sprintf(template, name, url) }
	inShell := text.T(ctx, "recipe.key_in_shell")
	return []Recipe{
		{
			"claude-code", "Claude Code",
			RecipeStep{text.T(ctx, "recipe.claude_code"), fill(`claude mcp add --transport http %s %q`)},
			RecipeStep{
				inShell,
				fill(`claude mcp add --transport http %s %q --header "Authorization: Bearer $SLUICE_KEY"`),
			},
		},
		{
			"codex", "Codex",
			RecipeStep{text.T(ctx, "recipe.codex"), fill("codex mcp add %[1]s --url %[2]q\ncodex mcp login %[1]s")},
			RecipeStep{inShell, fill(`codex mcp add %s --url %q --bearer-token-env-var SLUICE_KEY`)},
		},
		{
			"claude-desktop", "Claude Desktop",
			RecipeStep{text.T(ctx, "recipe.claude_desktop"), url},
			RecipeStep{text.T(ctx, "recipe.claude_desktop_key"), fill(claudeDesktopByKey)},
		},
		{
			"chatgpt",
			"ChatGPT",
			RecipeStep{text.T(ctx, "recipe.chatgpt"), url},
			RecipeStep{advice: text.T(ctx, "recipe.chatgpt_key")},
		},
		{
			"cursor",
			"Cursor",
			RecipeStep{text.T(ctx, "recipe.cursor"), fill(cursorBySignIn)},
			RecipeStep{text.T(ctx, "recipe.cursor_key"), fill(cursorByKey)},
		},
		{
			"vs-code",
			"VS Code",
			RecipeStep{text.T(ctx, "recipe.vs_code"), fill(vsCodeBySignIn)},
			RecipeStep{text.T(ctx, "recipe.vs_code_key"), fill(vsCodeByKey)},
		},
	}
}

const claudeDesktopByKey = `{
  "mcpServers": {
    %q: {
      "command": "npx",
      "args": ["-y", "mcp-remote", %q, "--header", "Authorization:${AUTHORIZATION}"],
      "env": { "AUTHORIZATION": "Bearer <key>" }
    }
  }
}`

const cursorBySignIn = `{
  "mcpServers": {
    %q: { "url": %q }
  }
}`

const cursorByKey = `{
  "mcpServers": {
    %q: {
      "url": %q,
      "headers": { "Authorization": "Bearer ${env:SLUICE_KEY}" }
    }
  }
}`

const vsCodeBySignIn = `{
  "servers": {
    %q: { "type": "http", "url": %q }
  }
}`

const vsCodeByKey = `{
  "inputs": [{ "id": "%[1]s-key", "type": "promptString", "description": "Sluice API key", "password": true }],
  "servers": {
    %[1]q: {
      "type": "http",
      "url": %[2]q,
      "headers": { "Authorization": "Bearer ${input:%[1]s-key}" }
    }
  }
}`
