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

// token ignores the scope parameter, since clients repeat the scope that they asked for and not the scope that they were
// given. The reply has the grant's scope.
func (s *server) token(c echo.Context) error {
	form, client, err := s.readClientForm(c.Request())
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	var tokens oauthserver.Tokens
	switch form.Get("grant_type") {
	case "authorization_code":
		tokens, err = s.Access.Exchange(ctx, client, form.Get("code"), form.Get("code_verifier"), form.Get("redirect_uri"))
	case "refresh_token":
		tokens, err = s.Access.Refresh(ctx, client, form.Get("refresh_token"))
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
	form, client, err := s.readClientForm(c.Request())
	if err != nil {
		return err
	}
	if err := s.Access.Revoke(c.Request().Context(), client, form.Get("token")); err != nil {
		return err
	}
	return wire.JSON(c.Response(), http.StatusOK, struct{}{})
}

// readClientForm reads a request's form, and which client presents it. Some libraries send the client's id as a Basic
// user name, even though there is no secret.
func (s *server) readClientForm(r *http.Request) (form url.Values, client oauthserver.Presenter, err error) {
	body, refusal := wire.Body(r, wire.MaxUncounted)
	if refusal != nil {
		return nil, client, refusal
	}
	form, err = parseParameters(string(body))
	if err != nil {
		return nil, client, err
	}
	client = oauthserver.Presenter{
		ClientID: form.Get("client_id"),
		Resource: form.Get("resource"),
		Address:  s.Auth.Stranger(r).Address,
	}
	if name, _, ok := r.BasicAuth(); ok && client.ClientID == "" {
		client.ClientID, err = url.QueryUnescape(name)
		if err != nil || !isText(client.ClientID) {
			return nil, client, oauthserver.Refuse(oauthserver.InvalidClient, "The Authorization header names no client. Send client_id in the form.")
		}
	}
	return form, client, nil
}

// parseParameters reads a query or a form. It refuses a parameter with two different values, since two readers of the
// request could each take another.
func parseParameters(encoded string) (url.Values, error) {
	values, err := url.ParseQuery(encoded)
	for _, all := range values {
		isAmbiguous := len(slices.Compact(slices.Clone(all))) > 1
		if isAmbiguous {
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
