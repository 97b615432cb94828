package page

import (
	"net/http"
	"strings"

	"sluice/api/console/text"
)

// The cookie holds a text's key and never the text, so nobody can plant words of their own on a page.
const toastCookie = "sluice_toast"

// Done ends a change: it sends the person to a page, which confirms the change with the text under a "done." key.
func (v *Request) Done(path, key string) error {
	if !v.isLive() {
		v.setToast(key, 60)
	}
	return v.Redirect(path)
}

// takeToast is the confirmation that waits to be shown, if one does.
func (v *Request) takeToast() string {
	key := v.Cookie(toastCookie)
	if !strings.HasPrefix(key, "done.") || v.isLive() {
		return ""
	}
	v.setToast("", -1)
	if message := text.T(v.Ctx, key); message != key {
		return message
	}
	return ""
}

func (v *Request) setToast(key string, seconds int) {
	//nolint:gosec // It holds nothing secret, and must work over plain HTTP too.
	v.Echo.SetCookie(&http.Cookie{Name: toastCookie, Value: key, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}
