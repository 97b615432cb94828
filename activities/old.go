package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
)

// advance runs one step of the row that a workflow carries.
func advance[State any](ctx context.Context, id string, step func(context.Context, uuid.UUID) (State, error)) (State, error) {
	row, err := uuid.Parse(id)
	if err != nil {
		var none State
		return none, flow.ErrPermanent
	}
	return step(ctx, row)
}
