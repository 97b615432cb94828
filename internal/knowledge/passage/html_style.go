package passage

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	cssRule    = regexp.MustCompile(`([^{};]+)\{([^{}]*)\}`)
	// classSelector is a selector of one class, with or without the name of an element.
	classSelector = regexp.MustCompile(`^[a-z0-9]*\.[\w-]+$`)
)

// styleSheet has the declarations of a page's own rules for single classes, by their selectors. Exported documents
// raise and strike out text that way.
type styleSheet map[string]string

func (s styleSheet) read(css string) {
	for _, rule := range cssRule.FindAllStringSubmatch(cssComment.ReplaceAllString(css, ""), -1) {
		declarations := rule[2]
		changesMeaning := strings.Contains(declarations, "vertical-align") ||
			strings.Contains(declarations, "text-decoration") ||
			strings.Contains(declarations, "list-style")
		if !changesMeaning {
			continue
		}
		for selector := range strings.SplitSeq(rule[1], ",") {
			selector = strings.TrimSpace(selector)
			if classSelector.MatchString(selector) {
				s[selector] += declarations + ";"
			}
		}
	}
}

// utilityClasses are those of Tailwind and Bootstrap, whose sheets are never in the page.
var utilityClasses = map[string]string{
	"line-through":                 "text-decoration:line-through;",
	"text-decoration-line-through": "text-decoration:line-through;",
	"align-super":                  "vertical-align:super;",
	"align-sub":                    "vertical-align:sub;",
}

// declarationsFor is the CSS that applies to a tag, the strongest last.
func (s styleSheet) declarationsFor(tag html.Token) string {
	var all strings.Builder
	for class := range strings.FieldsSeq(attribute(tag, "class")) {
		all.WriteString(utilityClasses[class] + s["."+class] + s[tag.Data+"."+class])
	}
	return strings.ToLower(all.String() + attribute(tag, "style"))
}

// cssValue returns the value of the last declaration of any of the properties.
func cssValue(declarations string, properties ...string) (value string) {
	for declaration := range strings.SplitSeq(declarations, ";") {
		name, text, _ := strings.Cut(declaration, ":")
		if slices.Contains(properties, strings.TrimSpace(name)) {
			value = strings.TrimSpace(strings.ReplaceAll(text, "!important", ""))
		}
	}
	return value
}

// isOffBaseline is true for CSS that hides an element or moves it off its line, by any means but a superscript or
// subscript.
func isOffBaseline(declarations string) bool {
	staysAligned := slices.Contains([]string{"", "baseline", "super", "sub"}, cssValue(declarations, "vertical-align"))
	return !staysAligned || cssValue(declarations, "display") == "none" || cssValue(declarations, "top", "bottom") != ""
}

// styleOf adds what an element's name and CSS say to the style that it has inherited.
func styleOf(e *element) style {
	s := e.style
	decoration := cssValue(e.declarations, "text-decoration", "text-decoration-line")
	isStrikeElement := e.name == "del" || e.name == "s" || e.name == "strike"
	if isStrikeElement || strings.Contains(decoration, "line-through") {
		s.struck = true
	}
	alignment := cssValue(e.declarations, "vertical-align")
	switch {
	case e.name == "sup", e.isInline && alignment == "super":
		return s.withScript(superscript)
	case e.name == "sub", e.isInline && alignment == "sub":
		return s.withScript(subscript)
	}
	return s
}
