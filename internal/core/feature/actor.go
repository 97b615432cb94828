package feature

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// ActorKind is a kind of work that acts on the authority of whoever started it. Its functions take the id of one such
// actor, and refuse with fault.Unauthenticated once the work has ended. The queries may be a transaction's.
type ActorKind struct {
	Name op.ActorKind
	// Authority reads what the actor may do at this moment.
	Authority func(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error)
	// Starter reads the credential whose authority an agent gets when it uses the platform's tools for the actor. If
	// Starter is nil, the agent gets the actor's own authority.
	Starter func(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (Starter, error)
}

// Starter is the credential that started some work.
type Starter struct {
	Kind op.ActorKind
	ID   uuid.UUID
	// Depth counts the agents that the request to start the work passed through.
	Depth int32
}

// actorKinds changes only while the program initializes.
var actorKinds = map[op.ActorKind]ActorKind{}

// DefineActorKind lets identity.Authority read a feature's own kind of actor. Call it from init, in the feature's
// feature.go.
func DefineActorKind(kind ActorKind) {
	if kind.Authority == nil {
		panic("feature: nothing reads the authority of an actor of kind " + kind.Name)
	}
	if _, defined := actorKinds[kind.Name]; defined {
		panic("feature: two features define the kind of actor " + kind.Name)
	}
	actorKinds[kind.Name] = kind
}

// FindActorKind returns a kind of actor, and false if no feature defines it.
func FindActorKind(name op.ActorKind) (ActorKind, bool) {
	kind, defined := actorKinds[name]
	return kind, defined
}
