package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/op"
)

// maxPrefix is the length of the longest tool prefix.
const maxPrefix = 32

// IsMirrored reports whether a key is a registry's name for a server, like com.example/wiki. No other key has a slash.
func IsMirrored(key string) bool { return strings.Contains(key, "/") }

// CleanKey normalizes a key that a person typed. Only a registry's names keep their capitals.
func CleanKey(typed string) string {
	key := op.TrimPasted(typed)
	if IsMirrored(key) {
		return key
	}
	return strings.ToLower(key)
}

var nameWord = regexp.MustCompile(`[A-Za-z0-9]+`)

// genericWords are in so many servers' names that they tell no server from another.
var genericWords = []string{"mcp", "server", "remote", "api"}

// ShortName returns the distinctive part of a registry's name for a server. That is the part after the slash, without
// generic words. If no word is left, it is the publisher's name: com.stripe/mcp gives stripe.
func ShortName(key string) string {
	namespace, server, _ := strings.Cut(key, "/")
	words := slices.DeleteFunc(nameWord.FindAllString(server, -1), func(word string) bool {
		return slices.Contains(genericWords, strings.ToLower(word))
	})
	if len(words) == 0 {
		words = nameWord.FindAllString(publisherOf(namespace), -1)
	}
	return cmp.Or(strings.Join(words, "-"), "server")
}

// publisherOf returns the label that names the publisher in a namespace, which is a domain written backwards. The
// publisher of com.acme, of io.acme and of io.github.acme is acme.
func publisherOf(namespace string) string {
	rest, isUnderIO := strings.CutPrefix(namespace, "io.")
	labels := strings.Split(rest, ".")
	firstIsPublisher := len(labels) == 1 || (isUnderIO && labels[0] != "github")
	if firstIsPublisher {
		return labels[0]
	}
	return labels[1]
}

// Prefix returns what the names of a service's tools start with. It is also the name of the service's first connection.
func Prefix(key string) string {
	if !IsMirrored(key) {
		return key
	}
	name := strings.ToLower(ShortName(key))
	if isReservedPrefix(name) {
		name = "mcp-" + name
	}
	return strings.TrimRight(name[:min(len(name), maxPrefix)], "-")
}

// isReservedPrefix reports whether a prefix would make a service's tools look like Sluice's own.
func isReservedPrefix(prefix string) bool {
	return prefix == "platform" || strings.HasPrefix(prefix, "sluice")
}
