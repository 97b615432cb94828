package console

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mapserver"
)

func TestResearchFromTheConsole(t *testing.T) {
	t.Parallel()
	s := apptest.NewVendorScene(t, apptest.LastPeople)
	owner, records := s.Owner, mapserver.Many(24)
	records[0] = mapserver.Place(1,
		object{"displayName": object{"text": "<b>Smile</b> & Co"}, "websiteUri": "https://www.smile-and-co.example/london"})
	server := mapserver.Places(t, records...)
	b := browser.New(t, apptest.Shared(t)).UseSession(owner)

	b.Open("/research/sources/linkedin", 200)
	b.Fill("The list of records", "result.")
	b.Press("Save source", 400)
	b.WantInvalid("mapping.records")
	portraits(b, "vendor")
	b.Fill("The list of records", "result.people")
	b.Press("Save source", 200)
	b.Press("Google Maps", 200)
	b.Fill("API key", mapserver.Key)
	b.Fill("Base URL", server.URL)
	b.Press("Save source", 200)
	b.WantText("1 credit a lead, at least 23 a search", "Not set up")
	portraits(b, "sources")

	b.Press("Searches", 200)
	b.WantText("No searches yet")
	b.Press("New search", 200)
	b.Fill("Category", "dentist")
	b.Fill("Country", "gb")
	b.Fill("Number of leads", "30")
	b.Click("No e-mail address")
	b.Press("Get a quote", 400)
	b.WantInvalid("city")
	b.Fill("City", "London")
	b.Press("Get a quote", 200)
	b.WantText("Credits at most\n30", "Google lists no e-mail addresses")
	portraits(b, "quote")
	arrived, release := apptest.StallPage(server, "pageToken")
	b.Press("Start the search", 200)
	testkit.Receive(t, "the second page", arrived)
	b.AwaitText("20 of 30")
	portraits(b, "running")
	release()
	b.AwaitText("The source had no more results.")
	b.WantText("<b>Smile</b> & Co", "Credits spent\n24", "Export CSV")
	portraits(b, "results")

	b.Open("/research/pipelines/new?source=linkedin", 200)
	b.Fill("Name", "Retail technology chiefs")
	b.Fill("Country", "GB")
	b.Fill("Job titles", "CTO\nHead of IT\n")
	b.Fill("Credits for one run, at most", "59")
	b.Press("Save pipeline", 402)
	b.WantInvalid("limits.maxCreditsPerRun")
	portraits(b, "new-pipeline")
	b.Fill("Credits for one run, at most", "60")
	b.Press("Save pipeline", 200)
	page := b.Path()
	b.Confirm("Run a sample", "Start the search", "Credits at most: 15")
	b.AwaitText("Person 4")
	b.Open(page, 200)
	b.Confirm("Exclude", "Exclude", "Person 4")
	assert.NotContains(t, b.Text("body"), "Person 4")
	b.WantText("CTO, Head of IT", "Draft")
	portraits(b, "pipeline")
	b.Press("Approve and start", 200)
	b.Click("Edit or delete")
	b.Press("Save pipeline", 200)
	b.WantText("Active")
	b.Click("Edit or delete")
	b.Fill("Number of leads", "19")
	b.Press("Save pipeline", 200)
	b.WantText("Draft", "Approve and start")
	owner.PostForm(page+"/approve?revision=1", "").Want(409)

	b.Open("/research", 200)
	portraits(b, "searches")
	b.Press("Pipelines", 200)
	portraits(b, "pipelines")
	owner.Put("/me/language", object{"language": "de"}).Want(200)
	german := owner.Page("/research/jobs/" + apptest.As[apptest.List[apptest.Created]](owner.Get("/research/jobs"),
		200).Items[1].ID).Body
	assert.Contains(t, german, "Google liefert höchstens 60 Ergebnisse")
	assert.Equal(t, "the English notes", strings.Count(german, "Google decides"), 0)
}
