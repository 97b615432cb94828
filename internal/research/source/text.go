package source

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// cleanText trims a value from a source, makes it valid UTF-8, and cuts it to 500 characters.
func cleanText(text string) string {
	return fmt.Sprintf("%.500s", strings.TrimSpace(strings.ToValidUTF8(text, "\ufffd")))
}

// validLink returns the address if it is an absolute http or https URL without credentials, and "" otherwise.
func validLink(address string) string {
	const maxLength = 2048
	address = strings.TrimSpace(address)
	parsed, err := url.Parse(address)
	if err != nil || len(address) > maxLength {
		return ""
	}
	isWeb := parsed.Scheme == "https" || parsed.Scheme == "http"
	if !isWeb || parsed.Hostname() == "" || parsed.User != nil {
		return ""
	}
	return address
}

// domainOf returns an address's host in lower case, without "www.". The address need not have a scheme.
func domainOf(address string) string {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
}

func isWithinDomain(domain, parent string) bool {
	return domain == parent || strings.HasSuffix(domain, "."+parent)
}

var socialNetworks = []string{"facebook", "instagram", "linkedin", "tiktok", "twitter", "x", "youtube"}

func isSocial(address string) bool {
	domain := domainOf(address)
	return slices.ContainsFunc(socialNetworks, func(network string) bool { return isWithinDomain(domain, network+".com") })
}

// fold reduces text to its words, in lower case and without accents.
func fold(text string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f': // Combining accents.
			return -1
		case unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(text))
	return strings.Join(strings.Fields(bare), " ")
}
