package console

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

var pageLinks = regexp.MustCompile(`<a [^>]*href="(/[^"]*)"`)

var formActions = regexp.MustCompile(`<form [^>]*action="([^"]*)"`)

func matches(pattern *regexp.Regexp, page string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(page, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestConsoleOffersEachRoleOnlyWhatItMayDo(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "all"))).Want(200)
	held := s.Hold(`{}`)
	pages := consolePages(s, held)
	for _, role := range []string{"owner", "admin", "builder", "operator", "member", "viewer"} {
		t.Run(role, func(t *testing.T) {
			person := s.Owner.In(t).NewMember(role)
			person.Page("/mcp-servers/upkeep").Want(403)
			var seen strings.Builder
			for path, roles := range pages {
				switch page := person.Page(path).HasPageHeaders(); {
				case slices.Contains(strings.Fields(roles), role):
					seen.WriteString(page.Want(200).Body)
				case strings.Contains(path, held.ID) && role != "viewer":
					page.Want(404) // Somebody else's call is not theirs to know of.
				default:
					page.Want(403)
				}
			}
			for _, path := range matches(pageLinks, seen.String()) {
				// The catalog has a page like this for each of its services.
				if !strings.Contains(path, "service=") && !strings.Contains(path, "/catalog/") || strings.HasSuffix(path, "notion") {
					person.Page(path).Want(200)
				}
			}
			actions := matches(formActions, seen.String())
			for action, roles := range map[string]string{
				"/approvals/" + held.ID:                  "owner admin operator",
				"/agents/" + s.Agent.ID + "/rollback":    "owner admin builder",
				"/api-keys/" + s.Bot.ID + "/revoke":      "owner admin",
				"/account/organization/name":             "owner admin",
				"/members/" + person.ID + "/role":        "owner admin",
				"/members/" + s.Owner.ID + "/remove":     "owner",
				"/members/" + s.Owner.ID + "/reset-link": "owner",
			} {
				assert.Equal(t, "whether there is a button for "+action,
					slices.Contains(actions, action), slices.Contains(strings.Fields(roles), role))
			}
		})
	}
}

func TestConsoleShowsNothingToOutsiders(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	held, neighbour := s.Hold(`{}`), apptest.Shared(t).NewOrganization(t)
	anID := regexp.MustCompile(`[0-9a-f-]{36}`)
	for path := range consolePages(s, held) {
		for _, stranger := range []*apptest.Client{apptest.Shared(t).Anonymous(t), s.Bot} {
			assert.Equal(t, "where a stranger is sent", stranger.Page(path).Want(303).Header.Get("Location"),
				strings.TrimSuffix("/sign-in?next="+url.QueryEscape(path), "?next=%2F"))
		}
		if anID.MatchString(path) {
			neighbour.Page(path).HasPageHeaders().Want(404)
			s.Owner.Page(anID.ReplaceAllString(path, "not-an-id")).Want(404)
		} else {
			assert.NotContains(t, neighbour.Page(path).Want(200).Body, s.Owner.Email, "Team notes", s.Agent.ID, held.ID)
		}
	}
	for _, path := range []string{"/no-such-page", "/setup", "/invitation?token=%00", "/reset-password?token=x"} {
		assert.NotContains(t, apptest.Shared(t).Anonymous(t).Page(path).HasPageHeaders().Body, "<form")
	}
}
