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
	path := paths.Connection(c) + "/changes"
	pager := r.Pager(path)
	in := connection.ChangesPage{ID: c.ID, Page: pager.Page()}
	changes, err := page.Invoke(r, connection.On(c.Account, connection.ListChanges), in)
	if err != nil {
		return err
	}
	f := r.Form(path, url.Values{"on_tool_change": {string(c.OnToolChange)}})
	editable := connection.On(c.Account, connection.AcceptChanges).Allows(r.Actor)
	return showConnectionTab(r, c, "/changes", changesPage(c, changes, f, editable, pager.Links(changes.Total)))
}

func saveOnToolChange(r *page.Request) error {
	controls := connection.ControlsChange{OnToolChange: connection.OnChange(r.Posted.Get("on_tool_change"))}
	if err := updateConnection(r, connection.ConnectionChange{ControlsChange: controls}); err != nil {
		return r.Refused(err, showChanges)
	}
	return r.Done(connectionPath(r)+"/changes", "done.saved")
}

// acceptChanges takes only the tools that the form names, which are those that the page showed.
func acceptChanges(r *page.Request) error {
	acceptance := connection.Acceptance{
		ID:       r.ID(),
		Tools:    append(connection.Allowlist{}, r.Posted.Values["tools"]...),
		Revision: r.Posted.Get("revision"),
	}
	if _, err := page.Invoke(r, connection.On(sideInPath(r), connection.AcceptChanges), acceptance); err != nil {
		return r.Refused(err, showChanges)
	}
	return r.Done(connectionPath(r)+"/changes", "done.changes_accepted")
}
