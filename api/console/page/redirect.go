package page

import (
	"net/url"
	"strings"
	"unicode"
)

// LocalPath is target if it is an address within Sluice, and otherwise the home page.
func LocalPath(target string) string {
	// Browsers read a backslash as a slash and drop tabs and line feeds, so each could hide a second slash.
	disguised := strings.ContainsFunc(target, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
	if disguised || !strings.HasPrefix(target, "/") || strings.HasPrefix(target, "//") {
		return "/"
	}
	return target
}

// signInURL is the sign-in page, set to go on to next.
func signInURL(next string) string {
	if next = LocalPath(next); next == "/" {
		return "/sign-in"
	}
	return "/sign-in?" + url.Values{"next": {next}}.Encode()
}

// OnThisOrigin makes one of Sluice's own links relative, since on loopback the visitor may know Sluice by another name.
func OnThisOrigin(link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		return "/"
	}
	return parsed.RequestURI()
}
