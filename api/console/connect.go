package console

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/signin"
)

type connectView struct {
	form  *ui.Form
	sides []connection.Side
	// service is the one that the page was opened for. Without one, the form offers any services.
	service     *catalog.Detail
	services    []catalog.Listing
	callbackURL string
	audience    audience
}

// connectURL is the connect page. Either argument may be empty.
func connectURL(service string, side connection.Side) string {
	query := url.Values{}
	for name, value := range map[string]string{"service": service, "account": string(side)} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return strings.TrimSuffix("/mcp-servers/new?"+query.Encode(), "?")
}

func showConnect(v *visit) error {
	return v.connectPage(v.http.QueryParam("service"), connection.Side(v.http.QueryParam("account")))
}

func (v *visit) connectPage(service string, side connection.Side) error {
	if len(v.sides()) == 0 {
		return admit(v, connection.On(connection.Personal, connection.Create))
	}
	view, err := v.connectForm("/mcp-servers/new", service, side, v.sides())
	if err == nil && service == "" {
		view.services, _, err = v.choosableServices()
	}
	if err != nil {
		return err
	}
	return v.page(view.title(v.ctx), connectPage(view))
}

// connectForm prepares the form that posts to action. Without a side, it starts at the one that suits the service.
func (v *visit) connectForm(action, service string, side connection.Side, sides []connection.Side) (view connectView, err error) {
	view = connectView{sides: sides, callbackURL: v.PublicURL.String() + oauth.CallbackPath}
	initial, recommended := url.Values{"auth": {"token"}, "sharing": {"everyone"}}, connection.Shared
	if service != "" {
		view.service = new(catalog.Detail)
		if *view.service, err = invoke(v, catalog.GetEntry, catalog.ByKey{Key: service}); err != nil {
			return view, err
		}
		initial["catalog_key"], initial["url"] = []string{service}, []string{view.service.URL}
		for _, input := range view.service.Inputs {
			initial.Set("variables."+input.Name, input.Default)
		}
		if view.service.Auth == catalog.AuthOAuth {
			initial["auth"], recommended = []string{"oauth"}, connection.Personal
		}
	}
	if side = cmp.Or(side, recommended); !slices.Contains(sides, side) {
		side = sides[0]
	}
	initial.Set("account", string(side))
	view.form = v.form(action, initial)
	if len(sides) > 1 {
		view.audience, err = v.audience()
	}
	return view, err
}

func (v *visit) readConnection() (connection.Side, connection.Details, error) {
	f, side := v.posted, connection.Shared
	details := connection.Details{
		URL: f.Get("url"), Name: f.Get("name"), Label: f.Get("label"), CatalogKey: f.Get("catalog_key"), Headers: parseHeaders(f.Get("headers")),
		Variables: map[string]string{},
	}
	for field := range f.Values {
		if name, is := strings.CutPrefix(field, "variables."); is {
			details.Variables[name] = f.Get(field)
		}
	}
	if f.Has("account", string(connection.Personal)) {
		side = connection.Personal
	} else if f.Has("sharing", "some") {
		details.Sharing = new(readAudience(f))
	}
	if f.Has("auth", "oauth") && f.Get("auth_token") != "" {
		return side, details, fault.Invalid("auth", "%s", text.T(v.ctx, "connect.token_and_sign_in"))
	}
	return side, details, nil
}

func connect(v *visit) error {
	side, details, err := v.readConnection()
	if err != nil {
		return v.refused(err, showConnect)
	}
	if v.posted.Has("auth", "oauth") {
		return v.signInAt(side, signin.NewSignIn{Details: details}, showConnect)
	}
	c, err := invoke(v, connection.On(side, connection.Create), connection.NewConnection{Details: details, AuthToken: v.posted.Get("auth_token")})
	if err != nil {
		return v.refused(err, showConnect)
	}
	if c.LastError != nil {
		// The connection is kept, and its page opens with what went wrong.
		return v.redirect(connectionURL(c))
	}
	return v.done(connectionURL(c), "done.connected")
}

// parseHeaders reads "Name: value" lines, and joins the values of a repeated name as HTTP does. It is nil for none.
func parseHeaders(typed string) map[string]string {
	values := map[string][]string{}
	for line := range strings.Lines(typed) {
		if name, value, found := strings.Cut(line, ":"); found {
			values[name] = append(values[name], strings.TrimSpace(value))
		} else if strings.TrimSpace(line) != "" {
			// The line may be a bare secret, and a refusal quotes a header's name. So it goes on without one.
			values[""] = nil
		}
	}
	if len(values) == 0 {
		return nil
	}
	headers := map[string]string{}
	for name, all := range values {
		headers[name] = strings.Join(all, ", ")
	}
	return headers
}
