// Package text gives the console's words in the reader's language, and holds the texts that pages share.
package text

import (
	"cmp"
	"context"
	"embed"

	"sluice/internal/core/i18n"
)

//go:embed *.yaml
var files embed.FS

func init() { i18n.Register(files) }

type languageKey struct{}

// For returns a context that speaks the first preference that can be met, or else English. Each is a tag or an
// Accept-Language header. The rest of the package needs such a context.
func For(ctx context.Context, preferred ...string) context.Context {
	return context.WithValue(ctx, languageKey{}, i18n.Match(preferred...))
}

func languageOf(ctx context.Context) *i18n.Language { return ctx.Value(languageKey{}).(*i18n.Language) }

// Language is the tag of the language that the context speaks.
func Language(ctx context.Context) string { return languageOf(ctx).Tag() }

// T is the text under a key, as plain text. Its placeholders come in pairs, a name and a value; one named Count also
// chooses the plural form. Whole numbers are written as the language writes them.
func T(ctx context.Context, key string, placeholders ...any) string {
	var count any
	values := map[string]any{}
	for i := 0; i+1 < len(placeholders); i += 2 {
		name, _ := placeholders[i].(string)
		value := placeholders[i+1]
		if name == "Count" {
			count = value
		}
		switch value.(type) {
		case int, int32, int64:
			value = Number(ctx, value)
		}
		values[name] = value
	}
	return cmp.Or(languageOf(ctx).Text(key, count, values), key)
}

// Of is the text for one value of a family, such as a role or a status. A value that has no text reads as itself.
func Of[V ~string](ctx context.Context, family string, value V) string {
	return cmp.Or(languageOf(ctx).Text(family+"."+string(value), nil, nil), string(value))
}
