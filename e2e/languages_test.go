package e2e

import (
	"context"
	"html"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/mcpserver"
)

func (c *client) speaks(language string) *client {
	c.t.Helper()
	c.put("/me/language", object{"language": language}).want(200)
	return c
}

// words is a page's HTML with its quotation marks and apostrophes as they read.
func (r reply) words(status int) string {
	r.t.Helper()
	return html.UnescapeString(r.want(status).Body)
}

func TestConsoleSpeaksTheChosenLanguageInTheViewersZone(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	held := s.hold(`{"text":"a"}`)
	b := shared(t).browser(t).become(s.owner)
	perform(b, "move to Tokyo", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	})
	tokyo := time.FixedZone("JST", 9*3600)
	shown := func(selector, attribute string) time.Time {
		at, err := time.Parse(time.RFC3339, evaluate[string](b, "document.querySelector("+encode(selector)+").getAttribute("+encode(attribute)+")"))
		must(t, err)
		return at.In(tokyo)
	}

	b.open("/account", 200)
	b.sees("pages follow your browser")
	b.click("Polski")
	b.press("Save the language", 200)
	b.sees("Twoje konto", "Zapisano.")
	lacks(t, b.text("main"), "w języku przeglądarki")
	equal(t, "the page's language", evaluate[string](b, "document.documentElement.lang"), "pl")

	b.open("/notifications", 200)
	b.sees("notes_write czeka na zatwierdzenie", "(klucz użytkownika "+s.owner.Email+")", "Zatwierdzić można do")
	contains(t, b.text(".notification p"), shown(".notification p time", "datetime").Format("2006, 15:04"))
	b.open(held.ApprovalURL, 200)
	b.sees("Nie wiadomo, czy to narzędzie służy tylko do odczytu.", "(klucz użytkownika "+s.owner.Email+")")
	b.press("Zatwierdź", 200)
	b.awaits("Wywołanie powiodło się.")
	b.open("/mcp-servers/"+s.connection.ID+"/health", 200)
	contains(t, evaluate[string](b, `document.querySelector("[data-at]").textContent`), shown("[data-at]", "data-at").Format("2006, 15:04"))

	// These languages have longer words than English, which the pages were drawn for.
	pages := slices.Sorted(maps.Keys(consolePages(s, s.hold(`{"text":"b"}`))))
	perform(b, "narrow the window", chromedp.EmulateViewport(390, 844))
	for _, language := range []string{"pl", "de"} {
		s.owner.speaks(language)
		for _, page := range pages {
			b.open(page, 200)
			equal(t, "the language of "+page+", and what is too wide", evaluate[[]string](b, `[document.documentElement.lang,
				...[...document.querySelectorAll("html, .card")].filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)]`), []string{language})
		}
	}
}

func TestPagesFollowTheBrowserUntilAPersonChooses(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t).with("Accept-Language", "de-CH,en;q=0.5")
	stranger := shared(t).nobody(t).with("Accept-Language", "fr,pl;q=0.8")
	contains(t, stranger.form("/sign-in", "email="+newEmail("nobody")+"&password=wrong").words(401), `<html lang="pl"`, "Adres e-mail lub hasło jest nieprawidłowe.")
	contains(t, stranger.page("/invitation?token=none").Body, "Ten link wygasł lub jest już nieważny. Poproś o nowe zaproszenie.")

	contains(t, owner.page("/account").words(200), `<html lang="de"`, "Ihr Konto")
	contains(t, owner.form("/account/language", "language=fr").words(400), "Wählen Sie einen dieser Werte: en, pl, de.", `aria-invalid="true"`)
	contains(t, owner.form("/account/profile", "job="+strings.Repeat("x", 201)).words(400), "Erlaubt sind höchstens 200 Zeichen.")
	contains(t, owner.member("viewer").speaks("pl").page("/audit").words(403), "Wymaga to uprawnienia audit:view.")
	contains(t, owner.speaks("en").page("/account").words(200), `<html lang="en"`, "Your account")

	owner.speaks("pl").post("/invitations", object{"email": "x", "role": "member"}).invalid("email", "Enter an e-mail address")
}

func TestEachRecipientIsToldInTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	mail := newMailServer(t)
	sluice := start(t, mailSettings("smtp://"+mail.address)...)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	pole, german := s.owner.member("operator").speaks("pl"), s.owner.member("admin").speaks("de")
	hook := newReceiver(t)
	german.webhook(hook.URL)
	invited := newEmail("invited")
	german.post("/invitations", object{"email": invited, "role": "viewer"}).want(201)
	held := s.hold(`{}`)
	expiry := as[struct {
		At time.Time `json:"expires_at"`
	}](s.bot.get("/calls/"+held.ID), 200).At.UTC()
	sluice.delivered(t)

	for address, want := range map[string][]string{
		s.owner.Email: {"notes_write waits for approval", "open until " + expiry.Format("2 January 2006, 15:04 UTC"), "Choose which mail you get"},
		pole.Email:    {"notes_write czeka na zatwierdzenie", "można do " + expiry.Format("2.01.2006, 15:04 UTC"), "Wybierz, jakie e-maile dostajesz"},
		german.Email:  {"notes_write wartet auf Freigabe", "bis " + expiry.Format("02.01.2006, 15:04 UTC"), "Wählen Sie, welche E-Mails"},
		invited:       {"in Sluice bei", german.Email + " lädt Sie mit der Rolle Leser zu"},
	} {
		var all string
		for _, l := range mail.inbox(address) {
			all += l.Subject + "\n" + l.Text
		}
		contains(t, all, want...)
	}
	body := hook.got(t, 1)[0].body
	contains(t, body, "notes_write waits for approval")
	lacks(t, body, "language")
	equal(t, "the title over REST", pole.hears("approval_requested")[0].Title, "notes_write waits for approval")

	s.owner.delete("/agents/" + s.agent.ID).want(204)
	contains(t, german.page("/approvals/"+held.ID).words(200), "Der Agent wurde gelöscht. Der Aufruf wurde nicht ausgeführt.")
}
