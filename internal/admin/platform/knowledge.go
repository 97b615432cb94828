package platform

import (
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
	"sluice/internal/servers/model"
)

// knowledgeTools make and read what agents know. None deletes a material, or changes who may see one.
var knowledgeTools = []tool{
	{
		name: "list_skills", operation: op.Spec(knowledge.Skills.List),
		description: "List the skills: procedures that an agent loads on demand. A spec binds them as skill_ids.",
	},
	{
		name: "get_skill", operation: op.Spec(knowledge.GetSkill),
		description: "Read a skill: its body, the names of its resources and the agents that bind it.",
	},
	{
		name: "create_skill", operation: op.Spec(knowledge.CreateSkill),
		description: "Save a procedure as a skill, such as one that has just worked. Its description must say when to use it, since a model chooses by that.",
	},
	{
		name: "import_skill", operation: op.Spec(knowledge.ImportSkill),
		description: "Create a skill from the whole text of a SKILL.md, with its front matter.",
	},
	{
		name: "update_skill", operation: op.Spec(knowledge.UpdateSkill), destroys: true, idempotent: true,
		description: "Change a skill, and keep the fields that you leave out. Read it first with get_skill. Every agent that binds it gets the change at once.",
	},
	{
		name: "add_skill_resource", operation: op.Spec(knowledge.AddResource), destroys: true, idempotent: true,
		description: "Attach a reference or a template to a skill, in place of any of the same name. It is text for a model to read, and is never run.",
	},
	{
		name: "get_skill_resource", operation: op.Spec(knowledge.GetResource),
		description: "Read one of a skill's resources, by the id that get_skill gives it.",
	},

	{
		name: "list_context_files", operation: op.Spec(knowledge.ContextFiles.List),
		description: "List the context files, each with its mode. A spec binds them as context_ids.",
	},
	{
		name: "get_context_file", operation: op.Spec(knowledge.GetContextFile),
		description: "Read a context file: its body, its mode and the agents that bind it.",
	},
	{
		name: "create_context_file", operation: op.Spec(knowledge.CreateContextFile),
		description: "Save standing material for agents. With inject it is in the instructions of every run, so keep it short. With link it is read on demand.",
	},
	{
		name: "update_context_file", operation: op.Spec(knowledge.UpdateContextFile), destroys: true, idempotent: true,
		description: "Change a context file, and keep the fields that you leave out. Every agent that binds it gets the change in its next run.",
	},

	{
		name: "list_knowledge_bases", operation: op.Spec(knowledge.Bases.List),
		description: "List the knowledge bases. A spec binds them as collection_ids.",
	},
	{
		name: "list_embedding_models", operation: op.Spec(model.ListEmbedding),
		description: "List the embedding models. A knowledge base that names one is searched by meaning as well as by words.",
	},
	{
		name: "create_knowledge_base", operation: op.Spec(knowledge.CreateBase),
		description: "Create an empty knowledge base, to fill with add_document. It needs no embedding model.",
	},
	{
		name: "add_document", operation: op.Spec(knowledge.AddDocument), destroys: true,
		description: "Add a text, Markdown, HTML, CSV, PDF or Word (.docx) document to a knowledge base. It is taken in afterwards: give wait, like 30s, and check that its status is ready.",
	},
	{
		name: "list_documents", operation: op.Spec(knowledge.ListDocuments),
		description: "List a knowledge base's documents, newest first, each with its status and why it failed if it did.",
	},
	{
		name: "get_document", operation: op.Spec(knowledge.GetDocument),
		description: "Read how far a document has been taken in. With wait, like 30s, it answers once that has ended.",
	},
	{
		name: "search_knowledge", operation: op.Spec(knowledge.Search),
		description: "Search one knowledge base, or all that you may see. Each hit is a passage, with the document and the place to cite.",
	},

	{
		name: "list_projects", operation: op.Spec(knowledge.ListProjects),
		description: "List the ids and names of the projects that you may see.",
	},
	{
		name: "get_project", operation: op.Spec(knowledge.GetProject),
		description: "Read a project: its instructions, its default agent and the ids of your conversations in it. To work in it, give run_agent its id as project_id.",
	},
	{
		name: "create_project", operation: op.Spec(knowledge.CreateProject),
		description: "Create a project: instructions that each of its conversations gets, and a default agent. It is private unless you give sharing.",
	},
}
