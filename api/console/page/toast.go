package page

import (
	"net/http"
	"strings"

	"sluice/api/console/text"
)

// The cookie holds a text's key and never the text, so nobody can plant words of their own on a page.
const toastCookie = "sluice_toast"

// Done ends a change: it sends the person to a page, which confirms the change with the text under a "done." key.
func (r *Request) Done(path, key string) error {
	if !r.isLive() {
		r.setToast(key, 60)
	}
	return r.Redirect(path)
}

// takeToast is the confirmation that waits to be shown, if one does.
func (r *Request) takeToast() string {
	key := r.Cookie(toastCookie)
	if !strings.HasPrefix(key, "done.") || r.isLive() {
		return ""
	}
	r.setToast("", -1)
	if message := text.T(r.Ctx, key); message != key {
		return message
	}
	return ""
}

func (r *Request) setToast(key string, seconds int) {
	//nolint:gosec // It holds nothing secret, and must work over plain HTTP too.
	r.Echo.SetCookie(&http.Cookie{Name: toastCookie, Value: key, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}
