package console

import (
	"context"
	"fmt"

	"sluice/api/console/text"
)

// recipe is how one MCP client is pointed at an endpoint.
type recipe struct {
	id, client      string
	bySignIn, byKey step
}

// step is something to do, and perhaps something to copy for it.
type step struct{ advice, code string }

// recipes takes the name to give the server, which is a slug and so safe in a shell.
func recipes(ctx context.Context, name, url string) []recipe {
	fill := func(template string) string { return fmt.Sprintf(template, name, url) }
	inShell := text.T(ctx, "recipe.key_in_shell")
	return []recipe{
		{
			"claude-code", "Claude Code",
			step{text.T(ctx, "recipe.claude_code"), fill(`claude mcp add --transport http %s %q`)},
			step{inShell, fill(`claude mcp add --transport http %s %q --header "Authorization: Bearer $SLUICE_KEY"`)},
		},
		{
			"codex", "Codex",
			step{text.T(ctx, "recipe.codex"), fill("codex mcp add %[1]s --url %[2]q\ncodex mcp login %[1]s")},
			step{inShell, fill(`codex mcp add %s --url %q --bearer-token-env-var SLUICE_KEY`)},
		},
		{
			"claude-desktop", "Claude Desktop",
			step{text.T(ctx, "recipe.claude_desktop"), url},
			step{text.T(ctx, "recipe.claude_desktop_key"), fill(claudeDesktopByKey)},
		},
		{"chatgpt", "ChatGPT", step{text.T(ctx, "recipe.chatgpt"), url}, step{advice: text.T(ctx, "recipe.chatgpt_key")}},
		{"cursor", "Cursor", step{text.T(ctx, "recipe.cursor"), fill(cursorBySignIn)}, step{text.T(ctx, "recipe.cursor_key"), fill(cursorByKey)}},
		{"vs-code", "VS Code", step{text.T(ctx, "recipe.vs_code"), fill(vsCodeBySignIn)}, step{text.T(ctx, "recipe.vs_code_key"), fill(vsCodeByKey)}},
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
