package oauth

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Scopes come from the remote side, and end up in the database, in URLs and on pages, so they are bounded.
const maxScopes = 200

// The grammar is that of RFC 6749, section 3.3.
var scopeToken = regexp.MustCompile(`^[!#-\[\]-~]{1,256}$`)

// UnionScopes merges lists of scopes in order, without repeats. It splits entries at spaces, and drops whatever is not
// a valid scope or is past the first 200.
func UnionScopes(lists ...[]string) []string {
	var union []string
	for _, entry := range slices.Concat(lists...) {
		for scope := range strings.FieldsSeq(entry) {
			if len(union) < maxScopes && scopeToken.MatchString(scope) && !slices.Contains(union, scope) {
				union = append(union, scope)
			}
		}
	}
	return union
}

func setScope(params url.Values, scopes []string) {
	if len(scopes) > 0 {
		params.Set("scope", strings.Join(scopes, " "))
	}
}
