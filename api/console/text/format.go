package text

import (
	"context"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"sluice/internal/core/i18n"
)

// Render is a message that an operation gave, such as a refusal or a caller's label, in the reader's language.
func Render(ctx context.Context, message i18n.Message) string { return languageOf(ctx).Render(message) }

// Day is a date in UTC.
func Day(ctx context.Context, at time.Time) string { return at.UTC().Format(T(ctx, "format.day")) }

// Moment is a time in UTC, which it names.
func Moment(ctx context.Context, at time.Time) string {
	return at.UTC().Format(T(ctx, "format.moment"))
}

// Number has the language's separators, and at most two decimals.
func Number(ctx context.Context, value any) string {
	return languageOf(ctx).Number(value)
}

// Numeral formats a number like Sprintf, with the separators of the reader's language.
func Numeral(ctx context.Context, format string, number any) string {
	return message.NewPrinter(language.Make(Language(ctx))).Sprintf(format, number)
}

// Money is a sum of dollars. A small sum, which is what most runs cost, keeps four decimals.
func Money(ctx context.Context, dollars float64) string {
	format := "%.4f"
	switch {
	case dollars == 0 || dollars >= 0.1:
		format = "%.2f"
	case dollars < 0.0001:
		return "< " + Money(ctx, 0.0001)
	}
	return T(ctx, "format.dollars", "Amount", Numeral(ctx, format, dollars))
}

// Seconds is a duration to a tenth of a second. From two minutes on it is the same as Duration.
func Seconds(ctx context.Context, d time.Duration) string {
	if d >= 2*time.Minute {
		return Duration(ctx, d)
	}
	return Numeral(ctx, "%.1f s", max(d, 0).Seconds())
}

// Latency is a number of milliseconds, or a dash if nothing was measured.
func Latency(ctx context.Context, milliseconds *int64) string {
	if milliseconds == nil {
		return "–"
	}
	return T(ctx, "health.milliseconds", "Number", *milliseconds)
}

// Duration is a duration in whole seconds, in minutes, or in hours and minutes, whichever suits its length.
func Duration(ctx context.Context, d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return T(ctx, "span.seconds", "Number", int(d.Seconds()))
	case d < 2*time.Hour:
		return T(ctx, "span.minutes", "Number", int(d.Minutes()))
	}
	return T(ctx, "span.hours", "Number", int(d.Hours()), "Minutes", int(d.Minutes())%60)
}

// Elapsed is like Seconds, but gives less than a second in milliseconds, since most calls are that short.
func Elapsed(ctx context.Context, d time.Duration) string {
	if d < time.Second {
		return Latency(ctx, new(max(d, 0).Milliseconds()))
	}
	return Seconds(ctx, d)
}
