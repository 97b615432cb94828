package console

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

func speaks(c *apptest.Client, language string) *apptest.Client {
	c.T.Helper()
	c.Put("/me/language", object{"language": language}).Want(200)
	return c
}

func TestConsoleSpeaksTheChosenLanguageInTheViewersZone(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	held := s.Hold(`{"text":"a"}`)
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	browser.Do(b, "move to Tokyo", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	})
	tokyo := time.FixedZone("JST", 9*3600)
	shown := func(selector, attribute string) time.Time {
		at, err := time.Parse(time.RFC3339, browser.Evaluate[string](b,
			"document.querySelector("+apptest.Encode(selector)+").getAttribute("+apptest.Encode(attribute)+")"))
		assert.NoError(t, err)
		return at.In(tokyo)
	}

	b.Open("/account", 200)
	b.WantText("pages follow your browser")
	b.Click("Polski")
	b.Press("Save the language", 200)
	b.WantText("Twoje konto", "Zapisano.")
	assert.NotContains(t, b.Text("main"), "w języku przeglądarki")
	assert.Equal(t, "the page's language", browser.Evaluate[string](b, "document.documentElement.lang"), "pl")

	b.Open("/notifications", 200)
	b.WantText("notes_write czeka na zatwierdzenie", "(klucz użytkownika "+s.Owner.Email+")", "Zatwierdzić można do")
	assert.Contains(t, b.Text(".notification p"), shown(".notification p time", "datetime").Format("2006, 15:04"))
	b.Open(held.ApprovalURL, 200)
	b.WantText("Nie wiadomo, czy to narzędzie służy tylko do odczytu.", "(klucz użytkownika "+s.Owner.Email+")")
	b.Press("Zatwierdź", 200)
	b.AwaitText("Wywołanie powiodło się.")
	b.Open("/mcp-servers/"+s.Connection.ID+"/health", 200)
	assert.Contains(t, browser.Evaluate[string](b, `document.querySelector("[data-at]").textContent`),
		shown("[data-at]", "data-at").Format("2006, 15:04"))

	// These languages have longer words than English, which the pages were drawn for.
	pages := slices.Sorted(maps.Keys(consolePages(s, s.Hold(`{"text":"b"}`))))
	browser.Do(b, "narrow the window", chromedp.EmulateViewport(390, 844))
	for _, language := range []string{"pl", "de"} {
		speaks(s.Owner, language)
		for _, page := range pages {
			b.Open(page, 200)
			assert.Equal(t, "the language of "+page+", and what is too wide", browser.Evaluate[[]string](b, `[document.documentElement.lang,
				...[...document.querySelectorAll("html, .card")].filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)]`), []string{language})
		}
	}
}

func TestPagesFollowTheBrowserUntilAPersonChooses(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t).WithHeader("Accept-Language", "de-CH,en;q=0.5")
	stranger := apptest.Shared(t).Anonymous(t).WithHeader("Accept-Language", "fr,pl;q=0.8")
	assert.Contains(t, stranger.PostForm("/sign-in", "email="+apptest.NewEmail("nobody")+"&password=wrong").PageText(401),
		`<html lang="pl"`, "Adres e-mail lub hasło jest nieprawidłowe.")
	assert.Contains(t, stranger.Page("/invitation?token=none").Body,
		"Ten link wygasł lub jest już nieważny. Poproś o nowe zaproszenie.")

	assert.Contains(t, owner.Page("/account").PageText(200), `<html lang="de"`, "Ihr Konto")
	assert.Contains(t, owner.PostForm("/account/language", "language=fr").PageText(400),
		"Wählen Sie einen dieser Werte: en, pl, de.", `aria-invalid="true"`)
	assert.Contains(t, owner.PostForm("/account/profile", "job="+strings.Repeat("x", 201)).PageText(400),
		"Erlaubt sind höchstens 200 Zeichen.")
	assert.Contains(t, speaks(owner.NewMember("viewer"), "pl").Page("/audit").PageText(403), "Wymaga to uprawnienia audit:view.")
	assert.Contains(t, speaks(owner, "en").Page("/account").PageText(200), `<html lang="en"`, "Your account")

	speaks(owner, "pl").Post("/invitations", object{"email": "x", "role": "member"}).Invalid("email", "Enter an e-mail address")
}

func TestEachRecipientIsToldInTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	mail := apptest.NewMailServer(t)
	sluice := apptest.Start(t, apptest.MailSettings("smtp://"+mail.Address)...)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	pole, german := speaks(s.Owner.NewMember("operator"), "pl"), speaks(s.Owner.NewMember("admin"), "de")
	hook := apptest.NewWebhookReceiver(t)
	german.NewWebhook(hook.URL)
	invited := apptest.NewEmail("invited")
	german.Post("/invitations", object{"email": invited, "role": "viewer"}).Want(201)
	held := s.Hold(`{}`)
	expiry := apptest.As[struct {
		At time.Time `json:"expires_at"`
	}](s.Bot.Get("/calls/"+held.ID), 200).At.UTC()
	sluice.AwaitDeliveries(t)

	for address, want := range map[string][]string{
		s.Owner.Email: {"notes_write waits for approval", "open until " + expiry.Format("2 January 2006, 15:04 UTC"), "Choose which mail you get"},
		pole.Email:    {"notes_write czeka na zatwierdzenie", "można do " + expiry.Format("2.01.2006, 15:04 UTC"), "Wybierz, jakie e-maile dostajesz"},
		german.Email:  {"notes_write wartet auf Freigabe", "bis " + expiry.Format("02.01.2006, 15:04 UTC"), "Wählen Sie, welche E-Mails"},
		invited:       {"in Sluice bei", german.Email + " lädt Sie mit der Rolle Leser zu"},
	} {
		var all string
		for _, l := range mail.Inbox(address) {
			all += l.Subject + "\n" + l.Text
		}
		assert.Contains(t, all, want...)
	}
	body := hook.Await(t, 1)[0].Body
	assert.Contains(t, body, "notes_write waits for approval")
	assert.NotContains(t, body, "language")
	assert.Equal(t, "the title over REST", pole.AwaitNotifications("approval_requested")[0].Title, "notes_write waits for approval")

	s.Owner.Delete("/agents/" + s.Agent.ID).Want(204)
	assert.Contains(t, german.Page("/approvals/"+held.ID).PageText(200),
		"Der Agent wurde gelöscht. Der Aufruf wurde nicht ausgeführt.")
}
