# The texts of this area in English. Those that several areas use are in api/console/text.

done.client_disconnected: Client disconnected.
done.key_revoked: Key revoked.

client.command: Claude Code
client.others: Configuration for other clients
client.url: MCP URL
client.without_key: Sign in from the client instead, without a key

consent.agent: The agent {{.Name}}
consent.allow: Allow
consent.connect: Connect
consent.deny: Deny
consent.lead: It would act as {{.Email}}, for 30 days or until you disconnect it.
consent.local: The access goes to a program on this computer, and Sluice cannot tell which. Allow it only if you have just started this sign-in yourself.
consent.missing: This agent uses your own {{.Service}} account, which is not connected.
consent.organization: Organization
consent.publisher: Published by
consent.remote: The access goes to {{.Host}}. Allow it only if you trust that site, and have just started this sign-in there.
consent.returns_to: Redirects to
consent.scopes: What it may do
consent.scopes_hint: It never gets more than your role has, and cannot approve calls or create keys.
consent.title: Connect {{.Name}} to Sluice?
consent.unverified: Unknown. It chose its own name.
consent.uses: Access to

mcp_clients.access: Access
mcp_clients.by_key: By key
mcp_clients.by_sign_in: By sign-in
mcp_clients.client: Client
mcp_clients.connect_hint: Choose what it should use, then follow the steps for your client.
mcp_clients.disconnect: Disconnect
mcp_clients.disconnect_answer: Disconnect the client
mcp_clients.disconnect_effect: It loses access at once, and none of its waiting calls will run. It can ask to sign in again.
mcp_clients.disconnect_question: Disconnect {{.Name}}?
mcp_clients.empty: No client has signed in
mcp_clients.empty_hint: Add Sluice to a client as shown below. It opens your browser, and appears here once you allow it.
mcp_clients.endpoint: Endpoint
mcp_clients.key_hint: A key is for a client that cannot open a browser.
mcp_clients.lead: Applications that have signed in, and act for a member at one endpoint.
mcp_clients.platform: Sluice's own tools
mcp_clients.show: Show
mcp_clients.title: MCP clients

recipe.chatgpt: Turn on developer mode in ChatGPT's settings, then create a connector with this URL and OAuth. Sluice must be reachable from the internet over HTTPS.
recipe.chatgpt_key: ChatGPT cannot send a key.
recipe.claude_code: Run this, then enter /mcp in Claude Code and authenticate.
recipe.claude_desktop: Under Settings, Connectors, add a custom connector with this URL. Sluice must be reachable from the internet over HTTPS.
recipe.claude_desktop_key: Put this in claude_desktop_config.json, with your key. It runs mcp-remote from npm, which is not part of Sluice.
recipe.codex: Run these. The second opens your browser.
recipe.cursor: Put this in ~/.cursor/mcp.json, then connect the server in Cursor's settings.
recipe.cursor_key: Put this in ~/.cursor/mcp.json, and start Cursor with your key in SLUICE_KEY.
recipe.key_in_shell: With your key in SLUICE_KEY, run this.
recipe.vs_code: Put this in .vscode/mcp.json, and start the server.
recipe.vs_code_key: Put this in .vscode/mcp.json. VS Code asks for the key once.

keys.empty: No API keys yet
keys.empty_hint: A key lets an MCP client or a script act for you, within the scopes that you give it.
keys.expired: Expired
keys.key: Key
keys.last_used: Last used
keys.lead: A key acts for its member, within its scopes.
keys.limited:
  one: Limited to {{.Count}} agent
  other: Limited to {{.Count}} agents
keys.never: never
keys.revoke: Revoke the key
keys.revoke_effect: Whatever uses this key stops working at once, and none of its waiting calls will run. This cannot be undone.
keys.revoke_question: Revoke {{.Name}}?
keys.title: API keys

new_key.all_agents: All agents
new_key.all_agents_hint: Including those that are created later.
new_key.created: Your new key
new_key.days:
  one: In {{.Count}} day
  other: In {{.Count}} days
new_key.name_hint: Approvers see it as who asks.
new_key.never: Never
new_key.once: Copy the key now. Sluice keeps only a hash of it, so it cannot be shown again.
new_key.reach: Works with
new_key.scopes_hint: An MCP client needs agents:run, and accounts:use to act through your own accounts.
new_key.some_agents: Only chosen agents
new_key.some_agents_hint: Best for a key that goes into a client.
new_key.submit: Create the key
new_key.title: New API key
new_key.title_for: New API key for {{.Name}}

scope.account:read: Read your use of credits, your cap and the balance.
scope.accounts:use: Act through your own accounts, and as you where an agent has Sluice's own tools.
scope.agents:edit: Create, edit and delete agents.
scope.agents:publish: Publish and roll back agents.
scope.agents:run: Call an agent's tools, and run it.
scope.agents:view: Read agents and their tools.
scope.approvals:decide: Decide calls. Goes only with :view scopes.
scope.audit:view: Read the audit log.
scope.collections:edit: Create, fill and delete knowledge bases.
scope.collections:view: Read and search knowledge bases.
scope.connections:manage: Add services to the catalog, set connections' controls, accept changed tools, and test webhooks and models.
scope.connections:view: Read the health of MCP servers.
scope.context:edit: Create, edit and delete context files.
scope.context:view: Read context files.
scope.credits:manage: Set budgets, grant credits and set their caps.
scope.leads:cancel: Cancel your searches.
scope.leads:read: Read the sources of research, and your searches with their leads.
scope.leads:search: Start searches for leads, which spend credits.
scope.mcp:manage: Connect, edit and test MCP servers.
scope.members:manage: Invite and remove members.
scope.members:view: List the members.
scope.pipelines:approve: Ask you to approve a pipeline. Only you can approve it.
scope.pipelines:read: Read your pipelines and their leads.
scope.pipelines:write: Draft and edit pipelines, exclude leads, and run samples, which spend credits.
scope.projects:edit: Create, edit and delete projects.
scope.projects:view: Read projects and their instructions.
scope.roles:manage: Change members' roles.
scope.runs:view: Read what agents have run.
scope.skills:edit: Create, edit and delete skills.
scope.skills:view: Read skills.

research.tools: The research tools
