package servers

import (
	"fmt"
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

func showConnectionSettings(v *page.Request) error {
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	f := v.Form(paths.Connection(c)+"/settings", withProviderSettings(c.OAuth, url.Values{
		"url":                  {c.URL},
		"name":                 {c.Name},
		"label":                {c.Label},
		"timeout_seconds":      {fmt.Sprint(c.TimeoutSeconds)},
		"include_instructions": ui.On(c.IncludeInstructions),
	}))
	return showConnectionTab(v, c, "/settings", connectionSettingsPage(f, c))
}

func saveConnection(v *page.Request) error {
	f := v.Posted
	change := connection.ConnectionChange{
		ID:                  v.ID(),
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
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.Update), change); err != nil {
		return v.Refused(err, showConnectionSettings)
	}
	return v.Done(connectionPath(v), "done.saved")
}

func enableConnection(v *page.Request) error {
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.Update), connection.ConnectionChange{ID: v.ID(), IsEnabled: new(true)}); err != nil {
		return v.Refused(err, showConnection)
	}
	return v.Done(connectionPath(v), "done.enabled")
}

func disableConnection(v *page.Request) error {
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.Update), connection.ConnectionChange{ID: v.ID(), IsEnabled: new(false)}); err != nil {
		return v.Refused(err, showConnectionSettings)
	}
	return v.Done(connectionPath(v), "done.disabled")
}

func deleteConnection(v *page.Request) error {
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.Delete), op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showConnectionSettings)
	}
	return v.Done(paths.Connections(sideInPath(v)), "done.connection_deleted")
}
