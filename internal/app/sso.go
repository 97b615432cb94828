package app

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/org/identity"
	"sluice/internal/org/sso"
)

// OIDC is the settings of single sign-on.
type OIDC struct {
	Issuer         string   `env:"ISSUER" help:"An OpenID Connect provider that people sign in through."`
	ClientID       string   `env:"CLIENT_ID" help:"Sluice's client there."`
	ClientSecret   string   `env:"CLIENT_SECRET" help:"That client's secret, unless it is public."`
	Scopes         []string `env:"SCOPES" default:"email,profile" help:"The scopes to ask for, besides openid."`
	AllowedDomains []string `env:"ALLOWED_DOMAINS" help:"Verified addresses in these domains join without an invitation."`
	DefaultRole    string   `env:"DEFAULT_ROLE" default:"member" help:"The role that they join with: builder, operator, member or viewer."`
	GroupsClaim    string   `env:"GROUPS_CLAIM" help:"A claim that lists the names of a person's groups."`
	Organization   string   `env:"ORGANIZATION" help:"The id of the organization that domains and groups apply to. By default, the first."`
}

// read checks the settings. The caller adds the database and the other services to the result.
func (o OIDC) read() (cfg sso.Config, err error) {
	cfg = sso.Config{
		Issuer: strings.TrimSpace(o.Issuer), ClientID: strings.TrimSpace(o.ClientID), ClientSecret: strings.TrimSpace(o.ClientSecret),
		Scopes: strings.Fields(strings.Join(o.Scopes, " ")), GroupsClaim: strings.TrimSpace(o.GroupsClaim),
	}
	if cfg.Issuer == "" {
		hasOtherSettings := cfg.ClientID+cfg.ClientSecret+cfg.GroupsClaim+o.Organization != "" || len(o.AllowedDomains) > 0
		if hasOtherSettings {
			return cfg, errors.New("SLUICE_OIDC_ISSUER: it is required with the other SLUICE_OIDC_ settings")
		}
		return cfg, nil
	}
	if !isSafeIssuer(cfg.Issuer) {
		return cfg, errors.New("SLUICE_OIDC_ISSUER: write the provider's issuer, like https://id.example.com; plain HTTP works only on loopback")
	}
	if cfg.ClientID == "" {
		return cfg, errors.New("SLUICE_OIDC_CLIENT_ID: it is required with SLUICE_OIDC_ISSUER")
	}
	cfg.Admission, err = o.admission()
	cfg.Admission.SyncsGroups = cfg.GroupsClaim != ""
	return cfg, err
}

func isSafeIssuer(issuer string) bool {
	u, ok := parseWebURL(issuer)
	return ok && (u.Scheme == "https" || IsLoopback(u.Hostname()))
}

func (o OIDC) admission() (a identity.Admission, err error) {
	a.Role = identity.Role(strings.ToLower(strings.TrimSpace(o.DefaultRole)))
	if !slices.Contains(identity.Roles(), a.Role) || a.Role.Above(identity.RoleMember) {
		return a, errors.New("SLUICE_OIDC_DEFAULT_ROLE: write builder, operator, member or viewer; owners and admins are invited or promoted")
	}
	for _, domain := range strings.Fields(strings.ToLower(strings.Join(o.AllowedDomains, " "))) {
		domain = strings.TrimPrefix(domain, "@")
		if domain == "" || domain[0] == '.' || strings.ContainsAny(domain, "@*/:") {
			return a, fmt.Errorf("SLUICE_OIDC_ALLOWED_DOMAINS: %q is not a domain; list each one in full, like example.com", domain)
		}
		a.Domains = append(a.Domains, domain)
	}
	if id := strings.TrimSpace(o.Organization); id != "" {
		if a.Organization, err = uuid.Parse(id); err != nil {
			return a, errors.New("SLUICE_OIDC_ORGANIZATION: write the organization's id, which GET /api/v1/me shows")
		}
	}
	return a, nil
}

// NewSingleSignOn reaches its provider through a guard of its own, so that trusting the issuer opens nothing to members.
func NewSingleSignOn(cfg sso.Config, outbound egress.Config) (*sso.Service, error) {
	if cfg.Issuer == "" {
		return sso.New(cfg), nil
	}
	issuer, err := url.Parse(cfg.Issuer)
	if err == nil {
		outbound, err = outbound.Trusting(issuer)
	}
	if err != nil {
		return nil, fmt.Errorf("SLUICE_OIDC_ISSUER: %w", err)
	}
	guard, err := egress.New(outbound)
	if err != nil {
		return nil, err
	}
	cfg.Client = guard.Client(egress.General)
	return sso.New(cfg), nil
}
