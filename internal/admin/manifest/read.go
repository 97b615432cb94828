package manifest

import (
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
	source
	connections, agents []object
}

// Read reads a manifest. Its error names the line of each mistake, and quotes no value, since one may be a secret.
func Read(name, text string) (*File, error) {
	f := &File{source: source{name: name, places: map[string]place{}}}
	r := reader{source: &f.source, lines: lineBreak.Split(text, -1)}
	// A rule that has lost a letter would still compile, and never match.
	if i := slices.IndexFunc(r.lines, func(line string) bool { return strings.ContainsRune(line, utf8.RuneError) }); i >= 0 {
		f.mistakes = append(f.mistakes, mistake{place{line: i + 1}, "A character here is not UTF-8. Save the file as UTF-8."})
	} else if root := r.document(text); root != nil {
		value := as[object](r.read(fileShape, root, ""))
		f.connections, f.agents = op.Map(as[[]any](value["connections"]), as[object]), op.Map(as[[]any](value["agents"]), as[object])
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
	*source
	lines []string
}

func (r reader) document(text string) (root *yaml.Node) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if err == nil {
			// This finds repeated keys, and aliases that multiply beyond reason.
			err = document.Decode(new(any))
		}
		switch {
		case errors.Is(err, io.EOF):
			if root == nil {
				r.wrong("", "The file is empty. It lists connections and agents, as sluice export prints them.")
			}
			return root
		case err != nil:
			r.malformed(err)
			return nil
		case document.Content[0].Tag == "!!null":
		case root != nil:
			r.mistakes = append(r.mistakes, mistake{place{line: document.Line}, "A second document begins. Put everything in one."})
			return nil
		default:
			root = document.Content[0]
		}
	}
}

func (r reader) malformed(err error) {
	parts := append(syntaxError.FindStringSubmatch(err.Error()), "", "", "")
	line, _ := strconv.Atoi(parts[1])
	// Some messages go on to quote a value.
	cause := parts[2][:strings.IndexAny(parts[2]+"`", "`{")]
	r.mistakes = append(r.mistakes, mistake{place{line: line}, "The YAML cannot be read here or just below: " + cause +
		`. Indent with spaces, and put in quotes any text that starts with a sign or holds ": ".`})
}

// read returns nil for a value that is null or wrong.
func (r reader) read(s *shape, node *yaml.Node, path string) any {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case r.tagged(node):
		r.wrong(path, "Put text that starts with ! in quotes, or YAML drops that part of it.")
	case node.Tag == "!!null":
		if node.Value == "" && s.emptyMatters {
			r.wrong(path, "This is blank, which could mean all or none. Write %s for none, or remove the line.", map[bool]string{true: "[]", false: "{}"}[s.element != nil])
		}
	case s.Type == huma.TypeObject && node.Kind == yaml.MappingNode:
		return r.object(s, node, path)
	case s.Type == huma.TypeObject:
		r.wrong(path, `This must be fields, each written as "name: value".`)
	case s.Type == huma.TypeArray && node.Kind == yaml.SequenceNode:
		return r.list(s, node, path)
	case s.Type == huma.TypeArray:
		r.wrong(path, `This must be a list: [a, b], or lines that start with "- ".`)
	case node.Kind != yaml.ScalarNode:
		r.wrong(path, "This must be a single value. Put text that starts with [ or { in quotes.")
	default:
		return r.scalar(s, node, path)
	}
	return nil
}

// tagged looks at the file's text, since the parser keeps no trace of a lone "!", and a rule would lose its negation.
func (r reader) tagged(node *yaml.Node) bool {
	if node.Kind != yaml.ScalarNode || node.Line > len(r.lines) {
		return false
	}
	line := []rune(r.lines[node.Line-1])
	rest := string(line[min(node.Column-1, len(line)):])
	// A value begins at its anchor, which comments and line breaks may follow.
	if node.Anchor != "" {
		rest = strings.TrimLeft(strings.TrimPrefix(rest, "&"+node.Anchor), " \t")
		for below := r.lines[node.Line:]; (rest == "" || rest[0] == '#') && len(below) > 0; below = below[1:] {
			rest = strings.TrimLeft(below[0], " \t")
		}
	}
	return strings.HasPrefix(rest, "!")
}

func (r reader) list(s *shape, node *yaml.Node, path string) []any {
	list := make([]any, len(node.Content))
	for i, element := range node.Content {
		r.places[item(path, i)] = place{line: element.Line}
		if list[i] = r.read(s.element, element, item(path, i)); element.Tag == "!!null" {
			r.wrong(item(path, i), "This item is blank. Fill it in, or remove it.")
		}
	}
	return list
}

func (r reader) object(s *shape, node *yaml.Node, path string) object {
	var members map[string]yaml.Node // Decoding, unlike walking the node, takes in what "<<" merges.
	if err := node.Decode(&members); err != nil {
		r.malformed(err)
	}
	keyLines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		keyLines[pair[0].Value] = pair[0].Line
	}
	value, given := object{}, map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member, f := members[key], newField(key, s.element)
		at := place{line: member.Line, key: key}
		if line, own := keyLines[key]; own {
			at.line = line
		}
		if i := slices.IndexFunc(s.fields, func(f field) bool { return f.key == key }); i >= 0 {
			f = s.fields[i]
		} else if s.element == nil {
			keys := op.Map(s.fields, func(f field) string { return f.key })
			r.mistakes = append(r.mistakes, mistake{at, "There is no such field. Those here are " + strings.Join(keys, ", ") + "."})
			continue
		}
		r.places[within(path, f.name)], given[f.name] = at, member.Tag != "!!null"
		if read := r.read(f.shape, &member, within(path, f.name)); read != nil {
			value[f.name] = read
		} else if s.element != nil && !given[f.name] {
			r.wrong(within(path, f.name), "This is blank. Fill it in, or remove it.")
		}
	}
	for _, f := range s.fields {
		if f.required && !given[f.name] {
			r.wrong(path, "The field %s is missing.", f.key)
		}
	}
	return value
}

// scalar goes by the field's type, so that a label of 2024 or a tool named "no" stays text.
func (r reader) scalar(s *shape, node *yaml.Node, path string) any {
	var value any = node.Value
	switch s.Type {
	case huma.TypeBoolean:
		var truth bool
		if node.Decode(&truth) != nil {
			r.wrong(path, "Write true or false, without quotes.")
			return nil
		}
		value = truth
	case huma.TypeInteger, huma.TypeNumber:
		if !decimal.MatchString(node.Value) || (s.Type == huma.TypeInteger && strings.Contains(node.Value, ".")) {
			r.wrong(path, "Write a plain number like 300, without a unit, a separator or a leading zero.")
			return nil
		}
		value = json.Number(node.Value)
	}
	var result huma.ValidateResult
	huma.Validate(schemas, s.Schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
	for _, err := range result.Errors {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			r.wrong(path, "%s%s.", strings.ToUpper(detail.Message[:1]), detail.Message[1:])
		}
	}
	return value
}
