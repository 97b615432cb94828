package app_test

import (
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sluice/internal/app"
	"sluice/internal/core/feature"
	"sluice/internal/testkit"
)

// featureFolders finds the packages that have a feature.go, by import path.
func featureFolders(t *testing.T) map[string]string {
	internal := filepath.Join(testkit.Root(t), "internal")
	folders := map[string]string{}
	for _, pattern := range []string{"*", "*/*", "*/*/*"} {
		files, err := filepath.Glob(filepath.Join(internal, pattern, "feature.go"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			folder := filepath.Dir(file)
			folders["sluice/internal"+filepath.ToSlash(strings.TrimPrefix(folder, internal))] = folder
		}
	}
	delete(folders, "sluice/internal/core/feature")
	return folders
}

// importsOf lists what a package imports, apart from its tests.
func importsOf(t *testing.T, folder string) []string {
	files, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	var imports []string
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range parsed.Imports {
			imports = append(imports, strings.Trim(spec.Path.Value, `"`))
		}
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}

// A feature that is left out would lose its secrets in a rotation. One that comes too early would get events, and run
// its restore steps, before the features that it relies on.
func TestEveryFeatureIsListedAfterTheFeaturesThatItImports(t *testing.T) {
	features := app.Features()
	position := func(importPath string) int {
		return slices.IndexFunc(features, func(f feature.Feature) bool { return f.Name == path.Base(importPath) })
	}
	folders := featureFolders(t)
	if len(folders) != len(features) {
		t.Errorf("%d packages have a feature.go, and %d features are listed", len(folders), len(features))
	}
	for importPath, folder := range folders {
		if position(importPath) < 0 {
			t.Errorf("%s is not in listFeatures under its package's name", importPath)
			continue
		}
		for _, imported := range importsOf(t, folder) {
			if folders[imported] != "" && position(imported) > position(importPath) {
				t.Errorf("%s is listed before %s, which it imports", importPath, imported)
			}
		}
	}
}
