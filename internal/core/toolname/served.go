// Package toolname translates between a tool's two names: the server's own, such as refund_order, and the name that an
// agent serves it under, such as shop_refund_order.
package toolname

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
)

// MaxLength is the longest name that the model providers take.
const MaxLength = 64

// hashSuffixLength counts the underscore and the hex digits that end a name which had to change.
const hashSuffixLength = 9

var refusedByProviders = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// Prefix is what the tools of a connection start with, its final underscore included.
func Prefix(connectionName string) string {
	return strings.ReplaceAll(connectionName, "-", "_") + "_"
}

// Fit returns a name that every provider takes. A name that had to change gets a hash of the original, so that two such
// names stay different.
func Fit(name string, limit int) string {
	if len(name) <= limit && !refusedByProviders.MatchString(name) {
		return name
	}
	plain := refusedByProviders.ReplaceAllString(name, "_")
	return plain[:min(len(plain), limit-hashSuffixLength)] + hashSuffix(name)
}

func hashSuffix(name string) string {
	sum := sha256.Sum256([]byte(name))
	return "_" + hex.EncodeToString(sum[:hashSuffixLength/2])
}
