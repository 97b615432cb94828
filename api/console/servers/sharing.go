package servers

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/widget/sharing"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
)

func showConnectionSharing(v *page.Request) error {
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	view, err := sharing.Load(v, connection.GetSharing, identity.MayShare(v.Actor, c.CreatedBy))
	if err != nil {
		return err
	}
	return showConnectionTab(v, c, "/sharing", sharing.Page(view, text.T(v.Ctx, "sharing.connection_lead")))
}

func shareConnection(v *page.Request) error {
	return sharing.Save(v, connection.Share, showConnectionSharing)
}
