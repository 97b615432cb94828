package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/op"
)

const maxPrefix = 32

// IsMirrored reports whether a key is a registry's name for a server, like com.example/wiki. No other key has a slash.
func IsMirrored(key string) bool { return strings.Contains(key, "/") }

// CleanKey reads a key as it was typed. Only a registry's names have capitals.
func CleanKey(typed string) string {
	if key := op.TrimPasted(typed); IsMirrored(key) {
		return key
	}
	return strings.ToLower(op.TrimPasted(typed))
}

var nameWord = regexp.MustCompile(`[A-Za-z0-9]+`)

// ShortName is the telling part of a registry's name for a server: its last, without the words that all of them use, or
// else its publisher.
func ShortName(key string) string {
	publisher, server, _ := strings.Cut(key, "/")
	words := slices.DeleteFunc(nameWord.FindAllString(server, -1), func(word string) bool {
		return slices.Contains([]string{"mcp", "server", "remote", "api"}, strings.ToLower(word))
	})
	// The publisher is a domain, backwards.
	labels := strings.Split(strings.TrimPrefix(publisher, "io."), ".")
	if len(labels) > 1 && !strings.HasPrefix(publisher, "io.") || labels[0] == "github" {
		labels = labels[min(1, len(labels)-1):]
	}
	return cmp.Or(strings.Join(words, "-"), strings.Join(nameWord.FindAllString(labels[0], -1), "-"), "server")
}

// Prefix is what a service's tools start with, and its first connection's name.
func Prefix(key string) string {
	if !IsMirrored(key) {
		return key
	}
	name := strings.ToLower(ShortName(key))
	if strings.HasPrefix(name, "sluice") || name == "platform" {
		name = "mcp-" + name
	}
	return strings.TrimRight(name[:min(len(name), maxPrefix)], "-")
}
