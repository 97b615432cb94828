package e2e

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"sluice/api/console"
)

// thingPages are those about things that a scene does not have, which this makes for the world's owner.
func thingPages(w *world) []string {
	own, finished := "/mcp-servers/you/"+w.thing(mine, w.owner), w.owner.reaches(w.owner.ask(w.agent, "Go."), "completed")
	return append([]string{
		own, own + "/authorize", own + "/tools", own + "/changes", own + "/calls", own + "/settings",
		"/runs/" + finished.ID,
		"/agents/" + w.agent.ID + "/try?tool=notes_write",
		"/agents/" + w.agent.ID + "/try/" + w.thing("/calls", w.owner),
		"/chat/" + finished.ConversationID,
		"/models/" + w.model.ID,
		"/routines/" + w.thing("/routines", w.owner),
		"/watches/" + w.thing("/watches", w.owner),
		"/research/jobs/" + w.thing("/research/jobs", w.owner),
		"/research/pipelines/" + w.thing("/research/pipelines/{id}/sample", w.owner),
		"/members/groups/" + w.thing("/groups", w.owner),
		"/notifications/webhooks/" + w.thing("/webhooks", w.owner),
	}, knowledgePages(w)...)
}

func consentPage(w *world) string {
	return "/oauth/consent?request=" + w.thing("/oauth/consents", w.owner)
}

// signedOutPages leave out setupPage, which only a new deployment has.
func signedOutPages(w *world) []string {
	invitation := as[link](w.owner.post("/invitations", object{"email": newEmail("viewer"), "role": "viewer"}), 201)
	reset := as[link](w.owner.post("/members/"+w.thing("/members", w.owner)+"/password-reset", nil), 201)
	return []string{"/sign-in", "/sign-in/sso/link", invitation.URL, reset.URL}
}

const setupPage, upkeepPage = "/setup", "/mcp-servers/upkeep"

// notPages are the addresses that answer with a redirect, a file or a part of a page.
var notPages = []string{"/assets/*", "/sign-in/sso", "/sign-in/sso/callback", "/oauth/callback", "/runs/:id/news", "/approvals/:id/verdict"}

func TestEveryAddressOfTheConsoleIsInAList(t *testing.T) {
	t.Parallel()
	pages, err := console.New(console.Config{})
	must(t, err)
	router := echo.New()
	pages.Mount(router)

	w := newWorld(t)
	listed := slices.Clone(notPages)
	for _, page := range slices.Concat(
		slices.Collect(maps.Keys(consolePages(w.scene, w.hold(`{}`)))), thingPages(w), signedOutPages(w), []string{consentPage(w), setupPage, upkeepPage},
	) {
		match := router.NewContext(nil, nil)
		router.Router().Find(http.MethodGet, parseURL(t, page).Path, match)
		listed = append(listed, match.Path())
	}
	for _, route := range router.Routes() {
		if route.Method == http.MethodGet && !slices.Contains(listed, route.Path) {
			t.Errorf("%s is in no list, so nothing checks its roles or its accessibility: add it to consolePages or thingPages", route.Path)
		}
	}
}

func TestConsoleShowsNobodysThingsToOutsiders(t *testing.T) {
	t.Parallel()
	w, neighbour := newWorld(t), shared(t).organization(t)
	for _, path := range thingPages(w) {
		w.owner.page(path).guarded().want(200)
		neighbour.page(path).guarded().want(404)
		sentTo := shared(t).nobody(t).page(path).want(303).Header.Get("Location")
		equal(t, "where a stranger goes after signing in", strings.TrimPrefix(sentTo, "/sign-in?next="), url.QueryEscape(path))
	}
}
