package oauth

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"sluice/api/wire"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/oauthserver"
)

func (s *server) register(c echo.Context) error {
	body, refusal := wire.Body(c.Request(), wire.MaxUncounted)
	if refusal != nil {
		return refusal
	}
	var metadata oauthserver.Metadata
	if rawjson.Check(body) != nil || rawjson.Unmarshal(body, &metadata) != nil {
		return oauthserver.Refuse(oauthserver.InvalidClientMetadata, "The request must be a JSON object of client metadata, with redirect_uris as a list.")
	}
	registration, err := s.Access.RegisterClient(c.Request().Context(), metadata)
	if err != nil {
		return err
	}
	return wire.JSON(c.Response(), http.StatusCreated, registration)
}

// token ignores a scope, since clients repeat what they asked for and not what they were given. Its reply has the grant's.
func (s *server) token(c echo.Context) error {
	form, by, err := s.presented(c.Request())
	if err != nil {
		return err
	}
	var tokens oauthserver.Tokens
	switch ctx := c.Request().Context(); form.Get("grant_type") {
	case "authorization_code":
		tokens, err = s.Access.Exchange(ctx, by, form.Get("code"), form.Get("code_verifier"), form.Get("redirect_uri"))
	case "refresh_token":
		tokens, err = s.Access.Refresh(ctx, by, form.Get("refresh_token"))
	case "":
		err = oauthserver.Refuse(oauthserver.InvalidRequest, "The request must be a form with a grant_type.")
	default:
		err = oauthserver.Refuse(oauthserver.UnsupportedGrantType, "The grant_type must be authorization_code or refresh_token.")
	}
	if err != nil {
		return err
	}
	return wire.JSON(c.Response(), http.StatusOK, tokens)
}

func (s *server) revoke(c echo.Context) error {
	form, by, err := s.presented(c.Request())
	if err != nil {
		return err
	}
	if err := s.Access.Revoke(c.Request().Context(), by, form.Get("token")); err != nil {
		return err
	}
	return wire.JSON(c.Response(), http.StatusOK, struct{}{})
}

// presented reads a form. Some libraries send the client's id as a Basic user name even though there is no secret.
func (s *server) presented(r *http.Request) (form url.Values, by oauthserver.Presenter, err error) {
	body, refusal := wire.Body(r, wire.MaxUncounted)
	if refusal != nil {
		return nil, by, refusal
	}
	if form, err = parameters(string(body)); err != nil {
		return nil, by, err
	}
	by = oauthserver.Presenter{ClientID: form.Get("client_id"), Resource: form.Get("resource"), Address: s.Auth.Stranger(r).Address}
	if name, _, ok := r.BasicAuth(); ok && by.ClientID == "" {
		if by.ClientID, err = url.QueryUnescape(name); err != nil || !isText(by.ClientID) {
			return nil, by, oauthserver.Refuse(oauthserver.InvalidClient, "The Authorization header names no client. Send client_id in the form.")
		}
	}
	return form, by, nil
}

// parameters reads a query or a form. It refuses a name with two values, of which two readers could take different ones.
func parameters(encoded string) (url.Values, error) {
	values, err := url.ParseQuery(encoded)
	for _, all := range values {
		if len(slices.Compact(slices.Clone(all))) > 1 {
			return nil, oauthserver.Refuse(oauthserver.InvalidRequest, "A parameter is given twice. Send each once, and ask for one resource at a time.")
		}
		if !isText(all[0]) {
			return nil, oauthserver.Refuse(oauthserver.InvalidRequest, "A parameter is not text in UTF-8.")
		}
	}
	if err != nil {
		return nil, oauthserver.Refuse(oauthserver.InvalidRequest, "The parameters must be encoded as application/x-www-form-urlencoded.")
	}
	return values, nil
}

func isText(value string) bool { return utf8.ValidString(value) && !strings.Contains(value, "\x00") }
