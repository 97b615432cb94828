package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func (b *browser) pick(label string, files ...string) {
	b.t.Helper()
	perform(b, "choose files", chromedp.SetUploadFiles(b.find("label", label)+".control", files))
}

func TestConsoleGivesAnAgentKnowledge(t *testing.T) {
	t.Parallel()
	h := newHosted(t, "writes", using("sluice_search_knowledge", `{"query":"refund"}`))
	b := shared(t).browser(t).become(h.owner)
	perform(b, "size the window", chromedp.EmulateViewport(1280, 860))
	b.open("/agents", 200)
	b.press("Knowledge", 200)
	b.sees("No knowledge bases yet")
	b.press("New knowledge base", 200)
	b.fill("Name", "Handbook")
	b.fill("Description", "Our policies on returns and delivery.")
	b.press("Create", 200)
	base := b.path()
	b.pick("Add documents", saved(t, "handbook.md", h.owner.sample("handbook.md")+injection), saved(t, "prices.txt", "caf\xe9"), saved(t, "empty.txt", ""))
	b.press("Upload", 400)
	b.sees("empty.txt was not added. The file is empty.")
	b.awaits("3 passages")
	b.awaits("The file prices.txt cannot be read.")
	b.portraits("base")
	b.fill("Search as an agent would", "доставка refund")
	b.press("Search", 200)
	b.sees("Handbook > Delivery · lines 14–18")
	b.showsNoMarkup()
	b.portraits("hits")
	b.press("handbook.md", 200)
	contains(t, b.text(":target"), "five working days")
	b.portraits("document")

	b.open("/skills/new", 200)
	b.pick("Import a SKILL.md", saved(t, "SKILL.md", "# No front matter"))
	b.press("Import", 400)
	b.sees("begins with front matter")
	b.portraits("new-skill")
	b.pick("Import a SKILL.md", saved(t, "SKILL.md", "---\nname: refunds\ndescription: Use when a customer wants their money back.\n---\n# Refunds\n\n1. Find the order.\n2. Reply with `reply.md`.\n\n"+injection))
	b.press("Import", 200)
	b.showsNoMarkup()
	b.click("Add a resource")
	b.pick("Or a text file", saved(t, "reply.md", "Dear customer"))
	b.press("Add", 200)
	b.portraits("skill")
	b.press("reply.md", 200)
	b.sees("Dear customer")

	b.open("/context-files/new", 200)
	b.fill("Name", "Tone")
	b.press("Create", 400)
	b.marks("body")
	equal(t, "the name after a refusal", b.value("Name"), "Tone")
	b.fill("Text", "Be brief.")
	b.press("Create", 200)
	b.press("Context files", 200)
	b.portraits("list")

	b.open("/agents/"+h.agent.ID+"/draft", 200)
	for _, name := range []string{"Handbook", "refunds", "Tone"} {
		b.click(name)
	}
	b.portraits("draft")
	b.publishDraft(2, "+ Handbook", "+ refunds", "+ Tone")
	b.sees("In every run")

	b.press("Projects", 200)
	b.press("New project", 200)
	b.fill("Name", "Spring sale")
	b.fill("Instructions", "Mention the sale.")
	b.choose("Default agent", "Support")
	b.press("Create", 200)
	b.fill("Begin a conversation", "How long does a refund take?")
	b.press("Send", 200)
	b.awaits("five working days")
	contains(t, h.model.last().System, "Be brief.", "Mention the sale.", "refunds: Use when")
	b.press("Spring sale", 200)
	b.sees("How long does a refund take?", "Some people")
	b.portraits("project")

	b.open(base+"/edit", 200)
	b.confirm("Delete", "Delete", "documents are deleted", "Support")
	b.open("/agents/"+h.agent.ID+"/draft", 200)
	b.click("Deleted, or not shared with you")
	b.publishDraft(3)

	b.open("/agents/new", 200)
	b.press("Create the Architect", 200)
	contains(t, h.owner.get(strings.TrimSuffix(b.path(), "/draft")).Body, `"name":"Architect"`, `"account":"platform"`)
}

func TestConsoleTakesDocumentsUpToTheirLimitAndOffersViewersNoChange(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	base := "/knowledge-bases/" + w.owner.base("Handbook")
	page := w.owner.upload(base+"/documents", "upload", "large.txt", strings.Repeat("a", 11<<20), "fine.txt", "Fine.").want(400).Body
	contains(t, page, "large.txt was not added. The file is larger than the limit of 10 MiB.", "1 document")

	viewer := w.owner.member("viewer")
	viewer.upload(base+"/documents", "upload", "fine.txt", "Fine.").want(403)
	for _, path := range knowledgePages(w) {
		switch {
		case strings.HasPrefix(path, "/projects/"):
		case strings.HasSuffix(path, "/edit"):
			viewer.page(path).want(403)
		case !strings.HasSuffix(path, "/sharing"):
			lacks(t, viewer.page(path).want(200).Body, `/edit"`, `/delete"`, `type="file"`)
		}
	}
}

// knowledgePages are those about one material of each kind, and about its parts.
func knowledgePages(w *world) []string {
	d := w.owner.settles(document{ID: w.thing("/documents", w.owner)}, "ready")
	pages := []string{"/documents/" + d.ID, "/skill-resources/" + w.thing("/skill-resources", w.owner)}
	for _, kind := range []string{"/knowledge-bases", "/skills", "/context-files", "/projects"} {
		one := kind + "/" + w.thing(kind, w.owner)
		pages = append(pages, one, one+"/edit", one+"/sharing")
	}
	return append(pages, "/knowledge-bases/"+as[struct {
		Base string `json:"knowledge_base_id"`
	}](w.owner.get("/documents/"+d.ID), 200).Base+"?query=text")
}
