package sso

import (
	"errors"
	"strings"

	"sluice/internal/core/fault"
)

// claims are what a provider says about a person. They are a map because the operator chooses the name of the groups
// claim, and providers differ in the types that they use.
type claims map[string]any

// checkIDToken makes the checks of an ID token that go-oidc leaves to its caller.
func (c claims) checkIDToken(clientID, nonce string) error {
	if c["nonce"] != nonce {
		return errors.New("its nonce is not this sign-in's")
	}
	if authorizedParty := c["azp"]; authorizedParty != nil && authorizedParty != clientID {
		return errors.New("it was issued to another client")
	}
	subject, _ := c["sub"].(string)
	if subject == "" || len(subject) > 255 || strings.Contains(subject, "\x00") {
		return errors.New("it names no usable subject")
	}
	return nil
}

// needsUserInfo reports whether an ID token lacks a claim that Sluice needs. Many providers give these claims only at
// the userinfo endpoint.
func (c claims) needsUserInfo(groupsClaim string) bool {
	return c.lacksEmail() || c.lacksGroups(groupsClaim)
}

func (c claims) lacksEmail() bool { return c["email"] == nil || c["email_verified"] == nil }

func (c claims) lacksGroups(groupsClaim string) bool {
	return groupsClaim != "" && c[groupsClaim] == nil
}

// fillFrom copies the missing claims from the userinfo endpoint's profile. The address and its verification are copied
// only as a pair, so that the verification of one address is never applied to another.
func (c claims) fillFrom(profile claims, groupsClaim string) {
	if c.lacksEmail() {
		c["email"] = profile["email"]
		c["email_verified"] = profile["email_verified"]
	}
	if c.lacksGroups(groupsClaim) {
		c[groupsClaim] = profile[groupsClaim]
	}
}

// verifiedEmail returns the person's address, and refuses unless the provider has verified it.
func (c claims) verifiedEmail() (string, error) {
	email, _ := c["email"].(string)
	// Some providers send the flag as a string.
	verified := c["email_verified"] == true || c["email_verified"] == "true"
	if email == "" || !verified {
		return "", fault.New(fault.Forbidden, "sso.email_unverified")
	}
	return email, nil
}

// names reads a claim that holds a list of names or a single name. It skips values that Postgres cannot store as text.
func (c claims) names(claim string) []string {
	values, isList := c[claim].([]any)
	if !isList {
		values = []any{c[claim]}
	}
	var names []string
	for _, value := range values {
		if name, ok := value.(string); ok && !strings.Contains(name, "\x00") {
			names = append(names, name)
		}
	}
	return names
}
