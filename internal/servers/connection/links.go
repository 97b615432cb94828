package connection

import (
	"net/url"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
)

// authorizeLink is the page that starts a connection's sign-in.
func (s *Service) authorizeLink(id uuid.UUID) string {
	return s.publicURL + "/mcp-servers?authorize=" + id.String()
}

// CredentialLink is the page on which the owner of a personal account gives it a credential that works.
func (s *Service) CredentialLink(account *Account) string {
	if account.authType == AuthBearer || account.authType == AuthHeaders {
		return s.publicURL + pagePath(Personal, account.ID) + "/settings"
	}
	return s.authorizeLink(account.ID)
}

// pagePath is the path of a connection's page in the console.
func pagePath(side Side, id uuid.UUID) string {
	if side == Personal {
		return "/mcp-servers/you/" + id.String()
	}
	return "/mcp-servers/" + id.String()
}

// ConnectLink is the page on which a person connects their own account on a service.
func (s *Service) ConnectLink(service string) string {
	return s.publicURL + "/mcp-servers?connect=" + url.QueryEscape(service)
}

// signInAdvice tells a caller who can sign the account in, and where. Its texts never end with the link, where a full
// stop would be read as part of the link.
func (s *Service) signInAdvice(account *Account) i18n.Message {
	if account.Side == Personal {
		return i18n.New("connection.authorize_at", "Link", s.authorizeLink(account.ID))
	}
	return i18n.New("connection.manager_authorizes_at", "Link", s.authorizeLink(account.ID))
}
