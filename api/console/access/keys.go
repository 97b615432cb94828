package access

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func showKeys(v *page.Request) error {
	pager := v.Pager("/api-keys")
	list, err := page.Invoke(v, identity.ListAPIKeys, pager.Page())
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "keys.title"), keysPage(list.Items, pager.Links(list.Total), identity.CreateAPIKey.Allows(v.Actor)))
}

func revokeKey(v *page.Request) error {
	if _, err := page.Invoke(v, identity.DeleteAPIKey, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showKeys)
	}
	return v.Done("/api-keys", "done.key_revoked")
}
