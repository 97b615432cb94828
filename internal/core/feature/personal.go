package feature

import (
	"context"
	"reflect"

	"sluice/internal/core/op"
)

// PersonalData is one feature's part of a person's export.
type PersonalData struct {
	// Fields is a struct type. Its fields become fields of the export, and of the export's schema.
	Fields reflect.Type
	// Read returns a value of that type.
	Read func(context.Context, op.Actor) (any, error)
}

// Exports makes the PersonalData of a function that returns a struct. The struct must hold no secret and no hash.
func Exports[Fields any](read func(context.Context, op.Actor) (Fields, error)) *PersonalData {
	return &PersonalData{
		Fields: reflect.TypeFor[Fields](),
		Read:   func(ctx context.Context, person op.Actor) (any, error) { return read(ctx, person) },
	}
}
