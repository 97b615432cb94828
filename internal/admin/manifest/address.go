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

// literal keeps text from being read as a reference.
var literal = strings.NewReplacer("${", "$${").Replace

// mask puts a reference in place of each part of a URL that could be a credential. A URL that Sluice has masked for the
// key gives the same references as the whole one.
func (v variables) mask(connection, address string) string {
	var masked strings.Builder
	for _, part := range secreturl.Split(address) {
		masked.WriteString(literal(part.Lead))
		switch {
		case part.Secret == "":
		case part.InPath():
			masked.WriteString(v.refer(connection, "path"))
		case part.Parameter() != "":
			masked.WriteString(v.refer(connection, part.Parameter()))
		default:
			masked.WriteString(v.refer(connection, "query"))
		}
	}
	return masked.String()
}

// exportURL is a connection's URL as the file has it. One that the catalog publishes is no secret.
func (c *storedConnection) exportURL(ctx context.Context, client *restclient.Client, secrets variables) (string, error) {
	address, key := as[string](c.settings["url"]), as[string](c.settings["catalog_key"])
	masked := secreturl.Mask(address)
	if key == "" || !secreturl.IsMasked(masked) {
		return secrets.mask(c.name, address), nil
	}
	service, err := restclient.Do[catalog.Detail](ctx, client, op.Spec(catalog.GetEntry), key, nil)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return "", err
	}
	if service.HasPublicURL() && secreturl.Mask(service.DefaultURL) == masked {
		if same, err := c.isAt(ctx, client, service.DefaultURL); same || err != nil {
			return literal(service.DefaultURL), err
		}
	}
	return secrets.mask(c.name, address), nil
}

// isAt reports whether a connection has a URL. If its own is masked for the key, only Sluice can tell.
func (c *storedConnection) isAt(ctx context.Context, client *restclient.Client, address string) (bool, error) {
	shown := as[string](c.settings["url"])
	if shown == address || shown != secreturl.Mask(address) {
		return shown == address, nil
	}
	found, err := restclient.Do[connection.URLMatches](ctx, client, op.Spec(connection.FindByURL), "", connection.URLSearch{URL: address})
	return slices.ContainsFunc(found.ConnectionIDs, func(id uuid.UUID) bool { return id.String() == c.id }), err
}

// compareURLs keeps a URL that is masked for the key from counting as a change.
func (p *Plan) compareURLs(ctx context.Context, connections []*wantedConnection) error {
	for _, w := range connections {
		address := as[string](w.settings["url"])
		stays := false
		if w.have != nil {
			var err error
			if stays, err = w.have.isAt(ctx, p.client, address); err != nil {
				return err
			}
		}
		if stays {
			w.have.settings["url"] = address
		} else if secreturl.IsMasked(address) {
			p.file.wrong(within(w.path, "url"), secreturl.EnterWhole)
		}
	}
	return nil
}
