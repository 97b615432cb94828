package console

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/optest"
)

func pickFile(b *browser.Tab, label string, files ...string) {
	b.T.Helper()
	browser.Do(b, "choose files", chromedp.SetUploadFiles(b.Find("label", label)+".control", files))
}

func TestConsoleGivesAnAgentKnowledge(t *testing.T) {
	t.Parallel()
	h := apptest.NewHostedScene(t, "writes", apptest.UseTools("sluice_search_knowledge", `{"query":"refund"}`))
	b := browser.New(t, apptest.Shared(t)).UseSession(h.Owner)
	browser.Do(b, "size the window", chromedp.EmulateViewport(1280, 860))
	b.Open("/agents", 200)
	b.Press("Knowledge", 200)
	b.WantText("No knowledge bases yet")
	b.Press("New knowledge base", 200)
	b.Fill("Name", "Handbook")
	b.Fill("Description", "Our policies on returns and delivery.")
	b.Press("Create", 200)
	base := b.Path()
	pickFile(b, "Add documents", testkit.WriteFile(t, "handbook.md", h.Owner.SampleFile("handbook.md")+injection),
		testkit.WriteFile(t, "prices.txt", "caf\xe9"), testkit.WriteFile(t, "empty.txt", ""))
	b.Press("Upload", 400)
	b.WantText("empty.txt was not added. The file is empty.")
	b.AwaitText("3 passages")
	b.AwaitText("The file prices.txt cannot be read.")
	portraits(b, "base")
	b.Fill("Search as an agent would", "доставка refund")
	b.Press("Search", 200)
	b.WantText("Handbook > Delivery · lines 14–18")
	showsNoMarkup(b)
	portraits(b, "hits")
	b.Press("handbook.md", 200)
	assert.Contains(t, b.Text(":target"), "five working days")
	portraits(b, "document")

	b.Open("/skills/new", 200)
	pickFile(b, "Import a SKILL.md", testkit.WriteFile(t, "SKILL.md", "# No front matter"))
	b.Press("Import", 400)
	b.WantText("begins with front matter")
	portraits(b, "new-skill")
	pickFile(b, "Import a SKILL.md",
		testkit.WriteFile(t, "SKILL.md", "---\nname: refunds\ndescription: Use when a customer wants their money back.\n---\n# Refunds\n\n1. Find the order.\n2. Reply with `reply.md`.\n\n"+injection))
	b.Press("Import", 200)
	showsNoMarkup(b)
	b.Click("Add a resource")
	pickFile(b, "Or a text file", testkit.WriteFile(t, "reply.md", "Dear customer"))
	b.Press("Add", 200)
	portraits(b, "skill")
	b.Press("reply.md", 200)
	b.WantText("Dear customer")

	b.Open("/context-files/new", 200)
	b.Fill("Name", "Tone")
	b.Press("Create", 400)
	b.WantInvalid("body")
	assert.Equal(t, "the name after a refusal", b.Value("Name"), "Tone")
	b.Fill("Text", "Be brief.")
	b.Press("Create", 200)
	b.Press("Context files", 200)
	portraits(b, "list")

	b.Open("/agents/"+h.Agent.ID+"/draft", 200)
	for _, name := range []string{"Handbook", "refunds", "Tone"} {
		b.Click(name)
	}
	portraits(b, "draft")
	publishDraft(b, 2, "+ Handbook", "+ refunds", "+ Tone")
	b.WantText("In every run")

	b.Press("Projects", 200)
	b.Press("New project", 200)
	b.Fill("Name", "Spring sale")
	b.Fill("Instructions", "Mention the sale.")
	b.Choose("Default agent", "Support")
	b.Press("Create", 200)
	b.Fill("Begin a conversation", "How long does a refund take?")
	b.Press("Send", 200)
	b.AwaitText("five working days")
	assert.Contains(t, h.Model.LastRequest().System, "Be brief.", "Mention the sale.", "refunds: Use when")
	b.Press("Spring sale", 200)
	b.WantText("How long does a refund take?", "Some people")
	portraits(b, "project")

	b.Open(base+"/edit", 200)
	b.Confirm("Delete", "Delete", "documents are deleted", "Support")
	b.Open("/agents/"+h.Agent.ID+"/draft", 200)
	b.Click("Deleted, or not shared with you")
	publishDraft(b, 3)

	b.Open("/agents/new", 200)
	b.Press("Create the Architect", 200)
	assert.Contains(t, h.Owner.Get(strings.TrimSuffix(b.Path(), "/draft")).Body, `"name":"Architect"`, `"account":"platform"`)
}

func TestConsoleTakesDocumentsUpToTheirLimitAndOffersViewersNoChange(t *testing.T) {
	t.Parallel()
	w := optest.NewWorld(t)
	base := "/knowledge-bases/" + w.Owner.NewKnowledgeBase("Handbook")
	page := w.Owner.Upload(base+"/documents", "upload", "large.txt", strings.Repeat("a", 11<<20), "fine.txt", "Fine.").Want(400).Body
	assert.Contains(t, page, "large.txt was not added. The file is larger than the limit of 10 MiB.", "1 document")

	viewer := w.Owner.NewMember("viewer")
	viewer.Upload(base+"/documents", "upload", "fine.txt", "Fine.").Want(403)
	for _, path := range knowledgePages(w) {
		switch {
		case strings.HasPrefix(path, "/projects/"):
		case strings.HasSuffix(path, "/edit"):
			viewer.Page(path).Want(403)
		case !strings.HasSuffix(path, "/sharing"):
			assert.NotContains(t, viewer.Page(path).Want(200).Body, `/edit"`, `/delete"`, `type="file"`)
		}
	}
}

// knowledgePages are those about one material of each kind, and about its parts.
func knowledgePages(w *optest.World) []string {
	d := w.Owner.AwaitDocument(apptest.Document{ID: w.Thing("/documents", w.Owner)}, "ready")
	pages := []string{"/documents/" + d.ID, "/skill-resources/" + w.Thing("/skill-resources", w.Owner)}
	for _, kind := range []string{"/knowledge-bases", "/skills", "/context-files", "/projects"} {
		one := kind + "/" + w.Thing(kind, w.Owner)
		pages = append(pages, one, one+"/edit", one+"/sharing")
	}
	return append(pages, "/knowledge-bases/"+apptest.As[struct {
		Base string `json:"knowledge_base_id"`
	}](w.Owner.Get("/documents/"+d.ID), 200).Base+"?query=text")
}
