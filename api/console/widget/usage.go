package widget

import (
	"context"

	"sluice/api/console/text"
	"sluice/internal/automation/budget"
)

// Usage gives the tokens that were used in all, and their cost.
func Usage(ctx context.Context, u budget.Usage) string {
	tokens := text.Number(ctx, u.InputTokens+u.OutputTokens)
	return text.T(ctx, "spend.usage", "Tokens", tokens, "Cost", text.Money(ctx, u.Cost))
}

// Tokens gives the input and the output tokens apart.
func Tokens(ctx context.Context, u budget.Usage) string {
	in, out := text.Number(ctx, u.InputTokens), text.Number(ctx, u.OutputTokens)
	return text.T(ctx, "spend.in_and_out", "In", in, "Out", out)
}
