package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"sluice/internal/testkit"
)

func TestTheCommittedOpenAPIDocumentIsTheOneServed(t *testing.T) {
	t.Parallel()
	document := as[object](shared(t).nobody(t).get("/openapi.json"), 200)
	// These two differ with every build and deployment.
	document["info"].(object)["version"] = "dev"
	document["servers"] = []object{{"url": "/api/v1"}}
	var served bytes.Buffer
	must(t, json.Indent(&served, []byte(encode(document)+"\n"), "", "  "))

	path := filepath.Join(testkit.Root(t), "docs", "openapi.json")
	if *recording {
		must(t, os.WriteFile(path, served.Bytes(), 0o644))
	}
	committed, err := os.ReadFile(path)
	must(t, err)
	if diff := udiff.Unified("committed", "served", string(committed), served.String()); diff != "" {
		t.Errorf("The API has changed. If that breaks no client, run make openapi and commit docs/openapi.json.\n%.4000s", diff)
	}
}
