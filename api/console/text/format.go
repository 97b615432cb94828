package text

import (
	"context"
	"time"

	"sluice/internal/core/i18n"
)

// Sentences is a message that an operation gave in English, as far as the reader's language has it.
func Sentences(ctx context.Context, english string) string {
	return i18n.Sentences(Language(ctx), english)
}

// Caller is the label of who asks, such as a key's name with its member.
func Caller(ctx context.Context, label string) string { return i18n.Caller(Language(ctx), label) }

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
