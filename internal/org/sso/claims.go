package sso

import (
	"errors"
	"strings"

	"sluice/internal/core/fault"
)

// claims are what a provider says about a person. Their names are the operator's to choose, and providers differ in
// their types.
type claims map[string]any

// checkIDToken makes the checks of an ID token that go-oidc leaves to its caller.
func (c claims) checkIDToken(clientID, nonce string) error {
	switch subject, _ := c["sub"].(string); {
	case c["nonce"] != nonce:
		return errors.New("its nonce is not this sign-in's")
	case c["azp"] != nil && c["azp"] != clientID:
		return errors.New("it was issued to another client")
	case subject == "" || len(subject) > 255 || strings.Contains(subject, "\x00"):
		return errors.New("it names no usable subject")
	}
	return nil
}

// needsUserInfo reports whether an ID token leaves something to the userinfo endpoint, as many providers' do.
func (c claims) needsUserInfo(groupsClaim string) bool {
	return c["email"] == nil || c["email_verified"] == nil || (groupsClaim != "" && c[groupsClaim] == nil)
}

// fillFrom takes an address and its verification only as a pair, so that one cannot vouch for another.
func (c claims) fillFrom(more claims, groupsClaim string) {
	if c["email"] == nil || c["email_verified"] == nil {
		c["email"], c["email_verified"] = more["email"], more["email_verified"]
	}
	if groupsClaim != "" && c[groupsClaim] == nil {
		c[groupsClaim] = more[groupsClaim]
	}
}

func (c claims) verifiedEmail() (string, error) {
	email, _ := c["email"].(string)
	if verified := c["email_verified"]; email == "" || (verified != true && verified != "true") {
		return "", fault.New(fault.Forbidden, "sso.email_unverified")
	}
	return email, nil
}

// names reads a claim that is a list of names, or one name.
func (c claims) names(claim string) (names []string) {
	values, isList := c[claim].([]any)
	if !isList {
		values = []any{c[claim]}
	}
	for _, value := range values {
		if name, ok := value.(string); ok && !strings.Contains(name, "\x00") {
			names = append(names, name)
		}
	}
	return names
}
