package console

import (
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func showKeys(v *visit) error {
	pager := v.pager("/api-keys")
	list, err := invoke(v, identity.ListAPIKeys, pager.page())
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "keys.title"), keysPage(list.Items, pager.links(list.Total), identity.CreateAPIKey.Allows(v.actor)))
}

func revokeKey(v *visit) error {
	if _, err := invoke(v, identity.DeleteAPIKey, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showKeys)
	}
	return v.done("/api-keys", "done.key_revoked")
}
