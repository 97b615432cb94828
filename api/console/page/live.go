package page

import (
	"crypto/sha256"
	"fmt"
	"net/http"
)

// isLive reports whether the request comes from live.js, on behalf of a page that is already open. Nobody sees the
// answer as a page, so it must neither take nor leave a toast.
func (r *Request) isLive() bool { return r.Echo.Request().Header.Get("Sluice-Live") != "" }

// sendLive tells the script what the page cost of the person's rate limit, by which it paces itself, and spares it a
// page that it has.
func (r *Request) sendLive(html []byte) error {
	sum := sha256.Sum256(html)
	tag, header := fmt.Sprintf(`W/"%x"`, sum[:16]), r.Echo.Response().Header()
	header.Set("ETag", tag)
	header.Set("Sluice-Operations", fmt.Sprint(r.operations.Load()))
	if r.Echo.Request().Header.Get("If-None-Match") == tag {
		return r.Echo.NoContent(http.StatusNotModified)
	}
	return r.Echo.HTMLBlob(http.StatusOK, html)
}
