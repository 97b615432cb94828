package catalog

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// HasPublicURL is false if someone in the organization entered the entry's URL, which may then hold a key.
func (e Entry) HasPublicURL() bool {
	return !e.SelfHosted && (e.Source == SourceCurated || e.Source == SourceRegistry)
}

// HidesURLFrom reports whether the actor may connect to the entry's URL without being allowed to read it.
func (e Entry) HidesURLFrom(actor op.Actor) bool {
	return !e.HasPublicURL() && !actor.Can(op.ConnectionsManage)
}

// shownTo returns the entry for a reply to the actor, with its URL masked if the actor may not read it.
func (e Entry) shownTo(actor op.Actor) Entry {
	if e.HidesURLFrom(actor) {
		e.URL = secreturl.Mask(e.URL)
	}
	return e
}

// ResolveURL returns the URL that a client means by the one that it gave with an entry. An empty URL means the entry's
// own URL, and so does the masked form of the entry's URL.
func (e Entry) ResolveURL(given string) string {
	isOwnMasked := !e.HasPublicURL() && given == secreturl.Mask(e.URL)
	if given == "" || isOwnMasked {
		return e.URL
	}
	return given
}

func servicePlace(organization, service uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: service, Field: "catalog_entries.sealed_url"}
}

func clientURLPlace(organization, client uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: client, Field: "oauth_clients.sealed_server_url"}
}

// entryURL returns an entry's whole URL. If the sealed URL cannot be opened, it returns the masked URL, which no
// connection accepts.
func (s *Service) entryURL(row db.CatalogEntry) string {
	if row.OrganizationID == nil {
		return row.URL
	}
	address, err := s.secrets.Open(servicePlace(*row.OrganizationID, row.ID), row.SealedURL)
	if err != nil {
		return row.URL
	}
	return string(address)
}

// clientURL returns the URL of the server that an OAuth client is for. It is empty if the sealed URL cannot be opened,
// so that the client is used for no server until it is saved again.
func (s *Service) clientURL(row db.OauthClient) string {
	address, _ := s.secrets.Open(clientURLPlace(row.OrganizationID, row.ID), row.SealedServerURL)
	return string(address)
}

// cleanURL trims a URL, and adds a problem if the address guard refuses it. It may wait for DNS, so it is called before
// a transaction begins.
func (s *Service) cleanURL(ctx context.Context, problems *fault.Fields, address string) string {
	address = op.TrimPasted(address)
	if _, err := s.guard.Check(ctx, egress.MCP, address); err != nil {
		problems.AddFrom("url", egress.Explain(err))
	}
	return address
}

// refuseMasked refuses a URL that was copied from a reply with parts of it masked.
func refuseMasked(address string) error {
	if secreturl.IsMasked(address) {
		return fault.InvalidFrom("url", secreturl.EnterWhole)
	}
	return nil
}
