package manifest

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/admin/restclient"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// escapeReferences keeps a "${" in text from being read as the start of a reference to a variable.
var escapeReferences = strings.NewReplacer("${", "$${").Replace

// maskURL puts a reference to a variable in place of each part of a URL that could be a credential. It gives the same
// references for a URL that Sluice has already masked as for the whole URL.
func (v variables) maskURL(connection, address string) string {
	var masked strings.Builder
	for _, part := range secreturl.Split(address) {
		masked.WriteString(escapeReferences(part.Lead))
		if part.Secret == "" {
			continue
		}
		switch {
		case part.InPath():
			masked.WriteString(v.newReference(connection, "path"))
		case part.Parameter() != "":
			masked.WriteString(v.newReference(connection, part.Parameter()))
		default:
			masked.WriteString(v.newReference(connection, "query"))
		}
	}
	return masked.String()
}

// exportURL returns a connection's URL as it is written to the file. A URL that the catalog publishes is no secret, and
// is written whole.
func (c *storedConnection) exportURL(ctx context.Context, client *restclient.Client, secrets variables) (string, error) {
	address := as[string](c.settings["url"])
	catalogKey := as[string](c.settings["catalog_key"])
	masked := secreturl.Mask(address)
	if catalogKey == "" || !secreturl.IsMasked(masked) {
		return secrets.maskURL(c.name, address), nil
	}

	service, err := restclient.Do[catalog.Detail](ctx, client, op.Spec(catalog.GetEntry), catalogKey, nil)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return "", err
	}
	mayBeCatalogURL := service.HasPublicURL() && secreturl.Mask(service.DefaultURL) == masked
	if !mayBeCatalogURL {
		return secrets.maskURL(c.name, address), nil
	}
	isCatalogURL, err := c.hasURL(ctx, client, service.DefaultURL)
	if err != nil {
		return "", err
	}
	if isCatalogURL {
		return escapeReferences(service.DefaultURL), nil
	}
	return secrets.maskURL(c.name, address), nil
}

// hasURL reports whether the connection has the given URL. If the API key sees only a masked URL, it asks Sluice.
func (c *storedConnection) hasURL(ctx context.Context, client *restclient.Client, address string) (bool, error) {
	shown := as[string](c.settings["url"])
	if shown == address {
		return true, nil
	}
	if shown != secreturl.Mask(address) {
		return false, nil
	}
	search := connection.URLSearch{URL: address}
	found, err := restclient.Do[connection.URLMatches](ctx, client, op.Spec(connection.FindByURL), "", search)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(found.ConnectionIDs, func(id uuid.UUID) bool { return id.String() == c.id }), nil
}

// compareURLs fills in each stored URL that is masked but equal to the file's, so that it does not count as a change.
func (p *Plan) compareURLs(ctx context.Context, connections []*wantedConnection) error {
	for _, w := range connections {
		address := as[string](w.settings["url"])
		if w.stored != nil {
			unchanged, err := w.stored.hasURL(ctx, p.client, address)
			if err != nil {
				return err
			}
			if unchanged {
				w.stored.settings["url"] = address
				continue
			}
		}
		if secreturl.IsMasked(address) {
			p.file.addError(fieldPath(w.path, "url"), "%s", secreturl.EnterWhole)
		}
	}
	return nil
}
