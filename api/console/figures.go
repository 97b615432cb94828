package console

import (
	"context"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"sluice/api/console/text"
	"sluice/internal/automation/budget"
)

// numeral writes numbers as the reader's language does.
func numeral(ctx context.Context, format string, number any) string {
	return message.NewPrinter(language.Make(text.Language(ctx))).Sprintf(format, number)
}

// money keeps the digits of small sums, which most runs cost.
func money(ctx context.Context, dollars float64) string {
	format := "%.4f"
	switch {
	case dollars == 0 || dollars >= 0.1:
		format = "%.2f"
	case dollars < 0.0001:
		return "< " + money(ctx, 0.0001)
	}
	return text.T(ctx, "format.dollars", "Amount", numeral(ctx, format, dollars))
}

func usage(ctx context.Context, u budget.Usage) string {
	return text.T(ctx, "spend.usage", "Tokens", text.Number(ctx, u.InputTokens+u.OutputTokens), "Cost", money(ctx, u.Cost))
}

func seconds(ctx context.Context, d time.Duration) string {
	if d >= 2*time.Minute {
		return span(ctx, d)
	}
	return numeral(ctx, "%.1f s", max(d, 0).Seconds())
}

func tokens(ctx context.Context, u budget.Usage) string {
	return text.T(ctx, "spend.in_and_out", "In", text.Number(ctx, u.InputTokens), "Out", text.Number(ctx, u.OutputTokens))
}
