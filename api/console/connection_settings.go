package console

import (
	"fmt"
	"net/url"

	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

func showConnectionSettings(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	f := v.form(connectionURL(c)+"/settings", withProviderSettings(c.OAuth, url.Values{
		"url":                  {c.URL},
		"name":                 {c.Name},
		"label":                {c.Label},
		"timeout_seconds":      {fmt.Sprint(c.TimeoutSeconds)},
		"include_instructions": ui.On(c.IncludeInstructions),
	}))
	return v.connectionTab(c, "/settings", connectionSettingsPage(f, c))
}

func saveConnection(v *visit) error {
	f := v.posted
	change := connection.ConnectionChange{
		ID:                  v.id(),
		URL:                 new(f.Get("url")),
		Name:                new(f.Get("name")),
		Label:               new(f.Get("label")),
		TimeoutSeconds:      new(f.Number("timeout_seconds")),
		IncludeInstructions: new(f.Checked("include_instructions")),
		Headers:             parseHeaders(f.Get("headers")),
	}
	if f.Values.Has("oauth.scopes") {
		change.OAuth = readProviderSettings(f)
	}
	// The form never holds the stored secrets, so an empty field means to keep one.
	if token := f.Get("auth_token"); token != "" || f.Checked("remove_token") {
		change.AuthToken = &token
	}
	if change.Headers == nil && f.Checked("remove_headers") {
		change.Headers = map[string]string{}
	}
	if _, err := invoke(v, connection.On(v.side(), connection.Update), change); err != nil {
		return v.refused(err, showConnectionSettings)
	}
	return v.done(v.connectionURL(), "done.saved")
}

func enableConnection(v *visit) error {
	if _, err := invoke(v, connection.On(v.side(), connection.Update), connection.ConnectionChange{ID: v.id(), IsEnabled: new(true)}); err != nil {
		return v.refused(err, showConnection)
	}
	return v.done(v.connectionURL(), "done.enabled")
}

func disableConnection(v *visit) error {
	if _, err := invoke(v, connection.On(v.side(), connection.Update), connection.ConnectionChange{ID: v.id(), IsEnabled: new(false)}); err != nil {
		return v.refused(err, showConnectionSettings)
	}
	return v.done(v.connectionURL(), "done.disabled")
}

func deleteConnection(v *visit) error {
	if _, err := invoke(v, connection.On(v.side(), connection.Delete), op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showConnectionSettings)
	}
	return v.done(sideURL(v.side()), "done.connection_deleted")
}
