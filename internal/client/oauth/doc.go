// Package oauth speaks OAuth to the providers that MCP servers name: discovery, registration, consent, and the
// grants that yield tokens. It stores nothing and logs nothing, so each step takes all that it needs as arguments and
// may run in another process than the step before it.
//
// Nearly every address here is chosen by the remote side, and each is checked whenever it is used. Every error is an
// [*Error], whose text is safe to show and to log.
package oauth
