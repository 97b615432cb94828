package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
)

const moduleRoot = "../../.."

// pluralForms are CLDR's, for each language.
var pluralForms = map[string][]string{
	"en": {"one", "other"},
	"de": {"one", "other"},
	"pl": {"few", "many", "one", "other"},
}

// moduleFiles lists the files in the module's source folders whose paths end in suffix.
func moduleFiles(t *testing.T, suffix string) (paths []string) {
	t.Helper()
	err := filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == moduleRoot {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && (strings.HasPrefix(name, ".") || name == "testdata" || name == "node_modules") {
			return fs.SkipDir
		}
		if strings.HasSuffix(filepath.ToSlash(path), suffix) {
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(paths) == 0 {
		t.Fatalf("no file of the module ends in %s", suffix)
	}
	return paths
}

// textFolders finds every folder of texts in the module.
func textFolders(t *testing.T) (found []string) {
	t.Helper()
	for _, path := range moduleFiles(t, "/text/en.yaml") {
		found = append(found, filepath.Dir(path))
	}
	return found
}

// readTexts maps a file's keys to their plural forms. A text without any has the one form "".
func readTexts(t *testing.T, folder, language string) map[string]map[string]string {
	t.Helper()
	path := filepath.Join(folder, language+".yaml")
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unmarshalers := map[string]goi18n.UnmarshalFunc{"yaml": yaml.Unmarshal}
	if _, err := goi18n.ParseMessageFileBytes(content, path, unmarshalers); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	var nodes map[string]yaml.Node
	if err := yaml.Unmarshal(content, &nodes); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	all := map[string]map[string]string{}
	for key, node := range nodes {
		forms := map[string]string{}
		if node.Kind != yaml.MappingNode {
			forms[""] = node.Value
		} else if err := node.Decode(&forms); err != nil {
			t.Fatalf("%s: %s: %v", path, key, err)
		}
		all[key] = forms
	}
	return all
}

var action = regexp.MustCompile(`{{.*?}}`)

// placeholdersOf leaves Count out of the form for one, which may spell its number.
func placeholdersOf(form, text string) []string {
	found := slices.Compact(slices.Sorted(slices.Values(action.FindAllString(text, -1))))
	return slices.DeleteFunc(found, func(name string) bool { return form == "one" && name == "{{.Count}}" })
}

func TestEachLanguageHasTheEnglishKeysPlaceholdersAndItsOwnPluralForms(t *testing.T) {
	for _, folder := range textFolders(t) {
		for _, language := range languages {
			compareWithEnglish(t, folder, language.Tag())
		}
	}
}

func compareWithEnglish(t *testing.T, folder, language string) {
	t.Helper()
	name := filepath.Join(folder, language+".yaml")
	source, translated := readTexts(t, folder, "en"), readTexts(t, folder, language)
	for _, key := range slices.Sorted(maps.Keys(source)) {
		model, want := source[key][""], []string{""}
		if model == "" {
			model, want = source[key]["other"], pluralForms[language]
		}
		if translated[key] == nil {
			t.Errorf("%s lacks %s: %s", name, key, model)
		} else if got := slices.Sorted(maps.Keys(translated[key])); !slices.Equal(got, want) {
			t.Errorf("%s: %s has the forms %q, want %q", name, key, got, want)
		}
		for form, text := range translated[key] {
			if text == "" || !slices.Equal(placeholdersOf(form, text), placeholdersOf(form, model)) {
				t.Errorf("%s: %s is %q, which does not have the placeholders of %q", name, key, text, model)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(translated)) {
		if source[key] == nil {
			t.Errorf("%s has %s, which en.yaml has not", name, key)
		}
	}
}

func TestNoKeyIsDefinedTwice(t *testing.T) {
	definedIn := map[string]string{}
	for _, folder := range textFolders(t) {
		for key := range readTexts(t, folder, "en") {
			if other, defined := definedIn[key]; defined {
				t.Errorf("%s is in both %s and %s", key, other, folder)
			}
			definedIn[key] = folder
		}
	}
}

func TestEveryFolderIsRegistered(t *testing.T) {
	for _, folder := range textFolders(t) {
		inside, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		beside, _ := filepath.Glob(filepath.Join(folder, "..", "*.go"))
		registers := func(path string) bool {
			source, _ := os.ReadFile(path)
			return !strings.HasSuffix(path, "_test.go") && strings.Contains(string(source), "Register(") &&
				strings.Contains(string(source), ".yaml\n")
		}
		if !slices.ContainsFunc(slices.Concat(inside, beside), registers) {
			t.Errorf("no file embeds %s and gives it to i18n.Register", folder)
		}
	}
}
