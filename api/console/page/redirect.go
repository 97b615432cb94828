package page

import (
	"net/http"
	"net/url"
	"strings"
	"unicode"
)

// LocalPath returns target if it is an address within Sluice, and otherwise the home page.
func LocalPath(target string) string {
	// Browsers read a backslash as a slash and drop tabs and line feeds, so each could hide a second slash.
	disguised := strings.ContainsFunc(target, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
	if disguised || !strings.HasPrefix(target, "/") || strings.HasPrefix(target, "//") {
		return "/"
	}
	return target
}

// signInURL is the sign-in page, set to go on to next.
func signInURL(next string) string {
	next = LocalPath(next)
	if next == "/" {
		return "/sign-in"
	}
	return "/sign-in?" + url.Values{"next": {next}}.Encode()
}

// OnThisOrigin makes one of Sluice's own links relative, since on loopback the browser may know Sluice by another name.
func OnThisOrigin(link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		return "/"
	}
	return parsed.RequestURI()
}

// Redirect sends the browser to path exactly as given. http.Redirect would clean the path, and so change what
// LocalPath has checked.
func (r *Request) Redirect(path string) error {
	r.Echo.Response().Header().Set("Location", path)
	return r.Echo.NoContent(http.StatusSeeOther)
}

// Back redirects to the page that the query's back parameter names, or else to fallback.
func (r *Request) Back(fallback string) error {
	if origin := r.Echo.QueryParam("back"); origin != "" {
		return r.Redirect(LocalPath(origin))
	}
	return r.Redirect(fallback)
}

// SignedIn runs the handler for a person with a session. It sends anyone else to sign in, and from there back to the
// page that they were on.
func SignedIn(handler Handler) Handler {
	return func(r *Request) error {
		if r.IsSignedIn() {
			return handler(r)
		}
		returnTo := r.Echo.Request().URL
		referer, err := url.Parse(r.Echo.Request().Referer())
		if err == nil && r.IsPost() {
			// A form's action may be no page, so return to the page that had the form.
			returnTo = referer
		}
		return r.Redirect(signInURL(returnTo.RequestURI()))
	}
}
