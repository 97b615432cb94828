package connection

import (
	"slices"
	"strings"

	"sluice/internal/fault"
	"sluice/internal/grant"
	"sluice/internal/oauthclient"
	"sluice/internal/op"
	"sluice/internal/rawjson"
	"sluice/internal/store"
)

// SettingsOf reads a connection's OAuth settings.
func SettingsOf(row *store.Connection) (settings grant.OAuthSettings, err error) {
	err = rawjson.Unmarshal(row.OauthSettings, &settings)
	return settings, err
}

// ReadSettings cleans settings as they were typed, in place. They may be nil.
func ReadSettings(settings *grant.OAuthSettings, problems *fault.Fields) {
	if settings == nil {
		return
	}
	typed := strings.Fields(strings.ReplaceAll(op.TrimPasted(strings.Join(settings.Scopes, " ")), ", ", " "))
	settings.Scopes = oauthclient.UnionScopes(typed)
	if slices.ContainsFunc(typed, func(scope string) bool { return !slices.Contains(settings.Scopes, scope) }) {
		problems.Add("oauth.scopes", "A scope is up to 256 ASCII characters without quotes or backslashes, and there are at most 200.")
	}
}

func encodeSettings(settings *grant.OAuthSettings) ([]byte, error) {
	if settings == nil {
		settings = &grant.OAuthSettings{}
	}
	return rawjson.Marshal(settings)
}
