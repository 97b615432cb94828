package connection_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestTheServerFillsNoPlaceholderFromItsOwnEnvironment(t *testing.T) {
	t.Parallel()
	owner, server := apptest.Shared(t).NewOrganization(t), mcpserver.New(t, mcpserver.Options{})
	file := `{"servers": {"a": {"url": "` + server.URL + `", "headers": {"X-One": "${SLUICE_LISTEN}", "X-Two": "${env:PATH}"}}}}`
	assert.Contains(t, owner.Post(apptest.OrganizationConnections+"/import", object{"file": file}).Want(200).Body,
		`"outcome":"skipped"`, "${SLUICE_LISTEN} has no value", "${env:PATH} has no value")
	assert.Equal(t, "the connections to the server", server.Connections(), 0)
	owner.Post(apptest.OrganizationConnections+"/import", object{"file": "{\n  oops"}).Invalid("file", "line 2")
}
