package connection

import (
	"fmt"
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
func SettingsOf(row *db.Connection) (token.OAuthSettings, error) {
	var settings token.OAuthSettings
	if err := rawjson.Unmarshal(row.OauthSettings, &settings); err != nil {
		return token.OAuthSettings{}, fmt.Errorf("read the OAuth settings of connection %s: %w", row.ID, err)
	}
	return settings, nil
}

// ReadSettings cleans and validates settings as they were typed, in place. settings may be nil.
func ReadSettings(settings *token.OAuthSettings, problems *fault.Fields) {
	if settings == nil {
		return
	}
	// One entry may hold several scopes, with a space or a comma and a space between them.
	pasted := op.TrimPasted(strings.Join(settings.Scopes, " "))
	typed := strings.Fields(strings.ReplaceAll(pasted, ", ", " "))

	// UnionScopes leaves out any scope that is malformed.
	settings.Scopes = oauth.UnionScopes(typed)
	wasLeftOut := func(scope string) bool { return !slices.Contains(settings.Scopes, scope) }
	if slices.ContainsFunc(typed, wasLeftOut) {
		problems.Add("oauth.scopes", "connection.scope_malformed")
	}
}

func encodeSettings(settings *token.OAuthSettings) ([]byte, error) {
	if settings == nil {
		settings = &token.OAuthSettings{}
	}
	return rawjson.Marshal(settings)
}
