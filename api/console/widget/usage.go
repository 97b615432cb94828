package widget

import (
	"context"

	"sluice/api/console/text"
	"sluice/internal/automation/budget"
)

func Usage(ctx context.Context, u budget.Usage) string {
	return text.T(ctx, "spend.usage", "Tokens", text.Number(ctx, u.InputTokens+u.OutputTokens), "Cost", text.Money(ctx, u.Cost))
}

func Tokens(ctx context.Context, u budget.Usage) string {
	return text.T(ctx, "spend.in_and_out", "In", text.Number(ctx, u.InputTokens), "Out", text.Number(ctx, u.OutputTokens))
}
