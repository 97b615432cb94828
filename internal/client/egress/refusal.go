package egress

import (
	"sluice/internal/core/i18n"
)

// RefusalKind says whose fault a refusal is, and so what to do about it.
type RefusalKind string

const (
	// Malformed is a URL that cannot be requested: unreadable, of another scheme, or with credentials in it.
	Malformed RefusalKind = "malformed"
	// Blocked is a host with an address outside the reach.
	Blocked RefusalKind = "blocked"
	// Unresolved is a name without an address, for now at least.
	Unresolved RefusalKind = "unresolved"
	// TooManyRedirects is a sixth redirect.
	TooManyRedirects RefusalKind = "too_many_redirects"
	// UnsafeRedirect is a redirect that would change the method, leave TLS, or take a form to another origin.
	UnsafeRedirect RefusalKind = "unsafe_redirect"
)

var malformedURL = i18n.New("egress.url_malformed")

// Refusal is the guard's decision not to make a request. Its text is safe to show and to log: of the URL it names
// only the host.
type Refusal struct {
	Kind RefusalKind
	// Host is empty if the URL had no readable one.
	Host string
	// Redirected means that a server did receive the request, and what was refused is the redirect that it answered with.
	Redirected bool

	message i18n.Message
}

func (r *Refusal) Error() string { return r.UserMessage().String() }

// UserMessage is the refusal's text, for a reader of any language.
func (r *Refusal) UserMessage() i18n.Message {
	if r.Redirected {
		return i18n.New("egress.redirect_not_followed", "Cause", r.message)
	}
	return r.message
}

func refuse(kind RefusalKind, host string, message i18n.Message) *Refusal {
	return &Refusal{Kind: kind, Host: host, message: message}
}
