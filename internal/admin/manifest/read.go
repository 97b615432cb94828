package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"go.yaml.in/yaml/v3"

	"sluice/internal/core/op"
)

// File is a manifest that has been read, and has the right fields and types.
type File struct {
	diagnostics
	connections, agents []object
}

// Read reads a manifest. Its error names the line of each mistake, and quotes no value, since one may be a secret.
func Read(name, text string) (*File, error) {
	f := &File{diagnostics: diagnostics{name: name, positions: map[string]position{}}}
	r := reader{diagnostics: &f.diagnostics, lines: lineBreak.Split(text, -1)}
	// A rule that has lost a letter to a wrong encoding would still compile, and never match.
	for i, line := range r.lines {
		if strings.ContainsRune(line, utf8.RuneError) {
			f.addErrorAt(position{line: i + 1}, "A character here is not UTF-8. Save the file as UTF-8.")
			return f, f.err()
		}
	}
	if root := r.document(text); root != nil {
		value := as[object](r.read(fileShape, root, ""))
		f.connections = objects(value["connections"])
		f.agents = objects(value["agents"])
	}
	return f, f.err()
}

var (
	lineBreak   = regexp.MustCompile(`\r\n|[\r\n\x{85}\x{2028}\x{2029}]`)
	syntaxError = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)
	// decimal leaves out 010 and 1_000, which versions of YAML read differently.
	decimal = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
)

type reader struct {
	*diagnostics
	lines []string
}

// document returns the root of the file's only YAML document, or nil after recording an error.
func (r reader) document(text string) *yaml.Node {
	var root *yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			// Decoding the values finds repeated keys, and aliases that expand without bound.
			err = document.Decode(new(any))
		}
		if err != nil {
			r.addSyntaxError(err)
			return nil
		}
		if document.Content[0].Tag == "!!null" {
			continue
		}
		if root != nil {
			r.addErrorAt(position{line: document.Line}, "A second document begins. Put everything in one.")
			return nil
		}
		root = document.Content[0]
	}
	if root == nil {
		r.addError("", "The file is empty. It lists connections and agents, as sluice export prints them.")
	}
	return root
}

func (r reader) addSyntaxError(err error) {
	var line int
	var cause string
	if groups := syntaxError.FindStringSubmatch(err.Error()); groups != nil {
		line, _ = strconv.Atoi(groups[1]) // A message without a line gives 0.
		cause = groups[2]
	}
	// Some messages go on to quote a value, which may be a secret.
	if quote := strings.IndexAny(cause, "`{"); quote >= 0 {
		cause = cause[:quote]
	}
	r.addErrorAt(position{line: line}, "The YAML cannot be read here or just below: "+cause+
		`. Indent with spaces, and put in quotes any text that starts with a sign or holds ": ".`)
}

// read converts a node to a value of the shape. It returns nil for a node that is null or has an error.
func (r reader) read(s *shape, node *yaml.Node, path string) any {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case r.hasTag(node):
		r.addError(path, "Put text that starts with ! in quotes, or YAML drops that part of it.")
	case node.Tag == "!!null":
		if node.Value == "" && s.emptyMatters {
			empty := "{}"
			if s.element != nil {
				empty = "[]"
			}
			r.addError(path, "This is blank, which could mean all or none. Write %s for none, or remove the line.", empty)
		}
	case s.Type == huma.TypeObject && node.Kind == yaml.MappingNode:
		return r.object(s, node, path)
	case s.Type == huma.TypeObject:
		r.addError(path, `This must be fields, each written as "name: value".`)
	case s.Type == huma.TypeArray && node.Kind == yaml.SequenceNode:
		return r.list(s, node, path)
	case s.Type == huma.TypeArray:
		r.addError(path, `This must be a list: [a, b], or lines that start with "- ".`)
	case node.Kind != yaml.ScalarNode:
		r.addError(path, "This must be a single value. Put text that starts with [ or { in quotes.")
	default:
		return r.scalar(s, node, path)
	}
	return nil
}

// hasTag reports whether a scalar starts with "!", which YAML reads as a tag. It looks at the file's text, since the
// parser keeps no trace of a lone "!", and a rule would lose its negation.
func (r reader) hasTag(node *yaml.Node) bool {
	if node.Kind != yaml.ScalarNode || node.Line > len(r.lines) {
		return false
	}
	line := []rune(r.lines[node.Line-1])
	rest := string(line[min(node.Column-1, len(line)):])
	// A value begins at its anchor, which comments and line breaks may follow.
	if node.Anchor != "" {
		rest = strings.TrimLeft(strings.TrimPrefix(rest, "&"+node.Anchor), " \t")
		for _, next := range r.lines[node.Line:] {
			if rest != "" && rest[0] != '#' {
				break
			}
			rest = strings.TrimLeft(next, " \t")
		}
	}
	return strings.HasPrefix(rest, "!")
}

func (r reader) list(s *shape, node *yaml.Node, path string) []any {
	list := make([]any, len(node.Content))
	for i, element := range node.Content {
		r.positions[itemPath(path, i)] = position{line: element.Line}
		list[i] = r.read(s.element, element, itemPath(path, i))
		if element.Tag == "!!null" {
			r.addError(itemPath(path, i), "This item is blank. Fill it in, or remove it.")
		}
	}
	return list
}

func (r reader) object(s *shape, node *yaml.Node, path string) object {
	// Decoding, unlike walking the node, includes the members that "<<" merges in.
	var members map[string]yaml.Node
	if err := node.Decode(&members); err != nil {
		r.addSyntaxError(err)
	}
	keyLines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		keyLines[pair[0].Value] = pair[0].Line
	}

	value := object{}
	given := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member := members[key]
		// A merged member has no key in this node, and is reported at its value.
		at := position{line: cmp.Or(keyLines[key], member.Line), key: key}
		f, isKnown := s.fieldByKey(key)
		if !isKnown {
			keys := op.Map(s.fields, func(f field) string { return f.key })
			r.addErrorAt(at, "There is no such field. Those here are "+strings.Join(keys, ", ")+".")
			continue
		}

		memberPath := fieldPath(path, f.name)
		r.positions[memberPath] = at
		given[f.name] = member.Tag != "!!null"
		if read := r.read(f.shape, &member, memberPath); read != nil {
			value[f.name] = read
		} else if s.element != nil && !given[f.name] {
			r.addError(memberPath, "This is blank. Fill it in, or remove it.")
		}
	}
	for _, f := range s.fields {
		if f.required && !given[f.name] {
			r.addError(path, "The field %s is missing.", f.key)
		}
	}
	return value
}

// scalar reads a value as the field's type and not as YAML would guess, so that a label of 2024 or a tool named "no"
// stays text.
func (r reader) scalar(s *shape, node *yaml.Node, path string) any {
	var value any = node.Value
	switch s.Type {
	case huma.TypeBoolean:
		var truth bool
		if node.Decode(&truth) != nil {
			r.addError(path, "Write true or false, without quotes.")
			return nil
		}
		value = truth
	case huma.TypeInteger, huma.TypeNumber:
		hasUnwantedFraction := s.Type == huma.TypeInteger && strings.Contains(node.Value, ".")
		if !decimal.MatchString(node.Value) || hasUnwantedFraction {
			r.addError(path, "Write a plain number like 300, without a unit, a separator or a leading zero.")
			return nil
		}
		value = json.Number(node.Value)
	}
	var result huma.ValidateResult
	huma.Validate(schemas, s.Schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
	for _, err := range result.Errors {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			r.addError(path, "%s%s.", strings.ToUpper(detail.Message[:1]), detail.Message[1:])
		}
	}
	return value
}
