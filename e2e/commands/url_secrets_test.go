package commands

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestExportApplyAndImportWorkWithMaskedURLs(t *testing.T) {
	t.Parallel()
	s, origin := apptest.Shared(t).NewOrganization(t).KeyedScene(mcpserver.Options{})
	builder := newTerminal(s.Owner.NewMember("builder"), "mcp:manage", "agents:view", "agents:edit", "agents:publish")

	file := deployer(s.Owner).export()
	assert.Contains(t, file, origin+"/${SLUICE_SECRET_NOTES_PATH}/mcp?api_key=${SLUICE_SECRET_NOTES_API_KEY}")
	assert.Equal(t, "the export of someone for whom the URL is masked", builder.export(), file)

	same := builder.with("SLUICE_SECRET_NOTES_PATH="+apptest.PathKey, "SLUICE_SECRET_NOTES_API_KEY="+apptest.QueryKey)
	changesNothing(s.Owner, func() { assert.Contains(t, same.apply(0, file), "Nothing to change") })
	clientFile := testkit.WriteFile(t, "mcp.json", apptest.Encode(object{"mcpServers": object{
		"notes": object{"url": origin + apptest.KeyedPath}, "other": object{"url": origin + apptest.KeyedPath + "2"},
	}}))
	assert.Contains(t, builder.run(0, "import", "--dry-run", clientFile), "notes: connected already", "other: would be connected")

	rotated := builder.with("SLUICE_SECRET_NOTES_PATH="+apptest.PathKey, "SLUICE_SECRET_NOTES_API_KEY=rotated")
	assert.Contains(t, rotated.apply(0, file), "~ connection notes")
	assert.Equal(t, "the new URL", s.Owner.Connection(apptest.OrganizationConnections, s.Connection.ID).URL,
		origin+"/"+apptest.PathKey+"/mcp?api_key=rotated")
}

func TestAnExportKeepsAURLThatTheCatalogPublishes(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	published := apptest.BehindKey(t, mcpserver.New(t, mcpserver.Options{}).URL) + "/" + apptest.PathKey + "/mcp"
	sluice.Query(t, "UPDATE catalog_entries SET url = $1 WHERE key = 'notion'", published)
	owner.Post(apptest.OrganizationConnections, object{"catalog_key": "notion"}).Want(201)

	assert.Contains(t, newTerminal(owner.NewMember("builder"), "mcp:manage", "agents:view").export(), "url: "+published)
}
