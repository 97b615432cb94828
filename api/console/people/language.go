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
func languageForm(v *page.Request) *ui.Form {
	return v.Form(languageURL, url.Values{"language": {text.Language(v.Ctx)}})
}

func saveLanguage(v *page.Request) error {
	if _, err := page.Invoke(v, identity.SetLanguage, identity.LanguageChoice{Language: v.Posted.Get("language")}); err != nil {
		return v.Refused(err, showAccount)
	}
	return v.Done("/account", "done.saved")
}
