package console

import (
	"sluice/api/console/text"
	"sluice/internal/identity"
)

func showAudit(v *visit) error {
	events, err := invoke(v, identity.ListAuditEvents, v.cursor())
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "audit.title"), auditPage(events.Items, v.logLinks(events.NextCursor)))
}
