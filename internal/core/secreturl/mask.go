// Package secreturl handles URLs that may hold a key in their path or query, as those of Zapier's servers do. It says
// which parts may be secret, masks them for display, and removes them from a server's messages.
package secreturl

import (
	"net/url"
	"regexp"
	"strings"

	"sluice/internal/core/i18n"
)

// Hidden stands for one part of a masked URL.
const Hidden = "***"

var (
	// sectionPattern matches the scheme with the host, or a segment of the path, or the query with the fragment.
	sectionPattern = regexp.MustCompile(`^[^/]*//[^/?#]*|/[^/?#]*|[?#].*`)
	// parameterPattern matches one parameter of a query or a fragment, with the separator before it.
	parameterPattern = regexp.MustCompile(`[?&#][^&#]*`)
	// commonSegment is a word that many servers have in their path. Any other segment is treated as a
	// secret, since a key can be short or made of words.
	commonSegment = regexp.MustCompile(`^(|api|mcp|mcp-server|server|servers|sse|http|stream|streamable|streamable-http|v\d{1,2})$`)
	// parameterName has no digits, so that a key with an equals sign inside it does not pass for a name and a value.
	parameterName = regexp.MustCompile(`^[A-Za-z][A-Za-z_.-]{0,31}$`)
)

// Part is one piece of a URL: its origin, a segment of its path, or a parameter.
type Part struct {
	// Lead is safe to show: the scheme and the host, a slash, a common segment, or the name of a parameter.
	Lead string
	// Secret follows Lead, and may be empty.
	Secret string
}

// InPath reports whether the part is a segment of the path.
func (p Part) InPath() bool { return strings.HasPrefix(p.Lead, "/") }

// Parameter is the name of the parameter whose value the part is, if it has a name.
func (p Part) Parameter() string { return strings.Trim(p.Lead, "/?&#=") }

// Split cuts a URL into parts that make it up again when they are joined.
func Split(address string) (parts []Part) {
	for _, section := range sectionPattern.FindAllString(address, -1) {
		switch section[0] {
		case '/':
			parts = append(parts, splitSegment(section))
		case '?', '#':
			for _, parameter := range parameterPattern.FindAllString(section, -1) {
				parts = append(parts, splitParameter(parameter))
			}
		default:
			parts = append(parts, Part{Lead: section})
		}
	}
	return parts
}

func splitSegment(text string) Part {
	if commonSegment.MatchString(text[1:]) {
		return Part{Lead: text}
	}
	return Part{Lead: "/", Secret: text[1:]}
}

func splitParameter(text string) Part {
	separator, rest := text[:1], text[1:]
	name, value, _ := strings.Cut(rest, "=")
	// A key can stand by itself, and end in the padding of Base64.
	hasValue := strings.Trim(value, "=") != ""
	if hasValue && parameterName.MatchString(name) {
		return Part{Lead: separator + name + "=", Secret: value}
	}
	return Part{Lead: separator, Secret: rest}
}

// Mask returns a URL with [Hidden] in place of each part that may be secret.
func Mask(address string) string {
	var masked strings.Builder
	for _, part := range Split(address) {
		masked.WriteString(part.Lead)
		if part.Secret != "" {
			masked.WriteString(Hidden)
		}
	}
	return masked.String()
}

// IsMasked reports whether a URL has [Hidden] in place of a part, so that no request can be sent to it.
func IsMasked(address string) bool {
	for _, part := range Split(address) {
		if part.Secret == Hidden {
			return true
		}
	}
	return false
}

// EnterWhole is the refusal of a masked URL that does not stand for a stored one.
var EnterWhole = i18n.New("secreturl.enter_whole")

// Host is the host and the port of a whole or a masked URL.
func Host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}
