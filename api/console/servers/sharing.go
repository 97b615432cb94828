package servers

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/widget/sharing"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
)

func showConnectionSharing(r *page.Request) error {
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	view, err := sharing.Load(r, connection.GetSharing, identity.MayShare(r.Actor, c.CreatedBy))
	if err != nil {
		return err
	}
	return showConnectionTab(r, c, "/sharing", sharing.Page(view, text.T(r.Ctx, "sharing.connection_lead")))
}

func shareConnection(r *page.Request) error {
	return sharing.Save(r, connection.Share, showConnectionSharing)
}
