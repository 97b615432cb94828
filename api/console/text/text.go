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
}

type readerKey struct{}

// For returns a context that speaks the best language for an Accept-Language header. The rest of the package needs one.
func (c *Catalog) For(ctx context.Context, accepted string) context.Context {
	_, best := language.MatchStrings(c.languages, accepted)
	tag := c.bundle.LanguageTags()[best].String()
	return context.WithValue(ctx, readerKey{}, reader{language: tag, localizer: i18n.NewLocalizer(c.bundle, tag)})
}

// Language is the tag of the language that the context speaks.
func Language(ctx context.Context) string { return ctx.Value(readerKey{}).(reader).language }

// T is the text under a key, as plain text. Its placeholders come in pairs, a name and a value; one named Count also
// chooses the plural form.
func T(ctx context.Context, key string, placeholders ...any) string {
	config := &i18n.LocalizeConfig{MessageID: key}
	values := map[any]any{}
	for i := 0; i+1 < len(placeholders); i += 2 {
		values[placeholders[i]] = placeholders[i+1]
	}
	config.TemplateData, config.PluralCount = values, values["Count"]
	return localize(ctx, config, key)
}

// Of is the text for one value of a family, such as a role or a status. A value that has no text reads as itself.
func Of[V ~string](ctx context.Context, family string, value V) string {
	return localize(ctx, &i18n.LocalizeConfig{MessageID: family + "." + string(value)}, string(value))
}

func localize(ctx context.Context, config *i18n.LocalizeConfig, fallback string) string {
	// A text that is missing from a translation comes back in English, together with an error.
	if text, _ := ctx.Value(readerKey{}).(reader).localizer.Localize(config); text != "" {
		return text
	}
	return fallback
}
