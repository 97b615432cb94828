package oauth

const (
	signInAgain = "Sign in again."
	checkClient = "Sign in again, and if the client was made by hand, check its ID and secret."
	tryLater    = "Try again later."
)

// knownCodes are the only error codes that Sluice acts on or repeats. Any other is the provider's own text.
var knownCodes = map[string]struct {
	kind   Kind
	advice string
}{
	"invalid_grant":             {Refused, signInAgain},
	"invalid_token":             {Refused, signInAgain},
	"access_denied":             {Refused, signInAgain},
	"consent_required":          {Refused, signInAgain},
	"interaction_required":      {Refused, signInAgain},
	"login_required":            {Refused, signInAgain},
	"invalid_client":            {Refused, checkClient},
	"unauthorized_client":       {Refused, "Check which grants the provider allows the client."},
	"unsupported_grant_type":    {Refused, "The provider does not offer this way of getting a token."},
	"unsupported_response_type": {Refused, "The provider does not offer this way of signing in."},
	"unsupported_token_type":    {Refused, "The provider does not revoke this kind of token."},
	"invalid_scope":             {Refused, "Check which scopes the provider allows the client."},
	"invalid_target":            {Refused, "If the provider takes no resource parameter, set the connection to omit it."},
	"invalid_request":           {Refused, "Check the connection's OAuth settings, and sign in again."},
	"server_error":              {Unavailable, tryLater},
	"temporarily_unavailable":   {Unavailable, tryLater},
	"slow_down":                 {Unavailable, tryLater},

	// GitHub's and Slack's words for invalid_grant and invalid_client.
	"bad_refresh_token":            {Refused, signInAgain},
	"bad_verification_code":        {Refused, signInAgain},
	"invalid_refresh_token":        {Refused, signInAgain},
	"invalid_code":                 {Refused, signInAgain},
	"incorrect_client_credentials": {Refused, checkClient},
	"bad_client_secret":            {Refused, checkClient},
}

// failWithCode words an error code from a provider, and reports false if it is not a known one.
func (s Step) failWithCode(code string) (*Error, bool) {
	known, ok := knownCodes[code]
	if !ok {
		return nil, false
	}
	failure := s.fail(known.kind, "The provider answered %s. %s", code, known.advice)
	failure.Code = code
	return failure, true
}
