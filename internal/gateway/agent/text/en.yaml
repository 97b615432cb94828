agent.about_revision: It is about revision {{.Revision}} of the draft of {{.Agent}}.
agent.arguments_not_object: The arguments must be a JSON object.
agent.binding_needs_connection: A binding to the organization's account names a connection, and no other does.
agent.binding_needs_service: A personal binding names a service, and no other does.
agent.caller_lost_access: The caller may no longer run this agent.
agent.caller_no_person: The caller no longer speaks for a person.
agent.connection_bound_twice: The connection {{.Name}} is bound twice.
agent.connection_gone: There is no such connection. It may have been deleted.
agent.connection_not_shared: The connection {{.Name}} is not shared with you, so you cannot allow more of its tools or hold fewer of its calls.
agent.connection_off: The tool {{.Tool}} is not served while its connection is switched off.
agent.connection_switched_off: The connection was switched off.
agent.connection_unbound: The agent no longer binds the connection.
agent.connection_url_changed: The connection's URL changed.
agent.connection_was_deleted: The connection was deleted.
agent.draft_changed: The draft has been changed since revision {{.Revision}}. Read it again.
agent.embedding_model: This is an embedding model, which cannot run an agent.
agent.has_no_model: This agent has no model, so only MCP clients can use it. Choose one in its draft.
agent.held_all: Every call through this connection needs approval.
agent.held_changed: This tool is new or has changed, and nobody has accepted that yet.
agent.held_platform: This tool changes something in Sluice.
agent.held_read: Reads ask first in this agent.
agent.held_write: This tool is not known to be read-only.
agent.hidden_blocked: A tool that is blocked has this name.
agent.hidden_changed: It is new or has changed, and nobody has accepted that yet.
agent.hidden_reserved: Names that start with {{.Prefix}} are reserved.
agent.hidden_taken: A tool of {{.Name}} has this name.
agent.hidden_unlisted: The name may belong to {{.Name}}, whose tools are not known yet.
agent.material_gone.collection: There is no such knowledge base. It may have been deleted.
agent.material_gone.context: There is no such context file. It may have been deleted.
agent.material_gone.skill: There is no such skill. It may have been deleted.
agent.name_empty: Give the agent a name.
agent.no_mere_draft: This agent has been published, so it is no mere draft. A person can delete it in the console.
agent.no_such_model: There is no such model.
agent.no_such_service: The catalog has no such service, so nobody could connect an account on it.
agent.no_such_tool: This agent has no tool named {{.Tool}}.
agent.no_such_tool_because: This agent has no tool named {{.Tool}}. {{.Advice}}
agent.not_published: This agent has no published version yet. Publish it first.
agent.not_your_draft: Only whoever created a draft can discard it.
agent.platform_always_held: Each change through the platform needs an approval of its own.
agent.platform_bound_twice: The platform is bound twice.
agent.platform_prefix_taken: The agent has another binding named platform, so two servers would share a prefix. Rename that connection.
agent.prefix_taken: The agent has another binding named {{.Name}}, so two servers would share a prefix. Rename that connection, or bind only one.
agent.reads_cannot_wait: Reading a resource or a prompt cannot wait for approval. Hold only writes, or switch those off.
agent.service_bound_twice: Each person's own {{.Service}} is bound twice.
agent.signed_in_again: The account has been signed in to again since this watch was consented to.
agent.tool_blocked: The tool {{.Tool}} is new or has changed, and is not served until someone accepts that.
agent.tool_changed: The server changed the tool's definition.
agent.tool_disallowed: The tool is no longer allowed.
agent.tool_withdrawn: The server no longer offers the tool.
agent.tools_not_known: The tools of {{.Name}} are not known yet. {{.Cause}}
agent.two_without_prefix: Only one binding may go without a prefix.
agent.was_deleted: The agent was deleted.
