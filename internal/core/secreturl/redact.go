package secreturl

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Redacted replaces a secret in a server's message.
const Redacted = "[secret]"

// A short value, or one that is a plain word, also occurs by chance. Replacing it everywhere would garble a message
// about a "calendar" from a server at /calendar/mcp, so it is replaced only where it is quoted as a part of the URL.
const (
	minCredentialLength = 8
	minKeyLength        = 6
	maxWordLength       = 15
	minSegmentLength    = 3
)

// Redactor removes secrets from text.
type Redactor struct{ passes []*strings.Replacer }

// NewRedactor returns a redactor for what a request has sent: its URL, and credentials such as the values of headers.
//
// The URL's secrets go first, and then each credential in turn. Someone who cannot read the URL may still choose a
// header, and in a single pass a header that matched the start of a key would leave the rest of that key unrecognized.
func NewRedactor(address string, credentials ...string) Redactor {
	inURL := replacements{}
	inURL.addURL(address)
	redactor := Redactor{passes: []*strings.Replacer{inURL.replacer()}}

	for _, credential := range credentials {
		inCredential := replacements{}
		for word := range strings.FieldsSeq(credential) {
			if len(word) >= minCredentialLength {
				inCredential.add("", word)
			}
		}
		// An earlier pass may have replaced a piece of this credential, such as an account's id that is also in the URL.
		for _, spelling := range slices.Collect(maps.Keys(inCredential)) {
			inCredential[redactor.Redact(spelling)] = Redacted
		}
		redactor.passes = append(redactor.passes, inCredential.replacer())
	}
	return redactor
}

// Redact returns text with [Redacted] in place of each secret.
func (r Redactor) Redact(text string) string {
	for _, pass := range r.passes {
		text = pass.Replace(text)
	}
	return text
}

// replacements maps each text to remove to what takes its place.
type replacements map[string]string

func (r replacements) replacer() *strings.Replacer {
	// At each place in the text, the replacer takes the first pair that matches.
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	var pairs []string
	for _, secret := range slices.SortedFunc(maps.Keys(r), longestFirst) {
		pairs = append(pairs, secret, r[secret])
	}
	return strings.NewReplacer(pairs...)
}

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
		r.addPieces(part.Secret)
	}
	// This covers the segments that are too short to look for by themselves.
	if path.String() != redactedPath.String() {
		r[path.String()] = redactedPath.String()
	}
}

// addPart adds the secret of one part of a URL. A secret that could occur by chance is replaced only where it follows
// its parameter's name or its separator.
func (r replacements) addPart(part Part) {
	if part.Secret == "" {
		return
	}
	isLongParameter := !part.InPath() && len(part.Secret) >= minCredentialLength
	switch {
	case looksLikeKey(part.Secret) || isLongParameter:
		r.add("", part.Secret)
	case part.Parameter() != "":
		r.add(part.Parameter()+"=", part.Secret)
	case len(part.Secret) >= minSegmentLength:
		r.add(part.Lead, part.Secret)
	}
}

// pieceSeparator divides a part that holds more than a key: "s3_key=…", "mcp;token=…", "id:…" or "Bearer …".
var pieceSeparator = regexp.MustCompile(`(?i)[=;:]|%(3D|3B|3A|20)|^Bearer\+`)

// addPieces covers a server that quotes only the key in such a part, or a key without the padding of Base64.
func (r replacements) addPieces(secret string) {
	for _, piece := range pieceSeparator.Split(secret, -1) {
		if looksLikeKey(piece) {
			r.add("", piece)
		}
	}
}

func looksLikeKey(text string) bool {
	isWord := len(text) <= maxWordLength && !strings.ContainsFunc(text, func(c rune) bool { return c < 'a' || c > 'z' })
	return len(text) >= minKeyLength && !isWord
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
		inJSON := strings.ReplaceAll(spelling, "/", `\/`)
		for _, quoted := range []string{spelling, url.PathEscape(spelling), url.QueryEscape(spelling), inJSON} {
			r[lead+quoted] = lead + Redacted
			r[url.QueryEscape(lead)+quoted] = url.QueryEscape(lead) + Redacted
		}
	}
}
