package page

import (
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

// Invoke runs an operation as the request's actor. It sets or clears the session's cookie if the operation starts or
// ends a session.
func Invoke[In, Out any](r *Request, operation op.Operation[In, Out], in In) (Out, error) {
	r.operations.Add(1)
	out, err := op.Invoke(r.Ctx, r.Pipeline, operation, r.Actor, in)
	if err == nil {
		r.Auth.Remember(r.Echo.Response(), out)
	}
	return out, err
}

// Find is Invoke for something that may be absent. It returns nil if the thing is gone, or hidden from the actor.
func Find[In, Out any](r *Request, operation op.Operation[In, Out], in In) (*Out, error) {
	out, err := Invoke(r, operation, in)
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &out, nil
}

// ListAll reads every page of a list, for a form that offers each item as a choice.
func ListAll[T any](r *Request, operation op.Operation[op.Page, op.List[T]]) ([]T, error) {
	return op.InvokeAll(r.Ctx, r.Pipeline, operation, r.Actor)
}

// Admit returns the refusal that an operation would give the actor, without running it. It guards a page that only
// shows the operation's form.
func Admit[In, Out any](r *Request, operation op.Operation[In, Out]) error {
	return r.Pipeline.Admit(r.Ctx, op.Spec(operation), r.Actor)
}
