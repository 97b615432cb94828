package servers

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/ui"
	"sluice/api/console/widget/sharing"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/signin"
)

type connectView struct {
	form  *ui.Form
	sides []connection.Side
	// Service is the one that the page was opened for. Without one, the form offers any services.
	Service     *catalog.Detail
	services    []catalog.Listing
	callbackURL string
	audience    sharing.Audience
}

func showConnect(r *page.Request) error {
	return showConnectForm(r, r.Echo.QueryParam("service"), connection.Side(r.Echo.QueryParam("account")))
}

func showConnectForm(r *page.Request, service string, side connection.Side) error {
	sides := AllowedSides(r)
	if len(sides) == 0 {
		return page.Admit(r, connection.On(connection.Personal, connection.Create))
	}
	view, err := connectForm(r, "/mcp-servers/new", service, side, sides)
	if err != nil {
		return err
	}
	if service == "" {
		if view.services, err = choosableServices(r); err != nil {
			return err
		}
	}
	return r.Show(view.Title(r.Ctx), connectPage(view))
}

// connectForm prepares the form that posts to action and offers the given sides. If side is empty, the form starts at
// the side that suits the service.
func connectForm(
	r *page.Request, action, service string, side connection.Side, sides []connection.Side,
) (connectView, error) {
	view := connectView{sides: sides, callbackURL: r.PublicURL.String() + oauth.CallbackPath}
	initial := url.Values{"auth": {"token"}, "sharing": {"everyone"}}
	recommended := connection.Shared
	if service != "" {
		entry, err := page.Invoke(r, catalog.GetEntry, catalog.ByKey{Key: service})
		if err != nil {
			return view, err
		}
		view.Service = &entry
		initial.Set("catalog_key", service)
		initial.Set("url", entry.URL)
		for _, input := range entry.Inputs {
			initial.Set("variables."+input.Name, input.Default)
		}
		if entry.Auth == catalog.AuthOAuth {
			initial.Set("auth", "oauth")
			recommended = connection.Personal
		}
	}
	side = cmp.Or(side, recommended)
	if !slices.Contains(sides, side) {
		side = sides[0]
	}
	initial.Set("account", string(side))
	view.form = r.Form(action, initial)

	var err error
	if len(sides) > 1 {
		view.audience, err = sharing.LoadAudience(r)
	}
	return view, err
}

func readConnection(r *page.Request) (connection.Side, connection.Details, error) {
	f, side := r.Posted, connection.Shared
	details := connection.Details{
		URL:        f.Get("url"),
		Name:       f.Get("name"),
		Label:      f.Get("label"),
		CatalogKey: f.Get("catalog_key"),
		Headers:    parseHeaders(f.Get("headers")),
		Variables:  map[string]string{},
	}
	for field := range f.Values {
		if name, is := strings.CutPrefix(field, "variables."); is {
			details.Variables[name] = f.Get(field)
		}
	}
	if f.Has("account", string(connection.Personal)) {
		side = connection.Personal
	} else if f.Has("sharing", "some") {
		details.Sharing = new(sharing.ReadAudience(f))
	}
	if f.Has("auth", "oauth") && f.Get("auth_token") != "" {
		return side, details, fault.Invalid("auth", "connect.token_and_sign_in")
	}
	return side, details, nil
}

func connect(r *page.Request) error {
	side, details, err := readConnection(r)
	if err != nil {
		return r.Refused(err, showConnect)
	}
	if r.Posted.Has("auth", "oauth") {
		return leaveForProvider(r, side, signin.NewSignIn{Details: details}, showConnect)
	}
	c, err := connectWithToken(r, side, details)
	if err != nil {
		return r.Refused(err, showConnect)
	}
	if c.LastError != nil {
		// The connection is kept, and its page opens with what went wrong.
		return r.Redirect(paths.Connection(c))
	}
	return r.Done(paths.Connection(c), "done.connected")
}

// connectWithToken creates a connection with the posted token, which may be empty.
func connectWithToken(
	r *page.Request, side connection.Side, details connection.Details,
) (connection.Connection, error) {
	in := connection.NewConnection{Details: details, AuthToken: r.Posted.Get("auth_token")}
	return page.Invoke(r, connection.On(side, connection.Create), in)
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
