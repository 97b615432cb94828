package agent

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
)

// maxToolName is the longest name that the model providers take.
const maxToolName = 64

// ReservedPrefix starts the names of Sluice's own tools, and no other's.
const ReservedPrefix = "sluice_"

var notInToolName = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// prefixOf is what the tools of a connection start with, its final underscore included.
func prefixOf(connectionName string) string {
	return strings.ReplaceAll(connectionName, "-", "_") + "_"
}

// fit returns a name that every provider takes. One that had to change gets a hash of the original, so that two such
// names stay two.
func fit(name string, limit int) string {
	if len(name) <= limit && !notInToolName.MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	suffix := "_" + hex.EncodeToString(sum[:4])
	plain := notInToolName.ReplaceAllString(name, "_")
	return plain[:min(len(plain), limit-len(suffix))] + suffix
}
