package ui

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/internal/core/i18n"
)

// Sentences is Name for a message of Sluice's own, such as a refusal or why a call is held. It is translated, and a
// time in it is shown in the reader's zone.
func Sentences(english string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		before, at, after, timed := i18n.CutMoment(text.Sentences(ctx, english))
		if !timed {
			return Name(before).Render(ctx, w)
		}
		return templ.Join(Name(before), Time(at), Name(after)).Render(ctx, w)
	})
}
