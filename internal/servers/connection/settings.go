package connection

import (
	"slices"
	"strings"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/token"
)

// SettingsOf reads a connection's OAuth settings.
func SettingsOf(row *db.Connection) (settings token.OAuthSettings, err error) {
	err = rawjson.Unmarshal(row.OauthSettings, &settings)
	return settings, err
}

// ReadSettings cleans settings as they were typed, in place. They may be nil.
func ReadSettings(settings *token.OAuthSettings, problems *fault.Fields) {
	if settings == nil {
		return
	}
	typed := strings.Fields(strings.ReplaceAll(op.TrimPasted(strings.Join(settings.Scopes, " ")), ", ", " "))
	settings.Scopes = oauth.UnionScopes(typed)
	if slices.ContainsFunc(typed, func(scope string) bool { return !slices.Contains(settings.Scopes, scope) }) {
		problems.Add("oauth.scopes", "connection.scope_malformed")
	}
}

func encodeSettings(settings *token.OAuthSettings) ([]byte, error) {
	if settings == nil {
		settings = &token.OAuthSettings{}
	}
	return rawjson.Marshal(settings)
}
