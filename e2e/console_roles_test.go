package e2e

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

// page asks for one of the console's pages.
func (c *client) page(path string) reply {
	c.t.Helper()
	return c.send("GET", path, nil)
}

// form posts an encoded form.
func (c *client) form(path, values string) reply {
	c.t.Helper()
	return c.with("Content-Type", "application/x-www-form-urlencoded").send("POST", path, values)
}

// consolePages maps each page that needs a sign-in to the roles that may see it.
func consolePages(s *scene, held call) map[string]string {
	const admins = "owner admin"
	const builders, users, everyone = admins + " builder", admins + " builder operator member", admins + " builder operator member viewer"
	agent, connection := "/agents/"+s.agent.ID, "/mcp-servers/"+s.connection.ID
	addition := "/agents/add?binding=" + s.connection.ID
	return map[string]string{
		"/approvals":                        users,
		"/approvals/" + held.ID:             admins + " operator",
		"/approvals/unknown":                users,
		"/approvals/allowances":             users,
		"/credits":                          admins,
		agent + "/draft/" + s.connection.ID: builders,
		connection + "/controls":            builders,
		connection + "/changes":             builders,
		"/agents":                           everyone,
		"/chat":                             users,
		"/":                                 everyone,
		"/activity":                         users,
		"/activity/" + held.ID:              builders + " operator",
		"/runs":                             users,
		"/runs/spend":                       builders + " operator",
		agent + "/spend":                    builders + " operator",
		"/routines":                         everyone,
		"/routines/new":                     users,
		"/watches":                          users,
		"/watches/new":                      users,
		"/research":                         users,
		"/research/new":                     users,
		"/research/pipelines":               users,
		"/research/pipelines/new":           users,
		"/research/sources":                 admins,
		"/research/sources/google_maps":     admins,
		"/research/sources/linkedin":        admins,
		"/knowledge-bases":                  everyone,
		"/knowledge-bases/new":              builders,
		"/skills":                           everyone,
		"/skills/new":                       builders,
		"/context-files":                    everyone,
		"/context-files/new":                builders,
		"/projects":                         everyone,
		"/projects/new":                     builders,
		"/models":                           everyone,
		"/models/new":                       admins,
		"/agents/new":                       builders,
		agent:                               everyone,
		agent + "/draft":                    builders,
		agent + "/draft?q=":                 builders,
		agent + "/draft?service=notion":     builders,
		agent + "/publish":                  builders,
		agent + "/try":                      users,
		addition:                            builders,
		"/start":                            builders,
		agent + "/versions":                 everyone,
		agent + "/sharing":                  everyone,
		"/mcp-servers":                      everyone,
		"/mcp-servers/you":                  users,
		"/mcp-servers/new":                  users,
		"/mcp-servers?connect=notion":       users,
		"/mcp-servers/catalog?q=notion":     everyone,
		"/mcp-servers/catalog/notion":       admins,
		"/mcp-servers/new-service":          admins,
		connection + "/authorize":           builders,
		connection + "/sharing":             builders,
		"/members/groups":                   everyone,
		"/members/groups/new":               admins,
		"/members/new-service-account":      admins,
		connection:                          builders,
		connection + "/tools":               builders,
		connection + "/calls":               builders,
		connection + "/settings":            builders,
		"/mcp-servers/health":               builders + " operator",
		connection + "/health":              builders + " operator",
		"/notifications":                    everyone,
		"/notifications/settings":           everyone,
		"/notifications/webhooks":           admins,
		"/notifications/webhooks/new":       admins,
		"/mcp-clients":                      everyone,
		"/api-keys":                         everyone,
		"/api-keys/new":                     users,
		"/members":                          everyone,
		"/members/invite":                   admins,
		"/audit":                            admins,
		"/account":                          everyone,
		"/mcp-servers/import":               builders,
	}
}

var (
	pageLinks   = regexp.MustCompile(`<a [^>]*href="(/[^"]*)"`)
	formActions = regexp.MustCompile(`<form [^>]*action="([^"]*)"`)
)

func matches(pattern *regexp.Regexp, page string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(page, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// guarded checks the headers that every page has, an error's too.
func (r reply) guarded() reply {
	r.t.Helper()
	policy := r.Header.Get("Content-Security-Policy")
	contains(r.t, policy, "default-src 'none'", "frame-ancestors 'none'")
	lacks(r.t, policy, "unsafe-")
	equal(r.t, r.request+": type, caching and referrer", []string{r.Header.Get("Content-Type"), r.Header.Get("Cache-Control"), r.Header.Get("Referrer-Policy")},
		[]string{"text/html; charset=UTF-8", "no-store", "same-origin"})
	return r
}

func TestConsoleOffersEachRoleOnlyWhatItMayDo(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.owner.republish(s.agent, spec(bind(s.connection, "all"))).want(200)
	held := s.hold(`{}`)
	pages := consolePages(s, held)
	for _, role := range []string{"owner", "admin", "builder", "operator", "member", "viewer"} {
		t.Run(role, func(t *testing.T) {
			person := s.owner.in(t).member(role)
			person.page("/mcp-servers/upkeep").want(403)
			var seen strings.Builder
			for path, roles := range pages {
				switch page := person.page(path).guarded(); {
				case slices.Contains(strings.Fields(roles), role):
					seen.WriteString(page.want(200).Body)
				case strings.Contains(path, held.ID) && role != "viewer":
					page.want(404) // Somebody else's call is not theirs to know of.
				default:
					page.want(403)
				}
			}
			for _, path := range matches(pageLinks, seen.String()) {
				// The catalog has a page like this for each of its services.
				if !strings.Contains(path, "service=") && !strings.Contains(path, "/catalog/") || strings.HasSuffix(path, "notion") {
					person.page(path).want(200)
				}
			}
			actions := matches(formActions, seen.String())
			for action, roles := range map[string]string{
				"/approvals/" + held.ID:                  "owner admin operator",
				"/agents/" + s.agent.ID + "/rollback":    "owner admin builder",
				"/api-keys/" + s.bot.ID + "/revoke":      "owner admin",
				"/account/organization/name":             "owner admin",
				"/members/" + person.ID + "/role":        "owner admin",
				"/members/" + s.owner.ID + "/remove":     "owner",
				"/members/" + s.owner.ID + "/reset-link": "owner",
			} {
				equal(t, "whether there is a button for "+action, slices.Contains(actions, action), slices.Contains(strings.Fields(roles), role))
			}
		})
	}
}

func TestConsoleShowsNothingToOutsiders(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	held, neighbour := s.hold(`{}`), shared(t).organization(t)
	anID := regexp.MustCompile(`[0-9a-f-]{36}`)
	for path := range consolePages(s, held) {
		for _, stranger := range []*client{shared(t).nobody(t), s.bot} {
			equal(t, "where a stranger is sent", stranger.page(path).want(303).Header.Get("Location"), strings.TrimSuffix("/sign-in?next="+url.QueryEscape(path), "?next=%2F"))
		}
		if anID.MatchString(path) {
			neighbour.page(path).guarded().want(404)
			s.owner.page(anID.ReplaceAllString(path, "not-an-id")).want(404)
		} else {
			lacks(t, neighbour.page(path).want(200).Body, s.owner.Email, "Team notes", s.agent.ID, held.ID)
		}
	}
	for _, path := range []string{"/no-such-page", "/setup", "/invitation?token=%00", "/reset-password?token=x"} {
		lacks(t, shared(t).nobody(t).page(path).guarded().Body, "<form")
	}
}
