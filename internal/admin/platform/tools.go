package platform

import (
	"encoding/json"
	"net/url"

	"sluice/internal/automation/budget"
	"sluice/internal/automation/routine"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/secreturl"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/org/identity"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
	"sluice/internal/servers/model"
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
// own unpublished draft, a routine or a watch.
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
			"(account: organization), a catalog_key from search_mcp_servers (account: personal), or Sluice itself (account: platform). " +
			"skill_ids, context_ids and collection_ids bind what it knows.",
	},
	{
		name: "update_agent_draft", operation: op.Spec(agent.UpdateDraft), destroys: true, idempotent: true,
		description: "Change fields of an agent's draft, and keep those that you leave out. Each list in the spec is replaced as a whole, so read it first with get_agent. " +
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
		name: "list_models", operation: op.Spec(model.List), trim: withoutBaseURLs,
		description: "List the organization's language models. An agent that Sluice runs itself names one of the kind chat as model_id in its spec.",
	},
	{
		name: "list_capabilities", operation: op.Spec(agent.ListCapabilities),
		description: "List what Sluice itself can give an agent, each with its config_schema, for capabilities and add_capabilities. A draft shows each config as fields of its spec.",
	},

	{
		name: "run_agent", operation: op.Spec(run.Start), destroys: true, reachesOut: true,
		description: "Have a published agent work on a prompt, with its own tools and approvals. It answers at once: call get_run with wait for the output.",
	},
	{
		name: "test_agent_draft", operation: op.Spec(run.Test), destroys: true, reachesOut: true, onDraft: true,
		description: "Like run_agent, for an agent's unpublished draft. Its calls are real and its tokens count. A draft that would not publish is refused, with the reasons.",
	},
	{
		name: "list_runs", operation: op.Spec(run.List),
		description: "List runs, newest first, with their status and cost and without their text. Filter by status: failed for what went wrong.",
	},
	{
		name: "get_run", operation: op.Spec(run.Get),
		description: "Read one run and its output. With wait, like 30s, it answers once the run ends or needs a person: give them the links in waiting_for.",
	},
	{
		name: "read_conversation", operation: op.Spec(run.GetConversation),
		description: "Read what was said and done in a conversation, by a run's conversation_id: each prompt, turn and tool call.",
	},
	{
		name: "get_spend", operation: op.Spec(budget.Get),
		description: "Sum up the tokens and US dollars that a month's runs took, by day and by agent.",
	},

	{
		name: "list_routines", operation: op.Spec(routine.Routines.List),
		description: "List the routines: prompts that agents run on a schedule, each with its status and its next run.",
	},
	{
		name: "create_routine", operation: op.Spec(routine.Create), reachesOut: true,
		description: "Have an agent run a prompt on a schedule: a cron_expression, in UTC unless you give a timezone, or an interval. Give the person's timezone, whose date each run is told. It has no personal accounts: for one of those, use create_watch.",
	},
	{
		name: "update_routine", operation: op.Spec(routine.Update), destroys: true, idempotent: true,
		description: "Change, pause or resume a routine, and keep the fields that you leave out.",
	},
	{
		name: "run_routine_now", operation: op.Spec(routine.Routines.RunNow), destroys: true, reachesOut: true,
		description: "Run a routine once, now. Follow the run with get_run.",
	},
	{
		name: "delete_routine", operation: op.Spec(routine.Routines.Delete), destroys: true, idempotent: true,
		description: "Delete a routine. Its past runs stay.",
	},
	{
		name: "list_watches", operation: op.Spec(routine.Watches.List),
		description: "List the person's watches: routines that only read one of their own accounts, and report to them.",
	},
	{
		name: "create_watch", operation: op.Spec(routine.CreateWatch),
		description: "Prepare a watch over an account from list_my_connections. It does nothing until the person opens its url and consents, so give them that link.",
	},
	{
		name: "update_watch", operation: op.Spec(routine.UpdateWatch), destroys: true, idempotent: true,
		description: "Change, pause or resume a watch. After a new prompt or schedule it stops until the person consents again at its url.",
	},
	{
		name: "delete_watch", operation: op.Spec(routine.Watches.Delete), destroys: true, idempotent: true,
		description: "Delete one of the person's watches.",
	},

	{
		name: "search_mcp_servers", operation: op.Spec(catalog.Search), trim: withOwnURLsMasked,
		description: "Search the catalog of MCP servers that can be connected, 50 a page. An entry's key is the catalog_key of a personal binding. Connecting one takes a person, in the console.",
	},
	{
		name: "list_org_connections", operation: op.Spec(connection.List), trim: rawjson.All(withoutPaths, withoutChangedTools),
		description: "List the organization's MCP connections, each with its id, its status, its tools and the agents that bind it.",
	},
	{
		name: "list_my_connections", operation: op.Spec(connection.On(connection.Personal, connection.List)), trim: rawjson.All(withoutPaths, withoutChangedTools),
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
	// withOwnURLsMasked does the like for the entries of the catalog whose URL someone in the organization has entered.
	withOwnURLsMasked = rawjson.Member("items", rawjson.Each(func(raw json.RawMessage) json.RawMessage {
		var entry catalog.Entry
		if rawjson.Unmarshal(raw, &entry) == nil && entry.HasPublicURL() {
			return raw
		}
		return rawjson.Member("url", rawjson.Text(secreturl.Mask))(raw)
	}))
	// withoutChangedTools leaves nothing of a tool that nobody has accepted, since even its name is the server's to write.
	withoutChangedTools = rawjson.Member("items", rawjson.Each(rawjson.Member("last_tools", rawjson.Each(func(raw json.RawMessage) json.RawMessage {
		var tool connection.ServerTool
		if rawjson.Unmarshal(raw, &tool) != nil || tool.Changed {
			return json.RawMessage(`{"changed":true}`)
		}
		return raw
	}))))
	withoutBaseURLs = rawjson.Member("items", rawjson.Each(rawjson.Without("base_url")))
	withoutHours    = rawjson.Member("items", rawjson.Each(rawjson.Without("hours")))
)
