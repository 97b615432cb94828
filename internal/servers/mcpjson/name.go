package mcpjson

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const maxNameLength = 32

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
	// numberSuffix is what freeName adds.
	numberSuffix = regexp.MustCompile(`-\d{1,9}$`)
)

// connectionName turns a client's name for a server into a valid name for a connection.
func connectionName(entry string) string {
	plain := strings.ToLower(accents.ReplaceAllString(norm.NFKD.String(entry), ""))
	name := cmp.Or(strings.Trim(notInName.ReplaceAllString(plain, "-"), "-"), "server")
	if strings.HasPrefix(name+"-", "sluice-") {
		name = "my-" + name // Sluice keeps that prefix for its own tools.
	}
	return truncateWithSuffix(name, "")
}

// freeName numbers a name that is taken.
func freeName(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = truncateWithSuffix(name, fmt.Sprintf("-%d", n))
	}
	return free
}

func truncateWithSuffix(name, suffix string) string {
	return strings.TrimRight(name[:min(len(name), maxNameLength-len(suffix))], "-") + suffix
}
