package console

import (
	"crypto/sha256"
	"fmt"
	"net/http"
)

// isLive reports whether the request comes from live.js, on behalf of a page that is already open. Nobody sees the
// answer as a page, so it must neither take nor leave a toast.
func (v *visit) isLive() bool { return v.http.Request().Header.Get("Sluice-Live") != "" }

// sendLive tells the script what the page cost of the person's rate limit, by which it paces itself, and spares it a
// page that it has.
func (v *visit) sendLive(html []byte) error {
	sum := sha256.Sum256(html)
	tag, header := fmt.Sprintf(`W/"%x"`, sum[:16]), v.http.Response().Header()
	header.Set("ETag", tag)
	header.Set("Sluice-Operations", fmt.Sprint(v.spent.Load()))
	if v.http.Request().Header.Get("If-None-Match") == tag {
		return v.http.NoContent(http.StatusNotModified)
	}
	return v.http.HTMLBlob(http.StatusOK, html)
}
