package console

import (
	"strings"

	"sluice/api/console/text"
	"sluice/internal/connection"
)

func showConnect(v *visit) error {
	if err := admit(v, connection.Create); err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "connect.title"), connectPage(v.form("/mcp-servers/new", nil)))
}

func connect(v *visit) error {
	f := v.posted
	c, err := invoke(v, connection.Create, connection.NewConnection{
		URL:       f.Get("url"),
		Name:      f.Get("name"),
		Label:     f.Get("label"),
		AuthToken: f.Get("auth_token"),
		Headers:   parseHeaders(f.Get("headers")),
	})
	if err != nil {
		return v.refused(err, showConnect)
	}
	if c.LastError != nil {
		// The connection is kept, and its page opens with what went wrong.
		return v.redirect(connectionURL(c.ID))
	}
	return v.done(connectionURL(c.ID), "done.connected")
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
