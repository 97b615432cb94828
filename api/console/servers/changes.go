package servers

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/internal/servers/connection"
)

func showChanges(r *page.Request) error {
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	pager := r.Pager(paths.Connection(c) + "/changes")
	changes, err := page.Invoke(r, connection.On(c.Account, connection.ListChanges), connection.ChangesPage{ID: c.ID, Page: pager.Page()})
	if err != nil {
		return err
	}
	f := r.Form(paths.Connection(c)+"/changes", url.Values{"on_tool_change": {string(c.OnToolChange)}})
	return showConnectionTab(r, c, "/changes", changesPage(c, changes, f, connection.On(c.Account, connection.AcceptChanges).Allows(r.Actor), pager.Links(changes.Total)))
}

func saveOnToolChange(r *page.Request) error {
	change := connection.ConnectionChange{ID: r.ID(), ControlsChange: connection.ControlsChange{OnToolChange: connection.OnChange(r.Posted.Get("on_tool_change"))}}
	if _, err := page.Invoke(r, connection.On(sideInPath(r), connection.Update), change); err != nil {
		return r.Refused(err, showChanges)
	}
	return r.Done(connectionPath(r)+"/changes", "done.saved")
}

// acceptChanges takes only the tools that the form names, which are those that the page showed.
func acceptChanges(r *page.Request) error {
	acceptance := connection.Acceptance{ID: r.ID(), Tools: append(connection.Allowlist{}, r.Posted.Values["tools"]...), Revision: r.Posted.Get("revision")}
	if _, err := page.Invoke(r, connection.On(sideInPath(r), connection.AcceptChanges), acceptance); err != nil {
		return r.Refused(err, showChanges)
	}
	return r.Done(connectionPath(r)+"/changes", "done.changes_accepted")
}
