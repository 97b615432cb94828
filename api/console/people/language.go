package people

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/org/identity"
)

const languageURL = "/account/language"

// languageForm starts at the language of the page, which is the browser's until the person has chosen.
func languageForm(r *page.Request) *ui.Form {
	return r.Form(languageURL, url.Values{"language": {text.Language(r.Ctx)}})
}

func saveLanguage(r *page.Request) error {
	in := identity.LanguageChoice{Language: r.Posted.Get("language")}
	if _, err := page.Invoke(r, identity.SetLanguage, in); err != nil {
		return r.Refused(err, showAccount)
	}
	return r.Done("/account", "done.saved")
}
