package manifest

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"sluice/internal/core/safetext"
)

// write encodes a manifest as YAML. The same value always gives the same text.
func write(file object) (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(fileShape.node(file)); err != nil {
		return "", err
	}
	err := encoder.Close()
	// The encoder leaves some hidden characters as they are. Each is inside double quotes, where an escape is the same.
	return safetext.Escape(text.String(), func(r rune) string {
		if r == '\n' {
			return "\n"
		}
		if r <= 0xFFFF {
			return fmt.Sprintf(`\u%04X`, r)
		}
		return fmt.Sprintf(`\U%08X`, r)
	}), err
}

func (s *shape) node(value any) *yaml.Node {
	switch value := value.(type) {
	case object:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, f := range s.fieldsOf(value) {
			if value[f.name] != nil {
				node.Content = append(node.Content, textNode(f.key), f.node(value[f.name]))
			}
		}
		return node
	case []any:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, element := range value {
			node.Content = append(node.Content, s.element.node(element))
		}
		return node
	case string:
		return textNode(value)
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: compactJSON(value)}
}

func textNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	hidden := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && safetext.Hides(r) })
	// The encoder gets the indentation of a block wrong if it starts with white space, and takes << for a merge.
	startsWithSpace := strings.HasPrefix(text, " ") || strings.HasPrefix(text, "\n")
	if hidden || startsWithSpace || text == "<<" {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
