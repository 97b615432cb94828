package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// use is a place in the console's code that asks for a text.
type use struct {
	at, key      string
	family       bool
	placeholders []string
}

// uses finds the calls of T and Of, and of the console's done, whose second argument is a key too.
func uses(t *testing.T) (found []use) {
	t.Helper()
	positions := token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall {
				continue
			}
			callee, _ := call.Fun.(*ast.Ident)
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
				callee = selector.Sel
			}
			if callee != nil && len(call.Args) > 1 && slices.Contains([]string{"T", "Of", "done"}, callee.Name) {
				u := use{at: positions.Position(call.Pos()).String(), key: literal(call.Args[1]), family: callee.Name == "Of"}
				for i := 2; i+1 < len(call.Args); i += 2 {
					u.placeholders = append(u.placeholders, literal(call.Args[i]))
				}
				found = append(found, u)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	// The one call without a literal key shows what done left in a cookie.
	return slices.DeleteFunc(found, func(u use) bool { return u.key == "" && strings.Contains(u.at, "toast.go") })
}

func literal(expression ast.Expr) (value string) {
	if basic, ok := expression.(*ast.BasicLit); ok {
		value, _ = strconv.Unquote(basic.Value)
	}
	return value
}

// english maps each key to the names of its placeholders.
func english(t *testing.T) map[string][]string {
	t.Helper()
	var texts map[string]yaml.Node
	content, _ := files.ReadFile("en.yaml")
	if err := yaml.Unmarshal(content, &texts); err != nil {
		t.Fatal(err)
	}
	placeholder, keys := regexp.MustCompile(`{{\.(\w+)}}`), map[string][]string{}
	for key, node := range texts {
		names := map[string]bool{}
		if node.Kind == yaml.MappingNode {
			names["Count"] = true
		}
		for _, form := range append(node.Content, &node) {
			for _, match := range placeholder.FindAllStringSubmatch(form.Value, -1) {
				names[match[1]] = true
			}
		}
		keys[key] = slices.Sorted(maps.Keys(names))
	}
	return keys
}

func (u use) covers(key string) bool {
	if u.family {
		return strings.HasPrefix(key, u.key+".")
	}
	return key == u.key
}

func TestEveryKeyThatIsUsedExistsWithItsPlaceholders(t *testing.T) {
	keys := english(t)
	for _, u := range uses(t) {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(keys)), u.covers) {
			t.Errorf("%s: en.yaml has no text for %q; a key must be a literal", u.at, u.key)
		} else if given := slices.Sorted(slices.Values(u.placeholders)); !slices.Equal(given, keys[u.key]) {
			t.Errorf("%s: %s takes %v and is given %v", u.at, u.key, keys[u.key], given)
		}
	}
}

func TestEveryKeyIsUsed(t *testing.T) {
	all := uses(t)
	for key := range english(t) {
		if !slices.ContainsFunc(all, func(u use) bool { return u.covers(key) }) {
			t.Errorf("nothing uses %s", key)
		}
	}
}

func TestAReaderOfAnotherLanguageGetsEnglish(t *testing.T) {
	catalog, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	ctx := catalog.For(t.Context(), "tlh, not a language;q=x")
	for want, got := range map[string]string{
		"en":      Language(ctx),
		"Cancel":  T(ctx, "ui.cancel"),
		"1 tool":  T(ctx, "tools.count", "Count", 1),
		"2 tools": T(ctx, "tools.count", "Count", 2),
		"Owner":   Of(ctx, "role", "owner"),
		"jester":  Of(ctx, "role", "jester"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
