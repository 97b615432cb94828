package api_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestTheCommittedOpenAPIDocumentIsTheOneServed(t *testing.T) {
	t.Parallel()
	document := apptest.As[object](apptest.Shared(t).Anonymous(t).Get("/openapi.json"), 200)
	// These two differ with every build and deployment.
	document["info"].(object)["version"] = "dev"
	document["servers"] = []object{{"url": "/api/v1"}}
	var served bytes.Buffer
	assert.NoError(t, json.Indent(&served, []byte(apptest.Encode(document)+"\n"), "", "  "))

	path := filepath.Join(testkit.Root(t), "docs", "openapi.json")
	if *apptest.Recording {
		assert.NoError(t, os.WriteFile(path, served.Bytes(), 0o644))
	}
	committed, err := os.ReadFile(path)
	assert.NoError(t, err)
	if diff := udiff.Unified("committed", "served", string(committed), served.String()); diff != "" {
		t.Errorf("The API has changed. If that breaks no client, run make openapi and commit docs/openapi.json.\n%.4000s", diff)
	}
}
