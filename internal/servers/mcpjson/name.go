package mcpjson

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const maxName = 32

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
	// number is what freeName adds.
	number = regexp.MustCompile(`-\d{1,9}$`)
)

// prefixOf makes a connection's name of whatever a client calls a server.
func prefixOf(entry string) string {
	plain := strings.ToLower(accents.ReplaceAllString(norm.NFKD.String(entry), ""))
	name := cmp.Or(strings.Trim(notInName.ReplaceAllString(plain, "-"), "-"), "server")
	if strings.HasPrefix(name+"-", "sluice-") {
		name = "my-" + name // Sluice keeps that prefix for its own tools.
	}
	return fit(name, "")
}

// freeName numbers a name that is taken.
func freeName(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fit(name, fmt.Sprintf("-%d", n))
	}
	return free
}

func fit(name, suffix string) string {
	return strings.TrimRight(name[:min(len(name), maxName-len(suffix))], "-") + suffix
}
