// Package call carries an agent's tool calls to their servers. It sends each call at most once.
//
// Read start.go first. [Service.Start] applies the policy to a request, and puts the call on one of two paths:
//
//   - A direct call needs no approval, idempotency key or credits. The process that received it sends it, and
//     Temporal is not involved (direct.go).
//   - A durable call is stored in Postgres with its arguments (accept.go). Its workflow calls [Service.Advance] until
//     the call ends (advance.go, dispatch.go). A durable call that waits for a person's approval is "held"
//     (approval.go, decide.go).
//
// Before a durable call or a direct write is sent, its row is "marked": it gets the id of the attempt, under a lease.
// Only the attempt that owns the mark may send the call, and it clears the mark only if the call provably did not run.
// If the lease runs out, the call ends as [OutcomeUnknown], and a person decides whether to send it again
// (unknown.go). The one exception is a tool that is listed as safe to repeat, which Sluice sends again by itself.
package call
