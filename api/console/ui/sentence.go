package ui

import (
	"context"
	"io"
	"strings"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/internal/core/i18n"
)

// Sentences is Name for a message of Sluice's own, such as a refusal or why a call is held. It is translated, and a
// time in it is shown in the reader's zone.
func Sentences(message i18n.Message) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		words := text.Render(ctx, message)
		at, timed := message.LastMoment()
		if !timed {
			return Name(words).Render(ctx, w)
		}
		moment := text.Render(ctx, i18n.Moment(at))
		start := strings.LastIndex(words, moment)
		if start < 0 {
			return Name(words).Render(ctx, w)
		}
		return templ.Join(Name(words[:start]), Time(at), Name(words[start+len(moment):])).Render(ctx, w)
	})
}
