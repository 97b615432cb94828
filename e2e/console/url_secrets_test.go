package console

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

func TestAMaskedURLThatIsSentBackChangesNothing(t *testing.T) {
	t.Parallel()
	s, origin := apptest.Shared(t).NewOrganization(t).KeyedScene(mcpserver.Options{Token: "the-token"})
	builder, path := s.Owner.NewMember("builder"), apptest.OrganizationConnections+"/"+s.Connection.ID
	elsewhere := mcpserver.New(t, mcpserver.Options{})

	saved := apptest.As[apptest.Connection](builder.Patch(path, object{"url": origin + apptest.MaskedPath, "label": "Renamed"}), 200)
	assert.Equal(t, "the reply", []string{saved.URL, saved.Label, saved.AuthType},
		[]string{origin + apptest.MaskedPath, "Renamed", "bearer"})
	edited := strings.TrimSuffix(elsewhere.URL, "/mcp") + apptest.MaskedPath
	builder.Patch(path, object{"url": edited}).Invalid("url", "whole URL")
	builder.Post(apptest.OrganizationConnections,
		object{"name": "copy", "url": origin + apptest.MaskedPath}).Invalid("url", "whole URL")
	assert.Equal(t, "the requests that the other server got", elsewhere.Count(), 0)

	b := browser.New(t, apptest.Shared(t)).UseSession(builder)
	b.Open("/mcp-servers/"+s.Connection.ID, 200)
	b.WantText("hides a part that may be a key")
	b.Open("/mcp-servers/"+s.Connection.ID+"/settings", 200)
	b.Press("Save", 200)

	assert.Equal(t, "the stored URL",
		s.Owner.Connection(apptest.OrganizationConnections, s.Connection.ID).URL, origin+apptest.KeyedPath)
	s.Bot.AwaitCall(apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200), "succeeded")
}
