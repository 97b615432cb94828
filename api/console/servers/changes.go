package servers

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/internal/servers/connection"
)

func showChanges(v *page.Request) error {
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	pager := v.Pager(paths.Connection(c) + "/changes")
	changes, err := page.Invoke(v, connection.On(c.Account, connection.ListChanges), connection.ChangesPage{ID: c.ID, Page: pager.Page()})
	if err != nil {
		return err
	}
	f := v.Form(paths.Connection(c)+"/changes", url.Values{"on_tool_change": {string(c.OnToolChange)}})
	return showConnectionTab(v, c, "/changes", changesPage(c, changes, f, connection.On(c.Account, connection.AcceptChanges).Allows(v.Actor), pager.Links(changes.Total)))
}

func saveOnToolChange(v *page.Request) error {
	change := connection.ConnectionChange{ID: v.ID(), ControlsChange: connection.ControlsChange{OnToolChange: connection.OnChange(v.Posted.Get("on_tool_change"))}}
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.Update), change); err != nil {
		return v.Refused(err, showChanges)
	}
	return v.Done(connectionPath(v)+"/changes", "done.saved")
}

// acceptChanges takes only the tools that the form names, which are those that the page showed.
func acceptChanges(v *page.Request) error {
	acceptance := connection.Acceptance{ID: v.ID(), Tools: append(connection.Allowlist{}, v.Posted.Values["tools"]...), Revision: v.Posted.Get("revision")}
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.AcceptChanges), acceptance); err != nil {
		return v.Refused(err, showChanges)
	}
	return v.Done(connectionPath(v)+"/changes", "done.changes_accepted")
}
