# The texts of this area in English. Those that several areas use are in api/console/text.

done.deleted: Deleted.
done.uploaded: Uploaded. Each document can be found once it has been read.

materials.add: Add
materials.create: Create
materials.delete: Delete
materials.delete_agents: These agents bind it. They go on without it, and it must be unticked before they are published again.
materials.delete_hint: This cannot be undone.
materials.description: Description
materials.details: Details
materials.edit: Edit
materials.other_agents:
  one: "{{.Count}} agent that you cannot see"
  other: "{{.Count}} agents that you cannot see"
materials.source: As the model reads it
materials.text: Text
materials.unused: No agent yet
materials.used_by: Used by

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

context_mode_hint.inject: All of it goes into the instructions, so keep it short.
context_mode_hint.link: The model is told its name, and reads it when it needs to.

bases.all_documents: All documents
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
