// Package i18n translates what Sluice itself has said in English: refusals, why a call is held and how it ended, and
// notifications. It works on the finished words, when a person is about to read them, so the code that says them, the
// database, REST and MCP know of English only. What it does not recognize, it leaves as it is.
//
// Each YAML file lists entries with a text for every language. A {placeholder} carries any text over unchanged, except:
//
//	{n}, {m}         a number
//	{host}, {email}  one word
//	{part}           an entry of parts.yaml
//	{caller}         translated if it is an entry of callers.yaml
package i18n

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// English is the language that Sluice speaks by itself.
const English = "en"

// Sentences translates a message from its start, for as long as it knows the sentences.
func Sentences(language, message string) string {
	if !translates(language) {
		return message
	}
	var done []string
	for message != "" {
		translated, rest, found := load().first(language, message)
		if !found {
			translated, rest = message, ""
		}
		done, message = append(done, translated), rest
	}
	return strings.Join(done, " ")
}

// Title translates the title of a notification.
func Title(language, title string) string {
	if translates(language) {
		title, _ = load().whole(load().titles, language, title)
	}
	return title
}

// Caller translates the words around the names in a label such as "Deploys (key of ann@example.com)".
func Caller(language, label string) string {
	if translates(language) {
		label, _ = load().whole(load().callers, language, label)
	}
	return label
}

func translates(language string) bool { return momentLayouts[language] != "" }

//go:embed *.yaml
var files embed.FS

type catalog struct{ sentences, titles, callers, parts []entry }

// load waits for the first reader of another language, so that no start pays for the patterns.
var load = sync.OnceValue(func() *catalog {
	return &catalog{
		sentences: read(`(?: |$)`, "calls.yaml", "notices.yaml", "people.yaml", "knowledge.yaml", "forms.yaml", "servers.yaml", "research.yaml", "registry.yaml"),
		titles:    read(`$`, "titles.yaml"),
		callers:   read(`$`, "callers.yaml"),
		parts:     read(`$`, "parts.yaml"),
	}
})

// first translates the shortest start of a message that is an entry. A longer one may have swallowed a sentence into
// a placeholder.
func (c *catalog) first(language, message string) (translated, rest string, found bool) {
	for _, e := range c.sentences {
		if text, after, ok := c.apply(e, language, message); ok && (!found || len(after) > len(rest)) {
			translated, rest, found = text, after, true
		}
	}
	return translated, rest, found
}

// whole translates by the first entry that fits.
func (c *catalog) whole(entries []entry, language, english string) (string, bool) {
	for _, e := range entries {
		if text, _, ok := c.apply(e, language, english); ok {
			return text, true
		}
	}
	return english, false
}

func (c *catalog) apply(e entry, language, english string) (translated, rest string, ok bool) {
	if !strings.Contains(english, e.clue) {
		return "", "", false
	}
	match := e.pattern.FindStringSubmatch(english)
	if match == nil {
		return "", "", false
	}
	var values []string
	for i, name := range e.placeholders {
		value := match[i+1]
		switch name {
		case "{part}":
			if value, ok = c.whole(c.parts, language, value); !ok {
				return "", "", false
			}
		case "{caller}":
			value, _ = c.whole(c.callers, language, value)
		}
		values = append(values, name, value)
	}
	return strings.NewReplacer(values...).Replace(e.texts[language]), english[len(match[0]):], true
}

type entry struct {
	texts        map[string]string
	placeholders []string
	pattern      *regexp.Regexp
	// clue is the longest stretch without a placeholder. Looking for it spares most patterns from being tried.
	clue string
}

var (
	placeholder = regexp.MustCompile(`\{[a-z]+\}`)
	shapes      = map[string]string{"{n}": `(\d+)`, "{m}": `(\d+)`, "{host}": `(\S+?)`, "{email}": `(\S+?)`}
)

// read makes patterns that stop at end.
func read(end string, names ...string) (entries []entry) {
	for _, name := range names {
		var all []map[string]string
		content, err := files.ReadFile(name)
		if err == nil {
			err = yaml.Unmarshal(content, &all)
		}
		if err != nil {
			panic(fmt.Errorf("phrase: %s: %w", name, err)) // The files are embedded, and the tests read them all.
		}
		for _, texts := range all {
			entries = append(entries, newEntry(texts, end))
		}
	}
	return entries
}

func newEntry(texts map[string]string, end string) entry {
	english := texts[English]
	e := entry{texts: texts, placeholders: placeholder.FindAllString(english, -1)}
	if strings.HasSuffix(english, "}") {
		end = `$` // Nothing else says where such a value stops.
	}
	pattern := `(?s)^`
	for i, words := range placeholder.Split(english, -1) {
		if len(words) > len(e.clue) {
			e.clue = words
		}
		if pattern += regexp.QuoteMeta(words); i < len(e.placeholders) {
			pattern += cmp.Or(shapes[e.placeholders[i]], `(.+?)`)
		}
	}
	e.pattern = regexp.MustCompile(pattern + end)
	return e
}
