# The console's texts in English. A key is flat and dotted. A text with `one` and `other` is chosen by Count.

# The languages, each in itself, and how this one writes dates (as layouts of Go's package time) and amounts

language.de: Deutsch
language.en: English
language.pl: Polski

format.day: "2006-01-02"
format.dollars: ${{.Amount}}
format.moment: 2006-01-02 15:04 MST
format.percent: "{{.Number}}%"

# Shared components and the frame

ui.actions: Actions
ui.cancel: Cancel
ui.copied: Copied
ui.copy: Copy
ui.pages: Pages
ui.peak: "Peak: {{.Amount}}"
ui.sections: Sections

layout.access: Access
layout.build: Build
layout.menu: Menu
layout.navigation: Main
layout.organization: Organization
layout.sign_in: Sign in again in a new tab
layout.sign_out: Sign out
layout.signed_out: You have been signed out, so this page is not up to date.
layout.skip: Skip to the content
layout.theme: Theme
layout.unreachable: This page may be out of date. Trying again…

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
field.began: Began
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
done.allowance_revoked: The allowance has ended. The next call waits for approval.
done.bound: Added to the draft.
done.changes_accepted: The changes have been accepted.
done.client_deleted: OAuth client deleted.
done.client_disconnected: Client disconnected.
done.connected: Server connected.
done.connected_and_bound: Connected, and added to the draft.
done.connection_deleted: Connection deleted.
done.conversation_deleted: The conversation has been deleted.
done.credits_granted: The credits have been added.
done.decided: Your decisions have been recorded.
done.deleted: Deleted.
done.disabled: Connection disabled.
done.draft_saved: Draft saved.
done.enabled: Connection enabled.
done.group_created: Group created.
done.group_deleted: Group deleted.
done.invitation_revoked: Invitation revoked.
done.joined: You are now a member.
done.key_revoked: Key revoked.
done.made_main: This is now your main account.
done.member_removed: Member removed.
done.model_deleted: The model has been deleted.
done.model_tested: The model answered.
done.password_changed: Password changed.
done.published: Published. Clients get this version from now on.
done.role_changed: Role changed.
done.rolled_back: Rolled back.
done.routine_deleted: It has been deleted, and will not run again.
done.saved: Saved.
done.search_cancelled: The search has been cancelled.
done.service_account_created: Service account created. Now give it a key.
done.service_added: Service added.
done.service_deleted: Service deleted.
done.set_up: Sluice is set up.
done.signed_out: You are signed out.
done.source_removed: Source deleted.
done.switched: Organization switched.
done.tested: The server answers.
done.uploaded: Uploaded. Each document can be found once it has been read.
done.webhook_deleted: Webhook deleted.
done.webhook_tested: The webhook took the test.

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

reset.lead: This signs you out everywhere else, and disconnects your MCP clients.
reset.submit: Set the password
reset.title: Choose a new password

sso.continue: Continue with single sign-on
sso.lead: Use your organization's account.
sso.link: Link and sign in
sso.link_effect: From then on you use single sign-on. The password stops working, and so do your other sessions, your MCP clients and your API keys with the scope accounts:use.
sso.link_help: Forgot it, or never chose one? An administrator can give you a reset link.
sso.link_lead: Sluice has an account with your address. Enter its password once, to show that it is yours.
sso.link_title: Link your account
sso.or: or with a password

# Approvals

approvals.approve_chosen: Approve those ticked
approvals.choose: Tick {{.Tool}}
approvals.clear: Clear finished calls
approvals.count:
  one: "{{.Count}} call is waiting"
  other: "{{.Count}} calls are waiting"
approvals.empty: Nothing is waiting
approvals.empty_hint: When an agent makes a call that needs approval, it appears here and waits for a decision.
approvals.lead: Calls that wait for a decision, oldest first.
approvals.lead_own: Calls that wait for your decision, oldest first.
approvals.none_chosen: Tick the calls to decide first.
approvals.reject_chosen: Reject those ticked
approvals.review: Review
approvals.some_refused:
  one: "{{.Count}} of the calls was not decided."
  other: "{{.Count}} of the calls were not decided. The first:"
approvals.ticked: "Ticked:"
approvals.title: Approvals
approvals.too_large: The arguments are long. Open the call to read them and decide.
approvals.unanswered: Sluice did not confirm this. If the call still waits, try again.
approvals.waiting: Waiting

approval.account: Account
approval.allow_for: This tool, for {{.Span}}
approval.approve: Approve
approval.approved_by: Approved so far by {{.Names}}.
approval.arguments: Arguments
approval.as_you: as you, within your role
approval.back: Back to the inbox
approval.covers: What approving covers
approval.decided_by: Decided by {{.Name}}
approval.description: The server's description of this tool
approval.details: Details
approval.hidden_characters:
  one: The arguments hold a character that is invisible or changes how text is drawn. It is shown by its code.
  other: The arguments hold {{.Count}} characters that are invisible or change how text is drawn. Each is shown by its code.
approval.identical: An identical call ran in the past day.
approval.identical_hint: "Approving runs it again. Last run:"
approval.stopped_waiting: The caller stopped waiting.
approval.stopped_waiting_hint: "Approving still sends the call, but its result may go unread. The connection was lost:"
approval.missing: There is no such approval, or it is not yours to decide. If you belong to several organizations, switch to the right one on your account page.
approval.missing_votes:
  one: "It needs {{.Count}} more approval."
  other: "It needs {{.Count}} more approvals."
approval.note: Note for the agent
approval.note_hint: If you reject, tell the agent why
approval.only_this: Only this call
approval.own_account: your own account
approval.reason: "Why it is held:"
approval.reject: Reject
approval.restored: This call may already have run.
approval.restored_hint: It was waiting in a backup that has been restored, and may have been approved and sent since. Check at the server before you approve it.
approval.sent_before: This call was sent before, and may have taken effect. Approving sends it again.
approval.settled_by: Settled by {{.Name}}
approval.title: Approval request

outcome.awaiting_approval: This call waits for someone else's decision.
outcome.cancelled: Cancelled. The call did not run.
outcome.expired: Expired. Nobody decided in time, so the call did not run.
outcome.failed: The call failed.
outcome.outcome_unknown: The call was sent, but its outcome is unknown. Check at the server before you repeat it.
outcome.rejected: Rejected. The call did not run.
outcome.running: The call is running.
outcome.succeeded: The call succeeded.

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
connections.lead: The remote servers that agents take their tools from.
connections.server: Server
connections.title: MCP servers

side.organization: Organization
side.personal: You

side_empty.organization: No server is connected
side_empty.personal: You have no accounts of your own

side_empty_hint.organization: Connect a remote MCP server by its URL, or from the catalog. Sluice keeps the credential, and agents get only the tools that you allow.
side_empty_hint.personal: Some agents act as whoever talks to them. Connect your own account on a service, and they use it for you and for nobody else.

import.again: Import another file
import.bridge: Bridging a stdio server
import.choose_one: A file was chosen, and text was pasted. Give one of the two.
import.dry_run: Only show what would happen
import.dry_run_hint: Nothing is connected or contacted.
import.entry: In the file
import.file: Or paste it
import.file_hint: Comments and trailing commas are fine. Tokens and headers are sealed, and the rest of the file is not kept.
import.lead: Connect the remote servers in the mcp.json of Claude, Cursor or VS Code, as accounts of the organization. Servers that are connected already stay as they are.
import.link: Import
import.outcome: Outcome
import.retype: Secrets are never sent back to the browser. Choose or paste the file again.
import.submit: Import servers
import.title: Import from a client
import.upload: File
import.values: Values for its placeholders
import.values_hint: Optional. One on each line, as NAME=value for ${NAME}, ${env:NAME} or ${input:NAME}.
import.values_line: Line {{.Line}} is not NAME=value.
import_outcome.connected: Connected
import_outcome.exists: Connected already
import_outcome.failed: Failed
import_outcome.planned: Would be connected
import_outcome.skipped: Skipped

connect.address_and_name: Address and name
connect.headers: Custom headers
connect.headers_hint: "Optional. One on each line, as Name: value. They are sealed like the token."
connect.label: Label
connect.label_hint: What people see on an approval. Needed from the second account on one service.
connect.masked_url_hint: "*** hides a part that may be a key. Leave the URL as it is to use that key."
connect.mirrored: Nobody has reviewed this server. It is listed in the registry as {{.Key}}, and what you enter here goes to {{.URL}}.
connect.more: Send other headers
connect.name: Name
connect.name_hint: The prefix of its tools, in lowercase letters, digits and hyphens.
connect.narrow: Limit who can use it
connect.no_service: None
connect.optional_header: Optional. It is sealed, and sent in the header {{.Header}}.
connect.personal: My own account
connect.personal_hint: Used for you alone, by agents that act as each person.
connect.required_header: Needed unless you sign in. It is sealed, and sent in the header {{.Header}}.
connect.retype: Secrets are never sent back to the browser. Enter the token, the secret or the headers again.
connect.secret_in_host: This goes into the server's host name, which approval cards and logs show.
connect.self_hosted_hint: This service has no one address. Enter that of your server.
connect.service: Service
connect.service_hint: What this is an account of. Agents reach your own accounts by their service.
connect.service_title: Connect {{.Name}}
connect.shared: One shared account
connect.shared_hint: Set up once, and the same for everyone who runs an agent that binds it.
connect.sign_in: Sign in with OAuth
connect.sign_in_hint: You consent at the provider, and Sluice keeps the sign-in fresh.
connect.submit: Connect
connect.title: Connect a server
connect.token: Bearer token
connect.token_and_sign_in: A token was entered, and signing in was chosen. Choose one of the two.
connect.token_hint: Optional. It is sealed, and never shown again.
connect.url: Server URL
connect.url_hint: Streamable HTTP or SSE. Sluice finds out which.
connect.whose: Whose account
connect.with_token: A token, or nothing
connect.with_token_hint: For a server that takes an API key, or is open to all.

probe.needs_client: This server offers sign-in, but only with a client that you make at its provider.
probe.no_sign_in: This server offers no sign-in. It may take a token, or need nothing.
probe.registers: This server offers sign-in. Connect takes you to its provider.

connection.allowed_lead: No agent can reach a tool that is left out here. Each agent can narrow the list further.
connection.check_failed: The last check failed.
connection.checked: Last checked
connection.credential: Credential
connection.disabled: Disabled
connection.disabled_notice: This connection is disabled. Its credential is kept, and no agent can use it.
connection.draft_only: Only in the draft
connection.enable: Enable
connection.main: Main
connection.make_main: Make main
connection.masked_url: "*** hides a part that may be a key. Only administrators and whoever entered the URL can read it."
connection.no_service: This account belongs to no service in the catalog, so no agent can reach it.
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
auth_type.oauth: OAuth sign-in

transport.sse: SSE
transport.streamable: Streamable HTTP
transport.streamable-legacy: Streamable HTTP (2025)

settings.affected:
  one: "{{.Count}} agent loses its tools:"
  other: "{{.Count}} agents lose its tools:"
settings.delete: Delete the connection
settings.delete_effect: Its credential is erased, a sign-in is revoked at its provider, and no call that waits on it will run. This cannot be undone.
settings.delete_hint: Erases the credential, and takes the tools from every agent.
settings.delete_question: Delete {{.Name}}?
settings.disable: Disable the connection
settings.disable_effect: No call goes to this server until you enable it again. A waiting call that is approved meanwhile is cancelled.
settings.disable_hint: Stops every call, and keeps the credential.
settings.disable_question: Disable {{.Name}}?
settings.headers_hint: "Stored: {{.Names}}. Leave this empty to keep them, or enter all of them again, as Name: value."
settings.instructions: Pass on the server's instructions
settings.instructions_hint: The model reads them as if they were the agent's own, so do this only for a server that you trust.
settings.remove_headers: Remove the stored headers
settings.remove_token: Remove the stored token
settings.sign_out: Remove the sign-in, and revoke it at the provider
settings.timeout: Time limit for a call
settings.timeout_hint: In seconds.
settings.token_hint: A token is stored. Leave this empty to keep it.
settings.token_replaces_sign_in: Leave this empty to stay signed in. A token takes the sign-in's place.
settings.url_hint: A new URL drops the stored token, headers and sign-in. Changing the URL or the credential voids the calls that are waiting.
settings.use_oauth: Sign in with OAuth instead

rename_hint.organization: The prefix of its tools. Changing it renames them in every agent.
rename_hint.personal: Only for you. Its tools take their prefix from the service.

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

# Signing in to a server

authorize.continue: Continue to {{.Host}}
authorize.effect: You will be sent to the provider that {{.Host}} names. The present credential works until you are back. After that, calls that wait for approval through it are cancelled.
authorize.leaving: Going to the provider
authorize.missing: There is no such connection, or it is not yours to authorize. If you belong to several organizations, switch to the right one on your account page.
authorize.submit: Authorize
authorize.title: Authorize {{.Name}}
authorize.wanted: "The server asks for: {{.Scopes}}."

authorize_lead.organization: Everyone who runs an agent with this connection will act as the account that you sign in with. Use one that the organization controls.
authorize_lead.personal: Agents will use this account for you, and for nobody else.

client_form.callback: Callback URL
client_form.callback_hint: Make a client at the provider, with exactly this as its redirect URL.
client_form.id: Client ID
client_form.own: Your own client
client_form.secret: Client secret
client_form.secret_hint: Leave it empty for a public client.
client_form.unattended: No person signs in
client_form.unattended_hint: Use the client's own access, by the client-credentials grant. Only for a shared account.

provider.anthropic: Anthropic
provider.omit_resource: Leave out the resource parameter
provider.omit_resource_hint: For a provider that refuses it. Microsoft Entra is recognized without this.
provider.openai: OpenAI-compatible
provider.scope_on_refresh: Send the scopes with each refresh
provider.scope_on_refresh_hint: For a provider that needs them again.
provider.scopes_hint: Separated by spaces. Leave this empty to ask for those that the server names.
provider.settings: Provider settings

sign_in_outcome.bad: The sign-in failed.
sign_in_outcome.good: Signed in. The server answers.
sign_in_outcome.info: Finishing the sign-in…
sign_in_outcome.warning: Signed in, but the server's first check failed.

grant.again: Authorize again
grant.authorizer_left: "{{.Email}} authorized this connection, and has left the organization. It works until the provider ends their access. Authorize it again with an account that the organization controls."
grant.authorizer_left_badge: Its authorizer has left
grant.by: Authorized by
grant.hint: Sluice renews the token where the provider allows that.
grant.provider: Provider
grant.retrying: "Sluice will try again. {{.Reason}}"
grant.title: Sign-in
grant.unattended: The client itself

# The catalog

catalog.accounts: Show the connections
catalog.all: All
catalog.browse: Browse the catalog
catalog.category: Category
catalog.configure: Configure
catalog.connected: Connected
catalog.empty: No service matches
catalog.empty_hint: Any other server can be connected by its URL.
catalog.find: Find a service
catalog.search: Search
catalog.self_hosted: Self-hosted
catalog.show: Show
catalog.title: Catalog

source.curated: Curated
source.custom: Custom
source.organization: Added here
source.registry: Registry

check.failed: "{{.Outcome}} when checked"
check.no_sign_in: Offered no sign-in when checked
check.passed: Checked
check.tools:
  one: "{{.Count}} tool, {{.ReadOnly}} read-only"
  other: "{{.Count}} tools, {{.ReadOnly}} read-only"

check_outcome.broken: Broken
check_outcome.busy: Busy
check_outcome.duplicate: Duplicate
check_outcome.open: Open
check_outcome.refused: Refused
check_outcome.sign_in: Sign-in
check_outcome.token: Token
check_outcome.unreachable: Unreachable

upkeep.check: Catalog check
upkeep.check_effect: Sluice contacts each server, without a credential. Mirrored servers that do not answer are no longer offered, in any organization.
upkeep.check_hint: Finds out which servers answer, and how they let people in. It runs only when you ask.
upkeep.check_question: Check the catalog?
upkeep.checked: Checked
upkeep.mirror: Registry mirror
upkeep.mirror_hint: The remote servers of an MCP registry, listed after the curated ones. With SLUICE_REGISTRY_URL set, it is synced hourly.
upkeep.mirrored: Servers mirrored
upkeep.never_checked: The catalog has never been checked.
upkeep.never_synced: No registry has been synced.
upkeep.of: "{{.Done}} of {{.Total}}"
upkeep.records: Records read
upkeep.removed: Servers removed
upkeep.skipped: Bad records
upkeep.skipped_record: Record
upkeep.skipped_why: Why it was skipped
upkeep.start_check: Start a check
upkeep.superseded: Older versions
upkeep.sync: Sync now
upkeep.title: Sync and check
upkeep.which: Entries
upkeep.withdrawn: Deleted or deprecated
upkeep.without_remote: Not on HTTPS

category.business: Business
category.communication: Communication
category.data: Data
category.development: Development
category.google-cloud: Google Cloud
category.google-workspace: Google Workspace
category.marketing: Marketing
category.observability: Observability
category.other: Other
category.productivity: Productivity
category.project-management: Project management

service_auth.none: Open
service_auth.oauth: Sign-in
service_auth.token: Token

service.add: Add the service
service.delete: Delete the service
service.delete_effect: Its OAuth client goes with it, which ends the sign-ins made with that. Other connections to it stay, and agents that bind it cannot be published again.
service.delete_hint: Takes it out of the catalog.
service.description: Description
service.key: Key
service.key_hint: The prefix of its tools, in lowercase letters, digits and hyphens. It cannot be changed.
service.lead: Members can connect their own accounts on a service in the catalog, and agents can act through them.
service.new: Add a service
service.new_url_hint: A new URL deletes the OAuth client. Connections keep the URL that they have.
service.url_hint: It is sealed. Every member can connect to it, and only administrators can read its path and query.

stored_client.delete: Delete the client
stored_client.delete_hint: Ends every sign-in that was made with it.
stored_client.delete_question: Delete the OAuth client for {{.Name}}?
stored_client.effect: Replacing or deleting it ends every sign-in that was made with it, until each person authorizes again.
stored_client.lead: Store one for the whole organization, and members only press Connect.
stored_client.save: Save the client
stored_client.stored: The client {{.ID}} is stored.
stored_client.title: OAuth client

# Health

health.cause: Cause
health.chart: Uptime {{.Uptime}}, latency {{.Latency}}
health.chart_hint: Each bar is an hour. The taller a green one, the slower the server answered. A red one had an outage.
health.down: Down
health.down_for: Down for {{.Span}}
health.empty: Nothing to watch yet
health.empty_hint: Each of the organization's connections is checked on a schedule, and its uptime and latency appear here.
health.lasted: Lasted
health.latency: Latency
health.milliseconds: "{{.Number}} ms"
health.no_outages: This server has had no outage.
health.now: now
health.ongoing: Ongoing
health.outages: Outages
health.provider_down: Provider down
health.swept: Last scheduled check
health.title: Health
health.two_days: Last 48 hours
health.unchecked: No check
health.uptime: Uptime
health.week: Last 7 days

outage_cause.credential: The credential
outage_cause.provider: The sign-in provider
outage_cause.server: The server

span.hours: "{{.Number}} h {{.Minutes}} min"
span.minutes: "{{.Number}} min"
span.seconds: "{{.Number}} s"

# Notifications

notifications.empty: Nothing to tell you
notifications.empty_hint: Calls that wait for you, servers that are down and sign-ins that have lapsed appear here.
notifications.lead: What needs you, and how you hear of it.
notifications.mark_read: Mark as read
notifications.no_mail: This deployment has no mail server, so no mail is sent. Its operator can set SLUICE_SMTP_URL.
notifications.only_here: Neither mail nor a webhook is set up, so people hear of a waiting call or an outage only when they open Sluice.
notifications.title: Notifications
notifications.unread: New
notifications.yours: Yours

channel.email: By mail
channel.in_app: In Sluice

kind.approval_reminder: An approval will expire soon
kind.approval_requested: A call waits for approval
kind.authorization_needed: A connection needs authorization
kind.authorizer_left: A connection's authorizer has left
kind.call_ended: A held call has ended
kind.mcp_server_down: A server is not answering
kind.mcp_server_recovered: A server is answering again
kind.pipeline_approval: A pipeline waits for approval
kind.pipeline_failed: A pipeline has failed or been stopped
kind.pipeline_leads: A pipeline has new leads
kind.routine_disabled: A routine or a watch has been stopped
kind.routine_failed: A routine or a watch has failed
kind.tools_changed: A server's tools have changed
kind.watch_report: A watch has a report

kind_hint.approval_reminder: Once for each call that still waits for you.
kind_hint.approval_requested: For each call that you may decide.
kind_hint.authorization_needed: For administrators and whoever made the connection, once until it works again. Also when a run waits for your account.
kind_hint.authorizer_left: For administrators, when a shared sign-in rests on a former member.
kind_hint.call_ended: For a call of yours whose caller had stopped waiting.
kind_hint.mcp_server_down: For administrators and whoever made an agent that binds it, once for each outage.
kind_hint.mcp_server_recovered: For the same people, when the outage ends.
kind_hint.pipeline_approval: For its owner, when a client asks to activate it.
kind_hint.pipeline_failed: For its owner, once until it works again.
kind_hint.pipeline_leads: For its owner, after each run that finds some.
kind_hint.routine_disabled: For whoever it ran as, and for a routine the administrators, when it loses the authority to run.
kind_hint.routine_failed: For whoever it runs as, once until it works again.
kind_hint.tools_changed: For administrators, or the owner of a personal account.
kind_hint.watch_report: For its owner, with a link to the report.

webhooks.add: Add the webhook
webhooks.by_host: By the URL
webhooks.delete: Delete the webhook
webhooks.delete_effect: Its URL and its signing secret are erased, and whatever has not been delivered to it is dropped.
webhooks.delete_hint: To pause it instead, untick every kind.
webhooks.empty: No webhooks yet
webhooks.failing: Failing
webhooks.format: Format
webhooks.kinds: What to post
webhooks.kinds_hint: Nothing about a person's own accounts is posted, and never a call's arguments.
webhooks.last_failed: The last delivery failed.
webhooks.lead: A webhook posts the organization's notifications to a Slack channel, or to a service of your own.
webhooks.new: Add a webhook
webhooks.paused: Paused
webhooks.secret: Signing secret
webhooks.secret_hint: Your service can verify each request with it, by any Standard Webhooks library. Slack does not need it.
webhooks.secret_once: Copy the secret now. It is not shown again.
webhooks.test: Send a test
webhooks.title: Webhooks
webhooks.unused: Not used yet
webhooks.url: URL
webhooks.url_hint: It is sealed, and only its host is shown again.
webhooks.working: Working

webhook_format.slack: Slack
webhook_format.standard: Standard

# Sharing

sharing.agent_lead: This decides who sees the agent and who may run it, with their keys too, on every call.
sharing.connection_lead: This decides who sees the connection and who may bind it. An agent that binds it answers everyone who may run that agent.
sharing.everyone: Everyone
sharing.everyone_hint: Every member whose role allows it.
sharing.find: Type to find someone
sharing.people: Groups and members
sharing.read_only: Only its creator, an owner or an admin can change this.
sharing.some: Some people
sharing.some_hint: Those that you choose, its creator, owners and admins.
sharing.title: Who can use it

# Agents

agents.count:
  one: "{{.Count}} agent"
  other: "{{.Count}} agents"
agents.empty: No agents yet
agents.empty_hint: An agent is an MCP endpoint of its own, with the tools that you choose and a policy for which calls wait for a person.
agents.lead: Each is an MCP endpoint, with its own tools and approval policy.
agents.title: Agents
agents.updated: Updated

new_agent.architect: Or let an agent build your agents
new_agent.architect_hint: The Architect has Sluice's own tools and a skill on how to use them. It acts as whoever talks to it, and each change asks first.
new_agent.architect_submit: Create the Architect
new_agent.name_hint: Approvers see it on every request. The endpoint's address is made from it, and stays if you rename the agent.
new_agent.platform: Give it Sluice's own tools
new_agent.submit: Create and choose tools
new_agent.title: New agent

agent.chat: Open a chat
agent.connect_account: Connect yours
agent.deferred: Found by search
agent.has_changes: Draft has changes
agent.held: Needs approval
agent.hidden: Hidden tools
agent.hidden_hint: These are allowed, but clients do not get them.
agent.missing_account: This agent acts through each person's own {{.Service}}, and you have no working account there, so its tools are not listed.
agent.no_tools: This agent serves no tools
agent.no_tools_hint: It binds no server that answers, or none of their tools is allowed.
agent.open_connection: Open the connection
agent.open_draft: Open the draft
agent.passes: Runs at once
agent.published: Published
agent.published_version: Version {{.Version}}
agent.rules_first: Rules first
agent.tools_hint: What the published version serves now.
agent.try_draft: Try the draft
agent.unavailable: The tools of {{.Name}} are unavailable.
agent.unpublished: Not published
agent.unpublished_hint: The agent's endpoint serves nothing until its draft is published.

client.command: Claude Code
client.create_key: Create a key
client.key_hint: A client that does not sign in needs an API key with the scope agents:run.
client.lead: Any MCP client that speaks streamable HTTP can use this agent.
client.others: Configuration for other clients
client.title: Connect a client
client.url: MCP URL
client.without_key: Sign in from the client instead, without a key

draft.add_account: Add another account
draft.add_server: Add a server
draft.advanced: Advanced
draft.all_tools_hint: All that the connection allows, now and later.
draft.always_asks: Always ask first
draft.ask_first: Ask first
draft.bindings_hint: Tick the accounts whose tools this agent gets.
draft.connect_account: Connect an account
draft.delete: Delete the agent
draft.delete_effect: Clients of {{.URL}} stop working, and none of the agent's waiting calls will run. Its versions, routines and watches go with it. This cannot be undone.
draft.delete_hint: Closes its endpoint, and erases the draft and every version.
draft.delete_question: Delete {{.Name}}?
draft.deleted_bindings:
  one: A connection that this draft binds has been deleted. Saving removes it from the draft.
  other: "{{.Count}} connections that this draft binds have been deleted. Saving removes them from the draft."
draft.each_persons: "Each person's own account: {{.Service}}"
draft.hint: Clients see nothing of a draft until it is published.
draft.instructions_hint: Optional. Told to the agent's model, and sent to each client when it connects.
draft.max_steps: Steps in a run
draft.max_steps_hint: How many turns the model may take for one prompt, up to 1,000.
draft.model_hint: With one, Sluice can run the agent in a chat or on a schedule.
draft.more: More options
draft.name_length: Longest tool name
draft.name_length_hint: Lower it for a client that takes only short names.
draft.narrowed: Answers everyone who may run the agent
draft.no_model: None, for MCP clients only
draft.no_own_tools: Connect an account of your own to see the tools, and to choose among them.
draft.own_accounts_hint: The agent acts as whoever calls it. For you, it uses {{.Accounts}}.
draft.partial: Only the first {{.Number}} connections are listed. Add any other from its own page.
draft.personal_hint: The agent acts as whoever calls it, and each person connects their account when they need it.
draft.platform: Sluice itself
draft.platform_hint: Agents, members, calls and health, as the person who calls. Every change waits for that person's approval.
draft.prefix: Start tool names with the prefix
draft.prefix_hint: One server in an agent may go without, and keep its own names.
draft.prompts: Serve its prompts
draft.resources: Serve its resources
draft.resources_hint: Whoever runs the agent can then read all of them, and no read waits for approval.
draft.review: Review and publish
draft.rules_first: A rule that matches a call decides it, whatever its group says.
draft.run_freely: Run freely
draft.save: Save draft
draft.settings: Tools and approval
draft.title: Draft
draft.tool_search: Let the model search for tools
draft.tool_search_hint: For an agent with many tools. Clients get a short list, and the model finds the rest when it needs them.
draft.use_account: Use this account
draft.use_own: Use each person's own
draft.visible: Always list its tools
draft.visible_tools: Always list only these
draft.unseen_hint: It is not shared with you, or has been deleted. You can keep it, narrow it or remove it.

versions.a_connection: An MCP server
versions.deleted_connection: A deleted connection
versions.empty: No versions yet
versions.empty_hint: Each time the draft is published, a version is kept here to roll back to.
versions.roll_back: Roll back
versions.roll_back_effect: A copy of it is published as the newest version, and clients get its tools and its approval policy at once. The draft stays as it is.
versions.roll_back_question: Roll back to version {{.Version}}?
versions.title: Versions
versions.version: Version {{.Version}}

# MCP clients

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

# Members

members.change_role: Change role
members.invitations: Open invitations
members.invitations_hint: To replace a lost link, invite the same address again.
members.joined: Joined
members.lead: The people and service accounts in this organization, their roles and their groups.
members.link_once: The link is shown only now, and works once. Whoever has it can use it, so send it privately.
members.member: Member
members.remove: Remove the member
members.remove_effect: They lose access at once. Their API keys, their MCP clients and the links that they issued stop working, and none of their waiting calls will run. The accounts of their own that they connected here are deleted.
members.remove_question: Remove {{.Name}}?
members.reset_lead: Send this link to {{.Email}}. It lets them choose a new password.
members.reset_link: Reset link
members.reset_title: Password reset link
members.revoke: Revoke the invitation
members.revoke_effect: Its link stops working. You can invite the address again.
members.revoke_question: Revoke the invitation to {{.Email}}?
members.role_effect: The change applies at once, to their API keys and MCP clients too. Links that they issued stop working.
members.role_question: Role of {{.Name}}
members.title: Members
members.you: You

invite.link_lead: Send this link to {{.Email}}. It lets them join.
invite.link_title: Invitation link
invite.mailed_lead: This link is on its way to {{.Email}} by mail. It lets them join.
invite.submit: Create the link
invite.title: Invite someone

groups.delete: Delete the group
groups.delete_effect: Its members lose the agents and connections that were shared with them only through it.
groups.delete_hint: Its members stay in the organization.
groups.empty: No groups yet
groups.empty_hint: A group stands for a team or a department when an agent or a connection is shared.
groups.new: New group
groups.size:
  one: Group of {{.Count}} member
  other: Group of {{.Count}} members
groups.title: Groups

service_account.badge: Service account
service_account.lead: A member for a bot. It acts only through keys that administrators issue, never signs in or approves, and stays when its author leaves.
service_account.new: New service account
service_account.submit: Create

service_role_hint.builder: Connects servers, builds agents, and uses them.
service_role_hint.member: Uses agents.
service_role_hint.operator: Uses agents, and may hold the operators' :view scopes.
service_role_hint.viewer: Sees agents and members, and changes nothing.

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
audit.any: Any
audit.clear: Clear
audit.done: Done
audit.empty: No events match
audit.empty_hint: Try fewer filters, or a longer period.
audit.export_csv: Export CSV
audit.export_jsonl: Export JSON Lines
audit.filter: Filter
audit.lead: Every change and every refused attempt, newest first.
audit.outcome: Outcome
audit.refused: Refused
audit.same_target: Its history
audit.since: First day (UTC)
audit.target: Target id
audit.text: Containing
audit.title: Audit log
audit.until: Last day (UTC)

# The person's account

account.change_password: Change the password
account.current: Current
account.current_password: Current password
account.download: Download
account.export: Your data
account.export_hint: Your profile, memberships, keys, MCP clients, own accounts, conversations' titles and audit events, as JSON. It holds no secret.
account.job: Your job
account.language: Language
account.language_field: Language of pages and mail
account.language_hint: It holds in all of your organizations.
account.language_unset: Until you save one, pages follow your browser and mail is in English.
account.lead: Signed in as {{.Email}}.
account.organizations: Your organizations
account.organizations_hint: The console shows one at a time.
account.password_hint: Changing it signs you out everywhere else, and disconnects your MCP clients.
account.profile: Your profile
account.profile_hint: An agent that looks you up through Sluice's own tools reads this.
account.rename: This organization
account.rename_hint: Its members see the name here and on invitations.
account.save_language: Save the language
account.save_profile: Save the profile
account.switch: Switch
account.title: Your account
account.works_on: What you work on

chat.delete: Delete
chat.delete_answer: Delete the conversation
chat.delete_effect: Its prompts, answers and runs are erased. Its calls stay in their log. This cannot be undone.
chat.delete_question: Delete this conversation?
chat.lead: Choose an agent to talk to.
chat.message: Message
chat.new: New chat
chat.no_agents: No agent has a model yet
chat.no_agents_hint: An administrator adds one under Models. Then choose it in an agent's draft, and publish the agent.
chat.not_connected: Not connected
chat.placeholder: Ask, or say what to do
chat.private: Private
chat.read_only: You can read this conversation, and not add to it.
chat.recent: Your conversations
chat.send: Send
chat.services: Your accounts
chat.shared_hint: Those who oversee runs can read this, unless it uses an account of your own.
chat.test_hint: This tries the draft. Its calls are real.
chat.title: Chat

run.by_routine: A routine, as {{.Name}}
run.connect: Connect
run.connect_hint: It opens in another tab. The agent goes on by itself once you have connected.
run.connect_title: The agent needs your account on {{.Service}}
run.conversation: Conversation
run.dropped: "The model's provider cannot take these tools, so they were left out: {{.Tools}}"
run.others_decide: Someone else decides this call.
run.result: What the model was told
run.skip: Go on without it
run.skipped: Skipped
run.step: Step {{.Number}}
run.steps: Steps
run.stop: Stop
run.version: Version {{.Version}}

run_status.awaiting_account: Waiting for an account
run_status.awaiting_approval: Waiting for approval
run_status.budget_exceeded: Over budget
run_status.cancelled: Cancelled
run_status.completed: Completed
run_status.failed: Failed
run_status.running: Working

runs.empty: No runs yet
runs.empty_hint: Each prompt that Sluice runs appears here, with its steps and its cost.
runs.title: Runs

spend.budget: Budget
spend.budget_hint: In US dollars, and empty for no limit. Each request to a model first reserves the most that it can cost.
spend.chart_hint: A bar for each day, in UTC, at the prices that you gave the models.
spend.cost: Cost
spend.earlier: Month before
spend.in_and_out: "{{.In}} tokens in, {{.Out}} out"
spend.later: Month after
spend.monthly: Budget for a month
spend.no_limit: No limit
spend.per_run: Budget for one run
spend.reserved: Reserved
spend.title: Spend
spend.tokens: Tokens
spend.unconfirmed: Unconfirmed
spend.unconfirmed_hint: Sluice did not see some requests end, as after a crash. Budgets count the most that they can have cost.
spend.usage: "{{.Tokens}} tokens · {{.Cost}}"

models.add: Add the model
models.anthropic_hint: The Messages API.
models.base_url: Base URL
models.base_url_hint: Empty for the provider's own API. For Ollama on this machine, http://localhost:11434/v1
models.delete: Delete the model
models.delete_effect: The runs of every agent that names it fail, until the agent is published with another.
models.delete_embedding_effect: Its key is deleted. Knowledge bases that use it are searched by words only.
models.delete_hint: Erases its key.
models.empty: No models yet
models.empty_hint: An agent needs one only for chats and routines. MCP clients bring their own.
models.input_price: Input price
models.key: API key
models.key_hint: It is sealed, and never shown again. Leave it empty for a server that needs none.
models.kind: Used for
models.lead: What Sluice runs agents on.
models.max_output: Output tokens in a turn
models.max_output_hint: Empty for the default.
models.model: Model
models.model_hint: As the provider names it.
models.name_hint: Optional. What people see when they choose it.
models.new: Add a model
models.no_key_hint: No key is stored.
models.openai_hint: OpenAI, Ollama, vLLM, OpenRouter and others with Chat Completions.
models.output_price: Output price
models.price_hint: US dollars for a million tokens.
models.provider: Provider
models.stored_key_hint: A key is stored. Leave this empty to keep it. A new provider or base URL drops it.
models.test: Test it
models.title: Models

routine.by_cron: At set times
routine.by_interval: At an interval
routine.consent: Consent and start
routine.cron: Cron expression
routine.cron_hint: Minute, hour, day of the month, month, day of the week. 0 9 * * 1-5 is 9:00 on weekdays.
routine.delete_effect: It will not run again. Its past runs stay, and one that is under way goes on.
routine.delete_hint: To stop it only for a while, pause it.
routine.edit: Edit or delete
routine.every: Every {{.Interval}}
routine.failing: Failing
routine.interval: Interval
routine.interval_hint: Like 30m or 24h, counted from now.
routine.next: Next run
routine.no_accounts: You have no account of your own yet
routine.no_accounts_hint: A watch reads one of them. Connect one first.
routine.pause: Pause
routine.prompt: Prompt
routine.report: Tell me
routine.report_always: After every check
routine.report_changes: When something has changed
routine.resume: Resume
routine.run_now: Run now
routine.runs_as: Runs as
routine.schedule: Schedule
routine.take_over: Resume it as me
routine.timezone: Time zone
routine.timezone_hint: Like Europe/Warsaw.
routine.timezone_told: Like Europe/Warsaw. The agent is told the date and time in this zone.

routine_delete.routines: Delete the routine
routine_delete.watches: Delete the watch

routine_empty.routines: No routines yet
routine_empty.watches: No watches yet

routine_example.routines: For example, have an agent sum up yesterday's tickets each morning.
routine_example.watches: For example, hear when a page in your wiki changes.

routine_lead.routines: Prompts that agents run on a schedule.
routine_lead.watches: Routines that only read one of your own accounts, and report to you alone.

routine_new.routines: New routine
routine_new.watches: New watch

routine_save.routines: Save
routine_save.watches: Consent and save

routine_status.active: Active
routine_status.awaiting_consent: Needs your consent
routine_status.disabled: Disabled
routine_status.paused: Paused

routine_terms.routines: It runs as whoever last set its prompt or schedule, without their own accounts. Calls wait for approval as they always do.
routine_terms.watches: You let the agent, as it is published now, use this account's read-only tools while you are away. A new sign-in to the account ends this consent.

routine_title.routines: Routines
routine_title.watches: Watches

allowances.empty: No tool is allowed unasked
allowances.empty_hint: Where an agent's binding permits it, an approval can also let its caller use that tool for a while.
allowances.for: Allowed for
allowances.given_by: By {{.Name}}
allowances.lead: Tools that a caller may use unasked for a while.
allowances.revoke: End the allowance
allowances.revoke_effect: The next time that {{.Caller}} uses this tool through {{.Agent}}, the call waits for approval again.
allowances.revoke_question: End the allowance for {{.Tool}}?
allowances.title: Allowances

unknown.done: It took effect
unknown.empty: Every outcome is known
unknown.empty_hint: A call appears here when it reached its server and the answer was lost.
unknown.hint: Check at the server, then say what you found. Any credits stay reserved until you do.
unknown.lead: Calls that may or may not have taken effect.
unknown.not_done: It did not
unknown.review: Settle it
unknown.send: Send it again
unknown.send_effect: If the first one took effect, this does the same thing twice. Where a quorum is needed, the others must approve again.
unknown.send_question: Send this call again?
unknown.title: Unknown outcomes

verdict.allow: Allow
verdict.deny: Deny
verdict.hold: Hold

gates.allow_for: Longest allowance, in minutes
gates.allow_for_hint: Lets an approver allow a tool for one caller for up to this long. Empty for never.
gates.approvers: Approvers
gates.approvers_hint: Who decides the calls that are held.
gates.binding_rules_hint: The first that matches decides a call. With none, the binding's approval setting does. They never loosen the connection's own rules.
gates.by_role: By role
gates.by_role_hint: Administrators, operators, and the member whose call it is.
gates.example: tool == 'refund' && args.amount > 100
gates.failed: "Rule {{.Number}} fails on these arguments, so the call would be held: {{.Cause}}"
gates.failed_denial: Rule {{.Number}} cannot be worked out for these arguments, so it denies the call.
gates.is_read_only: The tool is read-only
gates.matched: "Rule {{.Number}} matches: {{.Verdict}}."
gates.named: Named approvers
gates.named_hint: Only they see and decide these calls, whatever their role.
gates.no_match: No rule matches, so the approval setting of the agent's binding decides.
gates.nobody: Tick at least one person or group.
gates.not_requester: Not the person who asked
gates.of: Rules and approvers for {{.Name}}
gates.open: Rules and approvers
gates.quorum: Approvals needed
gates.quorum_hint: One rejection is always enough.
gates.quorum_of:
  one: "{{.Count}} approval"
  other: "{{.Count}} approvals"
gates.reason: Reason, optional
gates.rule_count:
  one: "{{.Count}} rule"
  other: "{{.Count}} rules"
gates.rules: Rules
gates.rules_help: Conditions are CEL, over tool, args, read_only and caller (kind, name, email, role, group_ids). Empty a condition to remove its rule. Saving or trying adds another empty one.
gates.then: Then
gates.tool_hint: By the server's own name, or with the prefix.
gates.try: Try the rules
gates.try_hint: As you would be the caller. Nothing is saved or called.
gates.try_title: Try them on a sample call
gates.unreadable: "These arguments cannot be read: {{.Cause}}."
gates.when: "Rule {{.Number}}: when"
gates.who: Who approves

unknown_tools.title: The server has no tool with these names.
unknown_tools.hint: A setting does nothing for a name that fits no tool.
unknown_tools.in_rule: in rule {{.Number}}
unknown_tools.more: And {{.Number}} more.
unknown_tools_in.allowed_tools: among the allowed tools
unknown_tools_in.visible_tools: among the tools that are always listed
unknown_tools_in.read_only_overrides: in the read-only standing
unknown_tools_in.safe_to_repeat: among the tools that are safe to repeat
unknown_tools_in.prices: in the prices
unknown_tools_in.tool: in the sample call

controls.as_hinted: As the server says
controls.price: Credits a call
controls.read_only: Only an administrator can change this.
controls.reads: Only reads
controls.repeat: Safe to repeat
controls.rules_hint: They hold for every agent that binds this connection, and no agent can loosen them. The first that matches counts.
controls.save_hint: Holds from the next call, for every agent.
controls.standing: Treat it as
controls.title: Controls
controls.tool: Tool {{.Number}}
controls.tools_hint: Overrule a read-only hint, set a price, or let Sluice send a call again when its answer is lost.
controls.writes: Changes things

changes.accept: Accept those ticked
changes.accept_hint: Read each change first. A model follows what a description says.
changes.count:
  one: "{{.Count}} tool is new or has changed."
  other: "{{.Count}} tools are new or have changed."
changes.empty: Nothing has changed
changes.empty_hint: The server's tools are as they were when first seen, or last accepted.
changes.new: New
changes.review: Review the changes
changes.title: Changes
changes.until_accepted: Until a new or changed tool is accepted

on_change.block: Hide it
on_change.hold: Hold its calls
on_change.notify: Only notify

on_change_hint.block: No client or model sees it, or can call it.
on_change_hint.hold: Each one waits for approval, whatever the agent says.
on_change_hint.notify: It keeps working, but cannot become read-only.

credits.amount: Credits
credits.available: Available
credits.cap: Monthly cap
credits.caps: Caps
credits.caps_hint: For each calendar month, in UTC. A member's cap covers their keys, clients and runs.
credits.count:
  one: "{{.Count}} credit"
  other: "{{.Count}} credits"
credits.empty: Nothing yet. Grant credits, then give tools a price under their connection's Controls.
credits.entry: Entry
credits.for: For
credits.grant: Grant
credits.holder: Member or agent
credits.lead: What priced tools may use. A call reserves its price before anyone is asked to approve it.
credits.ledger: Ledger
credits.note: Note, optional
credits.reserved: Reserved
credits.set_cap: Set the cap
credits.the_agent: The agent {{.Name}}
credits.title: Credits
credits.used: Used this month

entry.grant: Granted
entry.release: Released
entry.reserve: Reserved
entry.settle: Spent

home.all_calls: In all
home.all_servers: All servers
home.by_agent: By agent
home.calls_reading: "{{.Calls}} in all, {{.Failed}} failed or unknown"
home.decided: Calls decided
home.failed: Failed or unknown
home.inbox: Open the inbox
home.median: Median
home.more_unknown: More calls have an unknown outcome
home.more_waiting:
  one: "{{.Count}} more call waits for approval"
  other: "{{.Count}} more calls wait for approval"
home.new: Publish your first agent
home.new_hint: Connect a server, choose its tools, and decide which of them must ask first.
home.no_calls: No calls in this period
home.no_decisions: No decisions in this period
home.no_servers: No server is connected yet.
home.no_spend: Models have cost nothing this month
home.nothing_down: Nothing is down.
home.nothing_waits: Nothing is waiting for you.
home.other: Other
home.own_account: Your own account
home.see_agents: See the agents
home.servers: Servers
home.shared_account: The organization's account
home.spend: Spend on models
home.start: Get started
home.this_month: This month
home.title: Home
home.used_up: Used up
home.viewer: Nothing needs you
home.viewer_hint: As a viewer you can look at agents, routines and members. If you are named as the approver of a call, it appears here.
home.waiting: Waiting for you
home.waits: Time to a decision

activity.any_agent: Any agent
activity.any_status: Any status
activity.any_time: Any time
activity.empty_hint: Each call of a tool appears here, with its way from request to result.
activity.lead: What agents have done, newest first. Other people's own accounts stay private.
activity.lead_own: What agents have done for you, your keys and your clients, newest first.
activity.no_matches: Nothing matches
activity.none_so_far: Nothing in this part of the log
activity.none_so_far_hint: The log is long, so it is searched a part at a time. Go on to the older calls.
activity.period: Period
activity.search: Search
activity.search_calls: Tool, agent or caller
activity.search_runs: Agent or caller
activity.title: Activity
activity.took: Took

period.24h: 24 hours
period.30d: 30 days
period.7d: 7 days

period_start.24h: 24 hours ago
period_start.30d: 30 days ago
period_start.7d: 7 days ago

timeline.approved: Approved by {{.Name}}
timeline.asked: "These people were asked: {{.Names}}"
timeline.download: The result is too long to show. Download it.
timeline.held: Held for approval
timeline.in_doubt: Sent once before, and the answer was lost
timeline.not_stored: The call went straight through, so its arguments and its result were not stored.
timeline.of_call: This call's timeline
timeline.rejected: Rejected by {{.Name}}
timeline.requested: Requested
timeline.result: Result
timeline.run: The run that made this call
timeline.server_tool: Tool at the server
timeline.settled: Settled by {{.Name}}
timeline.waiting: Waiting for a decision
timeline.withheld: The result is not shown to you. Its caller can read it.
asking.all: Everything asks first
asking.changes: Changes ask first
asking.none: Everything runs freely
asking.reads: Reads ask first

tool_group.changes: Changes
tool_group.reads: Reads

tool_group_hint.changes: not marked read-only
tool_group_hint.reads: marked read-only

tool_group_tick.changes: Choose every tool that changes something
tool_group_tick.reads: Choose every tool that only reads

add_to.choose: Choose an agent.
add_to.has_it: Has it already
add_to.lead: "{{.Server}} goes into the agent's draft. Clients get its tools once you publish."
add_to.new: A new agent
add_to.submit: Add and choose tools
add_to.title: Add to an agent

in_place.again: Start again
in_place.all_categories: All categories
in_place.back: Back
in_place.by_url: Connect by URL
in_place.close: Close
in_place.close_tab: You can close this tab, and go on in the one where you started.
in_place.failed: The sign-in did not succeed
in_place.failed_hint: No agent was changed.
in_place.sign_in: Sign in at the provider
in_place.sign_in_hint: It opens in another tab. Come back here when you have finished.
in_place.signed_in: I have signed in
in_place.unfinished: The sign-in has not finished yet.

publish.back: Back to the draft
publish.chosen_tools: Chosen tools
publish.effect: Clients get it at once. You can roll back under Versions.
publish.exact: The exact changes, as JSON
publish.first: What the first version will have
publish.loosens: No longer asks
publish.no_servers: This draft binds no server, so the agent will have no tools.
publish.nothing: Nothing to publish
publish.nothing_hint: The draft is the same as the published version.
publish.removed_effect: The agent loses its tools, and calls that wait for approval through it will not run.
publish.since: Changes since version {{.Version}}
publish.submit: Publish version {{.Version}}

publish_fate.added: New
publish_fate.changed: Changed
publish_fate.removed: Removed

publish_switch.false: "Off"
publish_switch.true: "On"

try.as_form: Clear and use the form
try.as_json: Edit as JSON
try.default: "Default: {{.Value}}"
try.exact: The exact result, as JSON
try.fill_in: The tool needs this.
try.find: Find a tool
try.held: The call waits for approval. Its result will appear here.
try.is_real: This is a real call, made as you.
try.json: Arguments, as JSON
try.missing: The agent does not serve this tool now. Its overview says which tools it has, and why any are missing.
try.no_arguments: This tool names no arguments.
try.open_approval: Open the approval
try.required: Required
try.result: Result
try.schema: The tool's schema
try.see_why: Open the overview
try.submit: Call the tool
try.title: Try a tool

argument_kind.integer: A whole number
argument_kind.json: JSON
argument_kind.lines: One on each line
argument_kind.number: A number
argument_kind.text: Text

argument_problem.choice: Choose one of the values.
argument_problem.integer: Enter a whole number, such as 42.
argument_problem.json: Enter JSON, with any text in quotation marks.
argument_problem.lines: Enter text, one value on each line.
argument_problem.number: Enter a number with a point for its decimals, such as 19.90.
argument_problem.text: Enter text.

start.agent_name: Assistant
start.ask: Then ask the model for something that needs approval, such as a change.
start.ask_again: Your calls arrive. Now ask the model for something that needs approval, such as a change.
start.done: The first call has been approved
start.invite: Invite your team
start.lead: Put a server behind Sluice, and approve a first call to it.
start.name: Agent name
start.name_hint: Clients reach these tools through an agent, which has an address of its own.
start.never_asks: Every tool of this agent runs freely, so no call will wait for approval.
start.open_agent: Open the agent
start.other_clients: Other clients
start.own_server: A server by its URL
start.pick_another: Pick another
start.publish: Publish the agent
start.title: Get started
start.use_key: Use an API key
start.waiting: Waiting for the first call…
start.waiting_held: Waiting for a call that asks first…

start_step.approve: Approve a call
start_step.client: Add it to your client
start_step.connect: Connect it
start_step.pick: Pick a server
start_step.tools: Choose its tools
arguments.exact: Exact JSON
arguments.item: Item {{.Number}}
arguments.less: Show less
arguments.more_characters:
  one: "Show {{.Count}} more character"
  other: "Show {{.Count}} more characters"
arguments.more_items:
  one: "Show {{.Count}} more item"
  other: "Show {{.Count}} more items"
arguments.none: This call has no arguments.
arguments.undeclared: Not in the schema

shortcut.approve: Approve
shortcut.close: Close
shortcut.enabled: Use these keys
shortcut.hint: "A decision takes two keys: the first goes to its button, and Enter presses it."
shortcut.json: Show the exact JSON
shortcut.leave: Go from the note back to the call
shortcut.move: Next, previous
shortcut.next: Next call
shortcut.note: Write a note
shortcut.open: Open the call's page
shortcut.previous: Previous call
shortcut.reject: Reject
shortcut.tick: Tick the call
shortcut.title: Keyboard shortcuts
shortcut.unfold: Unfold long values

month.april: April
month.august: August
month.december: December
month.february: February
month.january: January
month.july: July
month.june: June
month.march: March
month.may: May
month.november: November
month.october: October
month.september: September

research.allowance: Candidates at most
research.at_least: at least {{.Number}} a search
research.attribution: "Data: {{.Sources}}"
research.cancel: Cancel the search
research.charged: Credits spent
research.connect: Connect a client
research.country_hint: Two letters, like GB or US.
research.details: Details
research.duplicates: Duplicates
research.empty: No searches yet
research.empty_hint: Start one here or from an MCP client. Only you see your searches.
research.enforced: Enforced
research.evidence: Evidence
research.filtered: Filtered out
research.free: Free
research.get_quote: Get a quote
research.held: Credits held
research.held_out: Held out
research.how_many: Number of leads
research.lead: Find businesses and people, with evidence for each and a limit on what it costs.
research.leads: Leads
research.most: Credits at most
research.new: New search
research.no_leads: No leads
research.no_leads_hint: That does not prove that there are none. Try other words, fewer filters or another source.
research.not_guaranteed: Not guaranteed
research.off: Research is not switched on
research.off_hint: An administrator switches it on by setting up a source, such as Google Maps or OpenStreetMap.
research.one_a_line: One on each line.
research.per_candidate:
  one: "{{.Count}} credit a candidate"
  other: "{{.Count}} credits a candidate"
research.per_lead:
  one: "{{.Count}} credit a lead"
  other: "{{.Count}} credits a lead"
research.pipelines: Pipelines
research.quote: Quote
research.quote_hint: A quote is free, and starts nothing.
research.rating:
  one: "Rated {{.Rating}} in {{.Count}} review"
  other: "Rated {{.Rating}} in {{.Count}} reviews"
research.released: Credits released
research.search: Search
research.searches: Searches
research.set_up: Set up a source
research.settle: Settle the call
research.some_held: "{{.Number}} held"
research.some_of: "{{.Some}} of {{.All}}"
research.source: Source
research.sources: Sources
research.spendable: Credits that you can spend
research.start: Start the search
research.start_hint: The quote is held while the search runs, and what it does not use is released.
research.terms: Filters and limitations
research.title: Research
research.tools: The research tools
research.under_way: The search goes on if you leave this page.

criterion.category: Category
criterion.city: City
criterion.companyDomain: Company domains
criterion.companyEmployeeSize: Company sizes
criterion.country: Country
criterion.decisionMakerTitles: Titles of decision makers
criterion.industry: Industries
criterion.keyword: Keyword
criterion.maxRating: Highest rating
criterion.minRating: Lowest rating
criterion.noEmail: No e-mail address
criterion.noSocials: No social profiles
criterion.noWebsite: No website
criterion.personTitle: Job titles
criterion.requiredChannels: Wanted contact details
criterion.seniority: Seniority
criterion.state: State or region

lead_channel.email: E-mail
lead_channel.linkedin: LinkedIn
lead_channel.phone: Telephone

lead_source.google_maps: Google Maps
lead_source.linkedin: LinkedIn
lead_source.openstreetmap: OpenStreetMap
lead_source.shopify: Shopify

lead_source_about.google_maps: Local businesses from the Places API, with your key.
lead_source_about.linkedin: People, through a data vendor's MCP tool.
lead_source_about.openstreetmap: Local businesses from an Overpass server, without a key.
lead_source_about.shopify: Online stores, through a data vendor's MCP tool.

lead_source_terms.google_maps: Google bills you for each page. Sluice stores and exports leads, which Google's standard terms restrict, so check that your agreement allows it.
lead_source_terms.linkedin: Sluice does not contact LinkedIn. Every member who researches can have this tool called, under its connection's rules.
lead_source_terms.openstreetmap: The public Overpass server is for light use, so run your own if you rely on it. Credit OpenStreetMap wherever you show its leads.
lead_source_terms.shopify: Sluice does not contact Shopify. Every member who researches can have this tool called, under its connection's rules.

lead_feedback.already_known: Already known
lead_feedback.do_not_contact: Do not contact
lead_feedback.not_a_fit: Not a fit
lead_feedback.wrong_data: Wrong data

lead_employment.consistent: The vendor lists this employer as current. Not verified.
lead_employment.unconfirmed: Employment is unconfirmed.

job_status.CANCELLED: Cancelled
job_status.COMPLETE: Complete
job_status.EMPTY: Empty
job_status.FAILED: Failed
job_status.PARTIAL: Partial
job_status.QUEUED: Queued
job_status.RUNNING: Running

job_kind.sample: Sample
job_kind.scheduled: Scheduled
job_kind.search: One-off

stop_reason.access_lost: Whoever started it lost their access.
stop_reason.allowance_spent: It looked at as many candidates as its quote allowed.
stop_reason.area_not_found: The map has no boundary of this name. Try the local or official name.
stop_reason.cancelled: It was cancelled.
stop_reason.page_limit: The source's pages went on without enough leads.
stop_reason.provider_error: The source failed.
stop_reason.provider_outcome_unknown: The vendor's answer was lost.
stop_reason.provider_quota: The source takes no more requests for now.
stop_reason.restored: Sluice was restored from a backup.
stop_reason.source_exhausted: The source had no more results.
stop_reason.source_limit: It reached the source's limit for one query. There may be more.
stop_reason.source_unavailable: The source became unavailable.
stop_reason.target_reached: It found as many leads as were asked for.

pipeline.approve: Approve and start
pipeline.approve_hint: Once you approve, it runs exactly as shown and spends your credits without asking again.
pipeline.approved: Any edit voids your approval of
pipeline.broadened: "Ignored: the whole country is searched."
pipeline.decline: Decline
pipeline.delete: Delete pipeline
pipeline.delete_effect: It will not run again, and a search under way is cancelled. Its past searches keep their leads, but a new pipeline would deliver and charge for them again.
pipeline.empty: No pipelines yet
pipeline.empty_hint: A pipeline repeats a search on a schedule that you approve, and delivers each lead once.
pipeline.exclude: Exclude
pipeline.exclude_effect: It leaves this pipeline's leads and its export for good. Nothing is refunded.
pipeline.exclude_question: Exclude {{.Name}}?
pipeline.excluded: Excluded
pipeline.interval_hint: Like 24h, counted from the approval. At least 1h.
pipeline.new: New pipeline
pipeline.new_leads: New leads a run
pipeline.no_excluded_hint: The leads that you exclude are kept here.
pipeline.no_leads_hint: Run a sample to see what it finds.
pipeline.one: Pipeline
pipeline.per_month: Credits for a month, at most
pipeline.per_run: Credits for one run, at most
pipeline.quoted: "At today's tariff: up to {{.Number}}"
pipeline.reason: Reason
pipeline.runs: Latest searches
pipeline.sample: Run a sample
pipeline.sample_effect: "Leads at most: {{.Leads}}. Credits at most: {{.Credits}}. A sample approves nothing, and its leads are not delivered again."
pipeline.save: Save pipeline
pipeline.save_hint: Saving runs nothing. A new or changed pipeline waits until you approve it.
pipeline.used: "Used this month: {{.Number}}"
pipeline.yes: "Yes"

pipeline_status.active: Active
pipeline_status.awaiting_approval: Waits for approval
pipeline_status.draft: Draft
pipeline_status.paused: Paused

sourcing.arguments: The tool's arguments
sourcing.arguments_hint: A map in CEL, from search, page, offset, limit and cursor.
sourcing.available: Available
sourcing.candidates: Candidates for each lead
sourcing.candidates_hint: Where candidates cost credits, this sets the quote.
sourcing.connection: Connection
sourcing.enabled: Members can search this source
sourcing.key: API key
sourcing.key_hint: Leave it empty to keep the stored key. A new URL drops that.
sourcing.minimum: Least credits for a search
sourcing.minimum_hint: A search with nothing to charge for stays free.
sourcing.next: The next page
sourcing.next_hint: A cursor, or true or false, from result. If empty, a full page has a next one.
sourcing.no_vendor: No vendor is connected
sourcing.no_vendor_hint: This source is a tool on a data vendor's MCP server. Connect that for the organization first.
sourcing.page_size: Records on a page
sourcing.per_candidate: Credits for a candidate
sourcing.per_candidate_hint: For each new record that is looked at, delivered or not.
sourcing.per_record: Credits for a lead
sourcing.record: One lead
sourcing.record_hint: "A map in CEL, from item. Its fields: {{.Fields}}."
sourcing.records: The list of records
sourcing.records_hint: In CEL, from result.
sourcing.remove: Delete source
sourcing.remove_effect: Its key and settings are deleted. Open searches end with what they have, and its pipelines fail until it is set up again. Delivered leads stay.
sourcing.remove_hint: To stop it only for a while, switch it off above.
sourcing.save: Save source
sourcing.tariff: Tariff
sourcing.tool: Tool
sourcing.unavailable: Unavailable
sourcing.unconfigured: Not set up
sourcing.url: Base URL
sourcing.url_hint: Leave it empty for the provider's own server.
materials.add: Add
materials.agent_hint: Each caller gets only those that are shared with them.
materials.create: Create
materials.delete: Delete
materials.delete_agents: These agents bind it. They go on without it, and it must be unticked before they are published again.
materials.delete_hint: This cannot be undone.
materials.description: Description
materials.details: Details
materials.draft_hint: What the agent can look up and follow. An edit to one of these reaches it at once, and a changed choice once it is published.
materials.edit: Edit
materials.other_agents:
  one: "{{.Count}} agent that you cannot see"
  other: "{{.Count}} agents that you cannot see"
materials.source: As the model reads it
materials.text: Text
materials.title: Knowledge
materials.unseen: Deleted, or not shared with you
materials.unused: No agent yet
materials.used_by: Used by

material_title.collection: Knowledge bases
material_title.context: Context files
material_title.project: Projects
material_title.skill: Skills

material_new.collection: New knowledge base
material_new.context: New context file
material_new.project: New project
material_new.skill: New skill

material_lead.collection: Documents that agents search, and cite in their answers.
material_lead.context: Standing facts that agents are told in every run, or read when they need them.
material_lead.project: Conversations that share instructions and a default agent.
material_lead.skill: Procedures that an agent loads when a task calls for one.

material_empty.collection: No knowledge bases yet
material_empty.context: No context files yet
material_empty.project: No projects yet
material_empty.skill: No skills yet

material_example.collection: Gather a handbook, policies or manuals in one, and bind it in an agent's draft.
material_example.context: Write down once what several agents must know, such as your tone of voice or a glossary.
material_example.project: A project keeps the conversations about one piece of work together. You see those that you create, and those that are shared with you.
material_example.skill: Write down the steps of a task, such as handling a refund, or import a SKILL.md.

material_description.collection: Optional. What it covers, so that the model knows when to search it.
material_description.context: Optional. If the file is read on demand, the model chooses by this.
material_description.project: "Optional. For people: the model is not told it."
material_description.skill: When to use it. This is all that the model knows before it loads the skill.

material_sharing.collection: This decides who sees, searches and binds the knowledge base. An agent that binds it finds nothing in it for anyone else.
material_sharing.context: This decides who sees and binds the context file. An agent that binds it works without it for anyone else.
material_sharing.project: This decides who sees the project, reads its instructions and begins conversations in it. Each person's list has only their own.
material_sharing.skill: This decides who sees and binds the skill. An agent that binds it works without it for anyone else.

material_deletion.collection: All of its documents are deleted with it.
material_deletion.context: No run is told its text from now on.
material_deletion.project: Its conversations stay under Chat, and go on without its instructions.
material_deletion.skill: Its resources are deleted with it.

skills.add_resource: Add a resource
skills.body: Steps
skills.body_hint: In Markdown. The model reads this once it has chosen the skill.
skills.front_matter: The imported file's front matter
skills.import: Import a SKILL.md
skills.import_hint: Its front matter gives the name and the description, and everyone can use it. Or write a skill below.
skills.import_submit: Import
skills.no_resources: This skill has no resources.
skills.resource_deletion: The model can no longer read it, even if the skill's steps still name it.
skills.resource_file: Or a text file
skills.resource_file_hint: Without a name above, the file's own is used.
skills.resource_name_hint: As the steps call it, such as references/rates.md. It replaces any of the same name.
skills.resources: Resources
skills.resources_hint: References and templates that the model can read. Nothing ever runs them.

context_files.body_hint: An edit reaches the next run of every agent that binds the file.
context_files.mode: When the model gets it

context_mode.inject: In every run
context_mode.link: On demand

context_mode_hint.inject: All of it goes into the instructions, so keep it short.
context_mode_hint.link: The model is told its name, and reads it when it needs to.

bases.all_documents: All documents
bases.hybrid: Words and meaning
bases.model: Embedding model
bases.model_hint: With one, the search also goes by meaning, and every document and query is sent to it. An administrator adds one under Models.
bases.no_hits: Nothing matches
bases.no_hits_hint: Try other words, as the documents would put it.
bases.no_model: "None: search by words only"
bases.search: Search
bases.search_label: Search as an agent would
bases.search_placeholder: Words or a question

documents.add: Add documents
documents.add_hint: Text, Markdown, HTML, CSV, PDF or Word (.docx), up to 10 MiB each. A scanned PDF needs text recognition first.
documents.added: Added
documents.choose: Choose one or more files.
documents.count:
  one: "{{.Count}} document"
  other: "{{.Count}} documents"
documents.deletion: No search finds it from now on. What conversations have already quoted stays in them.
documents.empty: No documents yet
documents.empty_hint: Each document is cut into passages, which a search finds and cites.
documents.line: line {{.Line}}
documents.lines: lines {{.First}}–{{.Last}}
documents.not_added: "{{.Name}} was not added."
documents.page: page {{.Page}}
documents.passage: passage {{.Number}}
documents.passages:
  one: "{{.Count}} passage"
  other: "{{.Count}} passages"
documents.progress: "{{.Done}} of {{.Total}}"
documents.replace: Replace documents of the same name
documents.retry: Try again
documents.too_many: "Nothing was added: together, these files are larger than the limit of {{.Limit}} MiB. Add fewer at a time."
documents.too_many_files: "Nothing was added: the form has more than {{.Limit}} files and fields. Add fewer files at a time."
documents.upload: Upload

document_format.csv: CSV
document_format.docx: Word
document_format.html: HTML
document_format.markdown: Markdown
document_format.pdf: PDF
document_format.text: Text

document_status.embedding: Embedding
document_status.failed: Failed
document_status.queued: Waiting
document_status.reading: Reading
document_status.ready: Ready

projects.begin: Begin a conversation
projects.conversations: Your conversations
projects.default_agent: Default agent
projects.default_agent_hint: A published agent with a model. A conversation can begin with another.
projects.instructions_hint: Told to the model in each of the project's conversations, after the agent's own.
projects.no_agent: None
projects.no_conversations: You have no conversations in this project yet.
projects.no_instructions: This project has no instructions.
projects.other_agent: An agent that you cannot run

model_kind.chat: Agents
model_kind.embedding: Embeddings

model_kind_hint.chat: A language model that takes an agent's turns.
model_kind_hint.embedding: Lets a knowledge base be searched by meaning.
