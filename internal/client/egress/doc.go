// Package egress makes every outbound HTTP request: it resolves the host, judges each address that comes back, and
// connects only to an address that passed.
package egress
