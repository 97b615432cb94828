package access

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func showKeys(r *page.Request) error {
	pager := r.Pager("/api-keys")
	list, err := page.Invoke(r, identity.ListAPIKeys, pager.Page())
	if err != nil {
		return err
	}
	body := keysPage(list.Items, pager.Links(list.Total), identity.CreateAPIKey.Allows(r.Actor))
	return r.Show(text.T(r.Ctx, "keys.title"), body)
}

func revokeKey(r *page.Request) error {
	if _, err := page.Invoke(r, identity.DeleteAPIKey, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showKeys)
	}
	return r.Done("/api-keys", "done.key_revoked")
}
