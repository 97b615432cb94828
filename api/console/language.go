package console

import (
	"net/url"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/org/identity"
)

const languageURL = "/account/language"

// languageForm starts at the language of the page, which is the browser's until the person has chosen.
func (v *visit) languageForm() *ui.Form {
	return v.form(languageURL, url.Values{"language": {text.Language(v.ctx)}})
}

func saveLanguage(v *visit) error {
	if _, err := invoke(v, identity.SetLanguage, identity.LanguageChoice{Language: v.posted.Get("language")}); err != nil {
		return v.refused(err, showAccount)
	}
	return v.done("/account", "done.saved")
}
