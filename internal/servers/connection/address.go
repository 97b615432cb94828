package connection

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store/db"
)

// URLSearch is the input of FindByURL.
type URLSearch struct {
	URL string `json:"url" maxLength:"2048" writeOnly:"true" doc:"A whole URL. A final slash makes no difference."`
}

// URLMatches is the output of FindByURL.
type URLMatches struct {
	ConnectionIDs []uuid.UUID `json:"connection_ids"`
}

// FindByURL lets someone who knows a URL find the connections that use it, even if their URLs are masked. It is a POST,
// so that the URL appears in no proxy's log.
var FindByURL = op.Operation[URLSearch, URLMatches]{
	Name:     "find_connections_by_url",
	Route:    "POST /mcp-connections/find",
	Needs:    managePermissions,
	ReadOnly: true,
	Summary:  "Find the connections that are at a URL, including those whose URL is masked for you.",
}

func (s *Service) findByURL(ctx context.Context, r *op.Request, in URLSearch) (URLMatches, error) {
	wanted := strings.TrimRight(op.TrimPasted(in.URL), "/")
	rows, err := s.db.SharedConnectionsAt(ctx, r.Actor.OrganizationID, secreturl.Mask(wanted))
	if err != nil {
		return URLMatches{}, fmt.Errorf("find connections by URL: %w", err)
	}
	var matches URLMatches
	for _, row := range rows {
		address, err := s.openURL(&row)
		if err != nil {
			continue // A URL that cannot be read matches nothing.
		}
		if Shared.shows(r.Actor, &row) && strings.TrimRight(address, "/") == wanted {
			matches.ConnectionIDs = append(matches.ConnectionIDs, row.ID)
		}
	}
	return matches, nil
}

// urlOf returns what package secreturl needs to seal a connection's URL, and to decide who may read it.
func urlOf(row *db.Connection) secreturl.Connection {
	return secreturl.Connection{
		ID:             row.ID,
		OrganizationID: row.OrganizationID,
		OwnerID:        row.OwnerID,
		EnteredBy:      row.URLEnteredBy,
	}
}

// sealURL sets a connection's URL. The seal is bound to the connection's id and owner, so both must be final.
func (s *Service) sealURL(row *db.Connection, address string) {
	row.SealedURL = s.vault.Seal(urlOf(row).Place(), []byte(address))
	row.MaskedURL = secreturl.Mask(address)
}

func (s *Service) openURL(row *db.Connection) (string, error) {
	address, err := s.vault.Open(urlOf(row).Place(), row.SealedURL)
	if err != nil {
		return "", fmt.Errorf("open the URL of connection %s: %w", row.ID, err)
	}
	return string(address), nil
}

// URL is a connection's whole URL. It is for requests to the server, and must not be shown.
func (s *Service) URL(row *db.Connection) (string, error) {
	address, err := s.openURL(row)
	if err != nil {
		return "", fault.NewFrom(fault.Conflict, errUnreadableURL.Reason)
	}
	return address, nil
}

// hasURL reports whether a connection's URL is address. It is false if the stored URL cannot be read, so that entering
// the URL again repairs it.
func (s *Service) hasURL(row *db.Connection, address string) bool {
	stored, err := s.openURL(row)
	return err == nil && stored == address
}

// revealURL puts as much of the URL in a connection's view as the actor may read.
func (s *Service) revealURL(c *Connection, actor op.Actor, row *db.Connection) {
	c.URL = row.MaskedURL
	address, err := s.openURL(row)
	if err != nil {
		return
	}
	if urlOf(row).ShowsWholeTo(actor) {
		c.URL = address
		return
	}
	if c.SignIn != nil {
		// A server that is its own OAuth provider may give its URL as the issuer.
		c.SignIn.Issuer = secreturl.NewRedactor(address).Redact(c.SignIn.Issuer)
	}
}

// checkURL adds a problem if a URL is empty, is masked, or is refused by the address guard.
func (s *Service) checkURL(ctx context.Context, address string, problems *fault.Fields) {
	if address == "" {
		problems.Add("url", "connection.url_empty")
		return
	}
	if secreturl.IsMasked(address) {
		problems.AddFrom("url", secreturl.EnterWhole)
		return
	}
	if _, err := s.guard.Check(ctx, egress.MCP, address); err != nil {
		problems.AddFrom("url", egress.Explain(err))
	}
}

// hostOf is the part of a connection's URL that is logged and put on cards.
func hostOf(row *db.Connection) string { return secreturl.Host(row.MaskedURL) }
