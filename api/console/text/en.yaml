# The console's texts in English. A key is flat and dotted. A text with `one` and `other` is chosen by Count.

# Shared components and the frame

ui.actions: Actions
ui.cancel: Cancel
ui.copied: Copied
ui.copy: Copy
ui.pages: Pages
ui.sections: Sections

layout.menu: Menu
layout.navigation: Main
layout.sign_out: Sign out
layout.skip: Skip to the content
layout.theme: Theme

theme.dark: Dark
theme.light: Light
theme.system: Follow the system

paging.newest: Newest
paging.next: Next
paging.older: Older
paging.previous: Previous

tab.overview: Overview
tab.settings: Settings

action.done: Done
action.remove: Remove
action.revoke: Revoke
action.save: Save

field.agent: Agent
field.caller: Asked by
field.email: E-mail address
field.expires: Expires
field.instructions: Instructions
field.name: Name
field.new_password: New password
field.new_password_hint: At least {{.Length}} characters.
field.organization_name: Organization name
field.password: Password
field.role: Role
field.scopes: Scopes
field.status: Status
field.time: Time

# Confirmations of a change

done.agent_created: Agent created.
done.agent_deleted: Agent deleted.
done.connected: Server connected.
done.connection_deleted: Connection deleted.
done.disabled: Connection disabled.
done.draft_saved: Draft saved.
done.enabled: Connection enabled.
done.invitation_revoked: Invitation revoked.
done.joined: You are now a member.
done.key_revoked: Key revoked.
done.member_removed: Member removed.
done.password_changed: Password changed.
done.published: Published. Clients get this version from now on.
done.role_changed: Role changed.
done.rolled_back: Rolled back.
done.saved: Saved.
done.set_up: Sluice is set up.
done.signed_out: You are signed out.
done.switched: Organization switched.
done.tested: The server answers.
done.unchanged: The draft is what is published already.

# Errors

error.form_too_large: The form is larger than the limit of 1 MiB.
error.form_unreadable: The form cannot be read. Go back and send it again.
error.home: Go to the start
error.no_such_page: There is no page at this address.

error_title.conflict: That has changed meanwhile
error_title.forbidden: Your role does not allow this
error_title.internal: Something went wrong
error_title.invalid_input: That could not be understood
error_title.not_found: Nothing here
error_title.rate_limited: Too many requests
error_title.too_large: That is too large
error_title.unauthenticated: You are not signed in
error_title.unavailable: Sluice is unavailable

# Getting in

sign_in.forgotten: Forgot your password? An administrator can give you a reset link.
sign_in.lead: Enter your e-mail address and your password.
sign_in.submit: Sign in
sign_in.title: Sign in to Sluice

setup.lead: Create your organization and its first owner. This link works once.
setup.submit: Create the organization
setup.title: Set up Sluice

invitation.existing_password: Your Sluice password
invitation.lead: You are invited with the role {{.Role}}.
invitation.new_password: Choose a password
invitation.submit: Accept the invitation
invitation.title: Join {{.Organization}}

reset.lead: This signs you out everywhere else.
reset.submit: Set the password
reset.title: Choose a new password

# Approvals

approvals.empty: Nothing is waiting
approvals.empty_hint: When an agent makes a call that needs approval, it appears here and waits for a decision.
approvals.lead: Calls that wait for a decision, oldest first.
approvals.lead_own: Calls of yours and of your keys that wait for a decision, oldest first.
approvals.review: Review
approvals.title: Approvals
approvals.too_large: The arguments are long. Open the call to read them and decide.

approval.account: Account
approval.approve: Approve
approval.arguments: Arguments
approval.back: Back to the inbox
approval.decided_by: Decided by {{.Name}}
approval.description: The server's description of this tool
approval.hidden_characters:
  one: The arguments hold a character that is invisible or changes how text is drawn. It is shown by its code.
  other: The arguments hold {{.Count}} characters that are invisible or change how text is drawn. Each is shown by its code.
approval.identical: An identical call ran in the past day.
approval.identical_hint: "Approving runs it again. Last run:"
approval.missing: There is no such approval, or it is not yours to decide. If you belong to several organizations, switch to the right one on your account page.
approval.note: Note for the agent
approval.note_hint: If you reject, tell the agent why
approval.reason: Why it is held
approval.reject: Reject
approval.title: Approval request

outcome.cancelled: Cancelled. The call did not run.
outcome.expired: Expired. Nobody decided in time, so the call did not run.
outcome.failed: Approved, but the call failed.
outcome.outcome_unknown: Approved and sent, but the outcome is unknown. Check at the server before you repeat it.
outcome.rejected: Rejected. The call did not run.
outcome.running: Approved. The call is running.
outcome.succeeded: Approved. The call succeeded.

call_status.awaiting_approval: Awaiting approval
call_status.cancelled: Cancelled
call_status.expired: Expired
call_status.failed: Failed
call_status.outcome_unknown: Outcome unknown
call_status.rejected: Rejected
call_status.running: Running
call_status.succeeded: Succeeded

# Connections

connections.count:
  one: "{{.Count}} server"
  other: "{{.Count}} servers"
connections.empty: No server is connected
connections.empty_hint: Connect a remote MCP server by its URL. Sluice keeps the credential, and agents get only the tools that you allow.
connections.lead: The remote servers that agents take their tools from.
connections.server: Server
connections.title: MCP servers

connect.headers: Custom headers
connect.headers_hint: "Optional. One on each line, as Name: value. They are sealed like the token."
connect.label: Label
connect.label_hint: Optional. What people see on an approval.
connect.more: Authenticate with other headers
connect.name: Name
connect.name_hint: The prefix of its tools, in lowercase letters, digits and hyphens.
connect.retype: Secrets are never sent back to the browser. Enter the token or the headers again.
connect.submit: Connect
connect.title: Connect a server
connect.token: Bearer token
connect.token_hint: Optional. It is sealed, and never shown again.
connect.url: Server URL
connect.url_hint: Streamable HTTP or SSE. Sluice finds out which.

connection.add_to_agent: Add it to an agent
connection.allowed_lead: No agent can reach a tool that is left out here. Each agent can narrow the list further.
connection.check_failed: The last check failed.
connection.checked: Last checked
connection.credential: Credential
connection.disabled: Disabled
connection.disabled_notice: This connection is disabled. Its credential is kept, and no agent can use it.
connection.draft_only: Only in the draft
connection.enable: Enable
connection.open_settings: Open the settings
connection.test: Test
connection.tools_hint: As the server listed them at the last good check. Read-only is the server's own claim.
connection.transport: Transport
connection.unchecked: Not checked
connection.unused: No agent uses this server.
connection.used_by: Used by

connection_status.error: Failing
connection_status.needs_authorization: Needs authorization
connection_status.ok: Connected

auth_type.bearer: Bearer token
auth_type.headers: Custom headers
auth_type.none: None

transport.sse: SSE
transport.streamable: Streamable HTTP
transport.streamable-legacy: Streamable HTTP (2025)

settings.affected:
  one: "{{.Count}} agent loses its tools:"
  other: "{{.Count}} agents lose its tools:"
settings.delete: Delete the connection
settings.delete_effect: Its credential is erased, and no call that waits on it will run. This cannot be undone.
settings.delete_hint: Erases the credential, and takes the tools from every agent.
settings.delete_question: Delete {{.Name}}?
settings.disable: Disable the connection
settings.disable_effect: No call goes to this server until you enable it again. A waiting call that is approved meanwhile is cancelled.
settings.disable_hint: Stops every call, and keeps the credential.
settings.disable_question: Disable {{.Name}}?
settings.headers_hint: "Stored: {{.Names}}. Leave this empty to keep them, or enter all of them again, as Name: value."
settings.instructions: Pass on the server's instructions
settings.instructions_hint: The model reads them as if they were the agent's own, so do this only for a server that you trust.
settings.name_hint: The prefix of its tools. Changing it renames them in every agent.
settings.remove_headers: Remove the stored headers
settings.remove_token: Remove the stored token
settings.timeout: Time limit for a call
settings.timeout_hint: In seconds.
settings.token_hint: A token is stored. Leave this empty to keep it.
settings.url_hint: A new URL drops the stored token and headers. Changing the URL or the credential voids the calls that are waiting.

calls.empty: No calls yet
calls.empty_hint: Each call that an agent makes to this server is listed here, without its arguments or its result.
calls.title: Calls
calls.tool: Tool

tools.all: All tools
tools.all_hint: Including those that the server adds later.
tools.allowed: Allowed tools
tools.count:
  one: "{{.Count}} tool"
  other: "{{.Count}} tools"
tools.count_of:
  one: "{{.Allowed}} of {{.Count}} tool"
  other: "{{.Allowed}} of {{.Count}} tools"
tools.none: No tools to show
tools.none_hint: A server's tools appear once a test of its connection succeeds.
tools.not_allowed: Not allowed
tools.not_offered: Chosen earlier, and not on offer now.
tools.read_only: Read-only
tools.some: Only chosen tools
tools.some_hint: A new tool stays out until you choose it.
tools.title: Tools

# Agents

agents.count:
  one: "{{.Count}} agent"
  other: "{{.Count}} agents"
agents.empty: No agents yet
agents.empty_hint: An agent is an MCP endpoint of its own, with the tools that you choose and a policy for which calls wait for a person.
agents.lead: Each is an MCP endpoint, with its own tools and approval policy.
agents.title: Agents
agents.updated: Updated

new_agent.name_hint: Approvers see it on every request. The endpoint's address is made from it, and stays if you rename the agent.
new_agent.submit: Create and choose tools
new_agent.title: New agent

agent.has_changes: Draft has changes
agent.held: Needs approval
agent.hidden: Hidden tools
agent.hidden_hint: These are allowed, but clients do not get them, because their names are taken.
agent.no_tools: This agent serves no tools
agent.no_tools_hint: It binds no server that answers, or none of their tools is allowed.
agent.open_connection: Open the connection
agent.open_draft: Open the draft
agent.passes: Runs at once
agent.published: Published
agent.published_version: Version {{.Version}}
agent.tools_hint: What the published version serves now.
agent.unavailable: The tools of {{.Name}} are unavailable.
agent.unpublished: Not published
agent.unpublished_hint: The agent's endpoint serves nothing until its draft is published.

client.command: Claude Code
client.create_key: Create a key
client.key_hint: A client needs an API key with the scope agents:run.
client.lead: Any MCP client that speaks streamable HTTP can use this agent.
client.others: Configuration for other clients
client.title: Connect a client
client.url: MCP URL

draft.advanced: Advanced
draft.all_tools_hint: All that the connection allows, now and later.
draft.approval: Approval
draft.bindings_hint: Choose the servers whose tools this agent gets.
draft.delete: Delete the agent
draft.delete_effect: Clients of {{.URL}} stop working, and none of the agent's waiting calls will run. Its versions go with it. This cannot be undone.
draft.delete_hint: Closes its endpoint, and erases the draft and every version.
draft.delete_question: Delete {{.Name}}?
draft.deleted_bindings:
  one: A connection that this draft binds has been deleted. Saving removes it from the draft.
  other: "{{.Count}} connections that this draft binds have been deleted. Saving removes them from the draft."
draft.hint: Clients see nothing of a draft until it is published.
draft.instructions_hint: Optional. Sent to each client when it connects.
draft.name_length: Longest tool name
draft.name_length_hint: Lower it for a client that takes only short names.
draft.no_connections: An agent takes its tools from connected servers. Save the draft, then connect one.
draft.prefix: Start tool names with the prefix
draft.prefix_hint: One server in an agent may go without, and keep its own names.
draft.publish: Save and publish
draft.save: Save draft
draft.title: Draft

policy.all: Hold every call
policy.none: Hold nothing
policy.writes: Hold writes

policy_hint.all: Best for a server that you do not control.
policy_hint.none: Every call runs at once, writes too.
policy_hint.writes: Tools that the server marks read-only run at once.

versions.a_connection: An MCP server
versions.deleted_connection: A deleted connection
versions.empty: No versions yet
versions.empty_hint: Each time the draft is published, a version is kept here to roll back to.
versions.roll_back: Roll back
versions.roll_back_effect: A copy of it is published as the newest version, and clients get its tools and its approval policy at once. The draft stays as it is.
versions.roll_back_question: Roll back to version {{.Version}}?
versions.title: Versions
versions.version: Version {{.Version}}

# API keys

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
new_key.scopes_hint: An MCP client needs only agents:run.
new_key.some_agents: Only chosen agents
new_key.some_agents_hint: Best for a key that goes into a client.
new_key.submit: Create the key
new_key.title: New API key

scope.agents:edit: Create, edit and delete agents.
scope.agents:publish: Publish and roll back agents.
scope.agents:run: Call an agent's tools.
scope.agents:view: Read agents and their tools.
scope.approvals:decide: Decide calls. Goes only with :view scopes.
scope.audit:view: Read the audit log.
scope.mcp:manage: Connect, edit and test MCP servers.
scope.members:manage: Invite and remove members.
scope.members:view: List the members.
scope.roles:manage: Change members' roles.

# Members

members.change_role: Change role
members.invitations: Open invitations
members.invitations_hint: To replace a lost link, invite the same address again.
members.joined: Joined
members.lead: The people in this organization, and their roles.
members.link_once: The link is shown only now, and works once. Whoever has it can use it, so send it privately.
members.member: Member
members.remove: Remove the member
members.remove_effect: They lose access at once. Their API keys and the links that they issued stop working, and none of their waiting calls will run.
members.remove_question: Remove {{.Email}}?
members.reset_lead: Send this link to {{.Email}}. It lets them choose a new password.
members.reset_link: Reset link
members.reset_title: Password reset link
members.revoke: Revoke the invitation
members.revoke_effect: Its link stops working. You can invite the address again.
members.revoke_question: Revoke the invitation to {{.Email}}?
members.role_effect: The change applies at once, to their API keys too. Links that they issued stop working.
members.role_question: Role of {{.Email}}
members.title: Members
members.you: You

invite.link_lead: Send this link to {{.Email}}. It lets them join.
invite.link_title: Invitation link
invite.submit: Create the link
invite.title: Invite someone

role.admin: Admin
role.builder: Builder
role.member: Member
role.operator: Operator
role.owner: Owner
role.viewer: Viewer

role_hint.admin: Does everything, except appoint or remove owners.
role_hint.builder: Connects servers, builds agents, and decides their own calls.
role_hint.member: Uses agents, and decides their own calls.
role_hint.operator: Uses agents, and decides everybody's calls.
role_hint.owner: Does everything.
role_hint.viewer: Sees agents and members, and changes nothing.

# The audit log

audit.action: Action
audit.actor: By
audit.empty: No events
audit.empty_hint: Changes and refused attempts are recorded here.
audit.lead: Every change and every refused attempt, newest first.
audit.refused: Refused
audit.title: Audit log

# The person's account

account.change_password: Change the password
account.current: Current
account.current_password: Current password
account.lead: Signed in as {{.Email}}.
account.organizations: Your organizations
account.organizations_hint: The console shows one at a time.
account.password_hint: Changing it signs you out everywhere else.
account.rename: This organization
account.rename_hint: Its members see the name here and on invitations.
account.switch: Switch
account.title: Your account
