package llm

import (
	"cmp"
	"net/url"
	"strings"
)

// endpoint is a base URL as the provider's SDK wants it.
type endpoint struct {
	base string
	// query is kept apart because the SDKs drop a base URL's own, and Azure needs its api-version.
	query string
	host  string
}

// locate reads a base URL as people type it.
func locate(m Model) (endpoint, bool) {
	u, err := url.Parse(cmp.Or(strings.TrimSpace(m.BaseURL), m.Provider.DefaultBaseURL()))
	if err != nil || u.Host == "" {
		return endpoint{}, false
	}
	path := strings.TrimRight(u.EscapedPath(), "/")
	switch {
	case m.Provider == Anthropic:
		path = strings.TrimSuffix(strings.TrimSuffix(path, "/v1/messages"), "/v1")
	case path == "":
		path = "/v1"
	default:
		path = strings.TrimSuffix(path, "/chat/completions")
	}
	origin := url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host}
	return endpoint{base: origin.String() + path + "/", query: u.RawQuery, host: strings.ToLower(u.Hostname())}, true
}

// isOpenAI counts the regional hosts too, such as eu.api.openai.com.
func (e endpoint) isOpenAI() bool { return strings.HasSuffix("."+e.host, ".api.openai.com") }
