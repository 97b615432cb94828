package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// use is a place in the code that asks for a text.
type use struct {
	at, key      string
	family       bool
	placeholders []string
}

// keyPositions says which argument is the key, for each function that takes one. A name without a package stands for
// any function or method of that name.
var keyPositions = map[string]int{
	"text.T": 1, "T": 1, "text.Of": 1, "done": 1, "Done": 1,
	"i18n.New": 0, "i18n.Of": 0, "fault.New": 1, "fault.Invalid": 1, "problems.Add": 1,
}

var keyShape = regexp.MustCompile(`^[a-z_]+(\.[a-z0-9_]+)+$`)

// keyPosition returns the name under which keyPositions lists the function that is called, and its entry.
func keyPosition(call *ast.CallExpr) (name string, position int, listed bool) {
	switch callee := call.Fun.(type) {
	case *ast.Ident:
		name = callee.Name
	case *ast.SelectorExpr:
		name = callee.Sel.Name
		if owner, ok := callee.X.(*ast.Ident); ok {
			position, listed = keyPositions[owner.Name+"."+name]
			if listed {
				return owner.Name + "." + name, position, true
			}
		}
	}
	// A fault.Fields under another name than problems is known by its key.
	if name == "Add" && len(call.Args) > 1 && keyShape.MatchString(literal(call.Args[1])) {
		return name, 1, true
	}
	position, listed = keyPositions[name]
	return name, position, listed
}

// missingKey is the key that a call of fault.Missing or store.OrMissing asks for, if it names its thing outright.
func missingKey(call *ast.CallExpr) string {
	name, _, _ := keyPosition(call)
	if (name != "Missing" && name != "OrMissing") || len(call.Args) == 0 {
		return ""
	}
	thing := literal(call.Args[len(call.Args)-1])
	if thing == "" {
		return ""
	}
	return "missing." + strings.ToLower(strings.ReplaceAll(thing, " ", "_"))
}

// uses finds the calls that take a key, in all the module's code but its tests.
func uses(t *testing.T) (found []use) {
	t.Helper()
	positions := token.NewFileSet()
	for _, path := range moduleFiles(t, ".go") {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall {
				continue
			}
			if key := missingKey(call); key != "" {
				found = append(found, use{at: positions.Position(call.Pos()).String(), key: key})
			}
			name, position, listed := keyPosition(call)
			if !listed || len(call.Args) <= position {
				continue
			}
			u := use{at: positions.Position(call.Pos()).String(), key: literal(call.Args[position]), family: strings.HasSuffix(name, ".Of")}
			if u.family {
				position++ // The family's value comes before the arguments.
			}
			for i := position + 1; i+1 < len(call.Args); i += 2 {
				u.placeholders = append(u.placeholders, literal(call.Args[i]))
			}
			found = append(found, u)
		}
	}
	// A key is a literal, except where fault passes its own on and where a page shows what done left in a cookie.
	return slices.DeleteFunc(found, func(u use) bool {
		return u.key == "" && (strings.Contains(u.at, "toast.go") || strings.Contains(u.at, "fault.go"))
	})
}

func literal(expression ast.Expr) (value string) {
	if basic, ok := expression.(*ast.BasicLit); ok {
		value, _ = strconv.Unquote(basic.Value)
	}
	return value
}

var placeholderName = regexp.MustCompile(`{{\.(\w+)}}`)

// definedKeys maps each key in the module to the names of its placeholders.
func definedKeys(t *testing.T) map[string][]string {
	t.Helper()
	keys := map[string][]string{}
	for _, folder := range textFolders(t) {
		for key, forms := range readTexts(t, folder, "en") {
			names := map[string]bool{}
			for form, text := range forms {
				if form != "" {
					names["Count"] = true
				}
				for _, match := range placeholderName.FindAllStringSubmatch(text, -1) {
					names[match[1]] = true
				}
			}
			keys[key] = slices.Sorted(maps.Keys(names))
		}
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
	keys := definedKeys(t)
	names := slices.Collect(maps.Keys(keys))
	for _, u := range uses(t) {
		if !slices.ContainsFunc(names, u.covers) {
			t.Errorf("%s: no en.yaml has a text for %q; a key must be a literal", u.at, u.key)
		}
		given := slices.Sorted(slices.Values(u.placeholders))
		for _, key := range names {
			if u.covers(key) && !slices.Equal(given, keys[key]) {
				t.Errorf("%s: %s takes %v and is given %v", u.at, key, keys[key], given)
			}
		}
	}
}

func TestEveryKeyIsUsed(t *testing.T) {
	all := uses(t)
	for key := range definedKeys(t) {
		if !slices.ContainsFunc(all, func(u use) bool { return u.covers(key) }) {
			t.Errorf("nothing uses %s", key)
		}
	}
}
