// Package text gives the console's words in the reader's language. Each language is one file, named by its tag.
package text

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed *.yaml
var files embed.FS

// Catalog holds the texts of every language.
type Catalog struct {
	bundle    *i18n.Bundle
	languages language.Matcher
}

// Load reads the embedded languages.
func Load() (*Catalog, error) {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
	names, err := fs.Glob(files, "*.yaml")
	if err != nil {
		return nil, fmt.Errorf("list the console's languages: %w", err)
	}
	for _, name := range names {
		if _, err := bundle.LoadMessageFileFS(files, name); err != nil {
			return nil, fmt.Errorf("load the console's texts from %s: %w", name, err)
		}
	}
	return &Catalog{bundle: bundle, languages: language.NewMatcher(bundle.LanguageTags())}, nil
}

type reader struct {
	language  string
	localizer *i18n.Localizer
	printer   *message.Printer
}

type readerKey struct{}

// For returns a context that speaks the first preference that the catalog can meet, or else English. Each is a tag or an
// Accept-Language header. The rest of the package needs such a context.
func (c *Catalog) For(ctx context.Context, preferred ...string) context.Context {
	_, best := language.MatchStrings(c.languages, preferred...)
	tag := c.bundle.LanguageTags()[best]
	return context.WithValue(ctx, readerKey{}, reader{tag.String(), i18n.NewLocalizer(c.bundle, tag.String()), message.NewPrinter(tag)})
}

func readerOf(ctx context.Context) reader { return ctx.Value(readerKey{}).(reader) }

// Language is the tag of the language that the context speaks.
func Language(ctx context.Context) string { return readerOf(ctx).language }

// T is the text under a key, as plain text. Its placeholders come in pairs, a name and a value; one named Count also
// chooses the plural form. Whole numbers are written as the language writes them.
func T(ctx context.Context, key string, placeholders ...any) string {
	config := &i18n.LocalizeConfig{MessageID: key}
	values := map[any]any{}
	for i := 0; i+1 < len(placeholders); i += 2 {
		name, value := placeholders[i], placeholders[i+1]
		if name == "Count" {
			config.PluralCount = value
		}
		switch value.(type) {
		case int, int32, int64:
			value = Number(ctx, value)
		}
		values[name] = value
	}
	config.TemplateData = values
	return localize(ctx, config, key)
}

// Of is the text for one value of a family, such as a role or a status. A value that has no text reads as itself.
func Of[V ~string](ctx context.Context, family string, value V) string {
	return localize(ctx, &i18n.LocalizeConfig{MessageID: family + "." + string(value)}, string(value))
}

func localize(ctx context.Context, config *i18n.LocalizeConfig, fallback string) string {
	// A text that is missing from a translation comes back in English, together with an error.
	if text, _ := readerOf(ctx).localizer.Localize(config); text != "" {
		return text
	}
	return fallback
}
