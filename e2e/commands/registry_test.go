package commands

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/program"
)

func TestAMirrorTravelsByFileToADeploymentWithNoNetwork(t *testing.T) {
	t.Parallel()
	templated := apptest.RegistryRecord("com.example/wiki", object{"title": "Żółw", "remotes": apptest.Remotes("https://{team}.mcp.invalid/", object{
		"type": "sse", "headers": []object{{"name": "X-Key", "isRequired": true}},
	})})
	source := apptest.NewRegistry(t, append(apptest.RegistryRecords(120), templated))
	online, offline := apptest.Start(t), apptest.Start(t)
	online.Administrator(t).Post("/mcp-registry/sync", object{}).Refused(409, "SLUICE_REGISTRY_URL")
	file := filepath.Join(t.TempDir(), "mirror.json")
	assert.Contains(t, online.RunCommand(t, 1, "registry", "export", file), "empty")
	assert.Contains(t, online.RunCommand(t, 0, "registry", "sync", "--fetch", "--registry-url", source.URL),
		"from page 1", "Servers kept: 121")
	online.RunCommand(t, 0, "registry", "export", file)

	offline.Mirror(t, apptest.RegistryRecord("com.example/old", nil))
	assert.Contains(t, offline.RunCommand(t, 0, "registry", "sync", "--file", file), "Servers kept: 121. Removed: 1.")
	admin := offline.Administrator(t)
	assert.Equal(t, "the keys", admin.CatalogKeys(""), online.Administrator(t).CatalogKeys(""))
	assert.Equal(t, "an entry", admin.CatalogEntry("com.example/wiki"), online.Administrator(t).CatalogEntry("com.example/wiki"))

	whole, err := os.ReadFile(file)
	assert.NoError(t, err)
	for content, cause := range map[string]string{string(whole[:len(whole)/2]): "cut short", "": "cut short", "<html>": "not JSON", `{"items":[]}`: "not a registry's list"} {
		assert.Contains(t, offline.RunCommand(t, 1, "registry", "sync", "--file", apptest.WriteRegistryFile(t, content)), cause)
	}
	onePage := apptest.Encode(object{"servers": apptest.RegistryRecords(1), "metadata": object{"nextCursor": "more"}})
	assert.Contains(t, offline.RunCommand(t, 0, "registry", "sync", "--file", apptest.WriteRegistryFile(t, "\uFEFF"+onePage)),
		"further page")
	assert.Equal(t, "the servers after those files", admin.SearchCatalog("").RegistryTotal, 121)

	// This is what a fetch leaves that was interrupted for want of a network.
	offline.Query(t, "INSERT INTO registry_syncs (id, status, origin, command_until) VALUES (gen_random_uuid(), 'running', $1, now() + interval '1 hour')", source.URL)
	later := apptest.Encode(object{"servers": []json.RawMessage{apptest.RegistryRecord("com.example/wiki", nil, object{"status": "deleted"})}})
	assert.Contains(t, offline.RunCommand(t, 0, "registry", "sync", "--file",
		apptest.WriteRegistryFile(t, string(whole)+later)), "Servers kept: 120. Removed: 1.")
}

func TestAFetchKeepsItsSyncFromAServingSluice(t *testing.T) {
	t.Parallel()
	source := apptest.NewRegistry(t, apptest.RegistryRecords(150))
	halfWay, goOn := make(chan struct{}), make(chan struct{})
	source.Intercept = func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 2 {
			close(halfWay)
			select {
			case <-goOn:
			case <-r.Context().Done():
			}
		}
		return false
	}
	s := apptest.Start(t)
	var printed program.Output
	fetch := program.Start(t,
		program.Command(t, s.Settings, "registry", "sync", "--fetch", "--registry-url", source.URL), &printed)
	testkit.Receive(t, "the second page to be asked for", halfWay)

	lease := func() string { return s.Query(t, "SELECT command_until::text FROM registry_syncs")[0] }
	firstLease := lease()
	testkit.Eventually(t, "the command to renew its lease", func() bool { return lease() != firstLease })
	apptest.AwaitWorkflow(t, s.TriggerSchedule(t, "Housekeeping"), "plain")
	close(goOn)

	assert.Equal(t, "the command's exit code", fetch.Wait(), 0)
	assert.Contains(t, printed.String(), "Servers kept: 150")
	id := s.Query(t, "SELECT id::text FROM registry_syncs")[0]
	_, err := apptest.TemporalClient(t).DescribeWorkflowExecution(t.Context(), "registry-sync/"+id, "")
	assert.Equal(t, "whether the serving Sluice started a workflow too", err == nil, false)
}
