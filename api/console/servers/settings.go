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

func showConnectionSettings(r *page.Request) error {
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	f := r.Form(paths.Connection(c)+"/settings", withProviderSettings(c.OAuth, url.Values{
		"url":                  {c.URL},
		"name":                 {c.Name},
		"label":                {c.Label},
		"timeout_seconds":      {fmt.Sprint(c.TimeoutSeconds)},
		"include_instructions": ui.On(c.IncludeInstructions),
	}))
	return showConnectionTab(r, c, "/settings", connectionSettingsPage(f, c))
}

func saveConnection(r *page.Request) error {
	f := r.Posted
	change := connection.ConnectionChange{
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
	if err := updateConnection(r, change); err != nil {
		return r.Refused(err, showConnectionSettings)
	}
	return r.Done(connectionPath(r), "done.saved")
}

func enableConnection(r *page.Request) error {
	if err := updateConnection(r, connection.ConnectionChange{IsEnabled: new(true)}); err != nil {
		return r.Refused(err, showConnection)
	}
	return r.Done(connectionPath(r), "done.enabled")
}

func disableConnection(r *page.Request) error {
	if err := updateConnection(r, connection.ConnectionChange{IsEnabled: new(false)}); err != nil {
		return r.Refused(err, showConnectionSettings)
	}
	return r.Done(connectionPath(r), "done.disabled")
}

func deleteConnection(r *page.Request) error {
	if _, err := page.Invoke(r, connection.On(sideInPath(r), connection.Delete), op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showConnectionSettings)
	}
	return r.Done(paths.Connections(sideInPath(r)), "done.connection_deleted")
}
