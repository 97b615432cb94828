package console

import (
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
)

func TestConsoleImportsAPastedOrAnUploadedFile(t *testing.T) {
	t.Parallel()
	owner, file := apptest.Shared(t).NewOrganization(t), apptest.ClientFile(t)
	b := browser.New(t, apptest.Shared(t)).UseSession(owner)
	b.Open("/mcp-servers", 200)
	b.Press("Import", 200)
	b.Fill("Or paste it", `{"token": "`+apptest.StdioSecret+`" oops}`)
	b.Press("Import servers", 400)
	b.WantInvalid("file")
	assert.NotContains(t, b.Source(), apptest.StdioSecret)

	browser.Evaluate[string](b, `document.getElementById("file").value = `+apptest.Encode(file))
	b.Click("Only show what would happen")
	b.Press("Import servers", 200)
	b.WantText("Would be connected", "${env:NOTES} has no value")
	assert.Equal(t, "the connections after a dry run", len(owner.Connections()), 0)

	b.Press("Import another file", 200)
	browser.Do(b, "choose the file",
		chromedp.SetUploadFiles(b.Find("label", "File")+".control", []string{testkit.WriteFile(t, "mcp.json", file)}))
	b.Fill("Values for its placeholders", "NOTES="+apptest.ImportedToken+"\nshop-key = "+apptest.ImportedKey)
	b.Press("Import servers", 200)
	b.WantText("team-notes", "filesU+001B[2J", "speaks stdio", "supergateway")
	assert.Equal(t, "the connections", owner.ConnectionStatuses(),
		[]string{"shop headers ok", "team-notes bearer ok", "wiki none needs_authorization"})
	assert.NotContains(t, b.Source()+apptest.Shared(t).Log.String()+owner.Get("/audit-events").Body,
		apptest.ImportedToken, apptest.ImportedKey, apptest.StdioSecret)
}
