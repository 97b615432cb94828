package secreturl

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Redacted stands for a secret in a server's words.
const Redacted = "[secret]"

// A short value, or one that is a plain word, also occurs by chance. Replacing it everywhere would garble a message
// about a "calendar" from a server at /calendar/mcp, so it is replaced only where it is quoted as a part of the URL.
const (
	shortestCredential = 8
	shortestKey        = 6
	longestWord        = 15
	shortestSegment    = 3
)

// Redactor removes secrets from text, in one pass however many there are.
type Redactor struct{ replacer *strings.Replacer }

// NewRedactor returns a redactor for what a request has sent: its URL, and credentials such as the values of headers.
func NewRedactor(address string, credentials ...string) Redactor {
	found := replacements{}
	found.addURL(address)
	for _, credential := range credentials {
		for word := range strings.FieldsSeq(credential) {
			if len(word) >= shortestCredential {
				found.add("", word)
			}
		}
	}
	// At each place in the text, the replacer takes the first pair that matches.
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	var pairs []string
	for _, secret := range slices.SortedFunc(maps.Keys(found), longestFirst) {
		pairs = append(pairs, secret, found[secret])
	}
	return Redactor{strings.NewReplacer(pairs...)}
}

// Redact returns text with [Redacted] in place of each secret.
func (r Redactor) Redact(text string) string { return r.replacer.Replace(text) }

// replacements maps each text to remove to what takes its place.
type replacements map[string]string

func (r replacements) addURL(address string) {
	var path, redactedPath strings.Builder
	for _, part := range Split(address) {
		if part.InPath() {
			path.WriteString(part.Lead + part.Secret)
			redactedPath.WriteString(part.Lead)
			if part.Secret != "" {
				redactedPath.WriteString(Redacted)
			}
		}
		r.addPart(part)
	}
	// This covers the segments that are too short to look for by themselves.
	if path.String() != redactedPath.String() {
		r[path.String()] = redactedPath.String()
	}
}

func (r replacements) addPart(part Part) {
	switch {
	case part.Secret == "":
	case looksLikeKey(part.Secret), !part.InPath() && len(part.Secret) >= shortestCredential:
		r.add("", part.Secret)
	case part.Parameter() != "":
		r.add(part.Parameter()+"=", part.Secret)
	case len(part.Secret) >= shortestSegment:
		r.add(part.Lead, part.Secret)
	}
}

func looksLikeKey(text string) bool {
	isWord := len(text) <= longestWord && !strings.ContainsFunc(text, func(c rune) bool { return c < 'a' || c > 'z' })
	return len(text) >= shortestKey && !isWord
}

// add covers the ways in which a server spells a secret: as it was sent, decoded, encoded again, and inside JSON.
func (r replacements) add(lead, secret string) {
	spellings := []string{secret}
	for _, unescape := range []func(string) (string, error){url.PathUnescape, url.QueryUnescape} {
		if decoded, err := unescape(secret); err == nil {
			spellings = append(spellings, decoded)
		}
	}
	for _, spelling := range spellings {
		for _, quoted := range []string{spelling, url.PathEscape(spelling), url.QueryEscape(spelling), strings.ReplaceAll(spelling, "/", `\/`)} {
			r[lead+quoted] = lead + Redacted
			r[url.QueryEscape(lead)+quoted] = url.QueryEscape(lead) + Redacted
		}
	}
}
