package platform

import (
	"net/url"

	"sluice/internal/agent"
	"sluice/internal/call"
	"sluice/internal/catalog"
	"sluice/internal/connection"
	"sluice/internal/health"
	"sluice/internal/identity"
	"sluice/internal/op"
	"sluice/internal/rawjson"
)

// tool is an operation under a name and a description that are written for a model. Its input, its permission and whether
// it only reads are the operation's.
type tool struct {
	name        string
	operation   op.Spec
	description string
	// destroys marks a change that replaces or removes something, and idempotent one that a repeat does not add to.
	destroys, idempotent bool
	// reachesOut marks a change that is felt outside Sluice.
	reachesOut bool
	// onDraft marks a tool whose approval covers one revision of an agent's draft.
	onDraft bool
	// trim, if set, edits the operation's output.
	trim rawjson.Edit
}

// tools has no operation that touches a credential or decides an approval, and none that deletes more than the caller's
// own unpublished draft.
var tools = []tool{
	{
		name: "whoami", operation: op.Spec(identity.GetMe),
		description: "Show whom you act for: their organization, role, language and profile, and the permissions that you hold. Call it to learn why another tool was refused.",
	},
	{
		name: agent.SetsLanguage, operation: op.Spec(identity.SetLanguage), idempotent: true,
		description: "Save the language that the person prefers.",
	},
	{
		name: "set_my_profile", operation: op.Spec(identity.SetProfile), destroys: true, idempotent: true,
		description: "Save the person's job and what they work on, which whoami shows from then on. A field that you leave out is kept.",
	},

	{
		name: "list_agents", operation: op.Spec(agent.List),
		description: "List the agents by name, each with its id, its MCP URL, its draft and its published spec.",
	},
	{
		name: "get_agent", operation: op.Spec(agent.Get),
		description: "Read one agent: its draft with draft_revision, and the published spec that its endpoint serves.",
	},
	{
		name: "create_agent_draft", operation: op.Spec(agent.Create),
		description: "Create an agent, which serves nothing until publish_agent. A binding in mcp_servers names a connection_id from list_org_connections " +
			"(account: organization), a catalog_key from search_mcp_servers (account: personal), or Sluice itself (account: platform).",
	},
	{
		name: "update_agent_draft", operation: op.Spec(agent.UpdateDraft), destroys: true, idempotent: true,
		description: "Change fields of an agent's draft, and keep those that you leave out. mcp_servers is replaced as a whole, so read it first with get_agent. " +
			"What is published stays as it is.",
	},
	{
		name: "publish_agent", operation: op.Spec(agent.Publish), destroys: true, onDraft: true,
		description: "Publish an agent's draft, which its clients get at once. A refusal names every problem. A version that holds fewer writes may need a person to publish it in the console.",
	},
	{
		name: "discard_agent_draft", operation: op.Spec(agent.Discard), destroys: true, idempotent: true, onDraft: true,
		description: "Delete an agent that the person created and that was never published, to undo a draft made by mistake.",
	},

	{
		name: "search_mcp_servers", operation: op.Spec(catalog.Search),
		description: "Search the catalog of MCP servers that can be connected, 50 a page. An entry's key is the catalog_key of a personal binding. Connecting one takes a person, in the console.",
	},
	{
		name: "list_org_connections", operation: op.Spec(connection.List), trim: withoutPaths,
		description: "List the organization's MCP connections, each with its id, its status, its tools and the agents that bind it.",
	},
	{
		name: "list_my_connections", operation: op.Spec(connection.On(connection.Personal, connection.List)), trim: withoutPaths,
		description: "List the person's own accounts on MCP servers. An agent reaches one by its catalog_key, never by its id.",
	},

	{
		name: "list_members", operation: op.Spec(identity.ListMembers),
		description: "List the organization's people and service accounts, with their roles.",
	},
	{
		name: "invite_member", operation: op.Spec(identity.InviteMember), destroys: true, reachesOut: true,
		description: "Invite an e-mail address with a role, in place of any earlier invitation to it. You never get the link: if mailed is false, they can join only by single sign-on, or by a link from an administrator.",
	},

	{
		name: "list_calls", operation: op.Spec(call.List),
		description: "List tool calls, newest first, without arguments or results. Filter by status: failed for what went wrong, awaiting_approval for what waits for a person.",
	},
	{
		name: "get_call", operation: op.Spec(call.Get),
		description: "Read one tool call that you made, with its result if that was stored.",
	},
	{
		name: "list_approvals", operation: op.Spec(call.ListHeld),
		description: "List the calls that wait for a person, newest first, with the link at which each is decided and without its arguments. No tool decides one.",
	},
	{
		name: "list_server_health", operation: op.Spec(health.List), trim: withoutHours,
		description: "List each of the organization's connections with its uptime and latency over 48 hours, those that are down first.",
	},
	{
		name: "list_server_outages", operation: op.Spec(health.ListOutages),
		description: "List one connection's outages, newest first, each with its cause.",
	},
}

var (
	// withoutPaths keeps from a model the part of a server's URL that may carry a key.
	withoutPaths = rawjson.Member("items", rawjson.Each(rawjson.Member("url", rawjson.Text(func(address string) string {
		if u, err := url.Parse(address); err == nil {
			return u.Scheme + "://" + u.Host
		}
		return ""
	}))))
	withoutHours = rawjson.Member("items", rawjson.Each(rawjson.Without("hours")))
)
