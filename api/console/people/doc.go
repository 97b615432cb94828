// Package people manages members, invitations, service accounts and groups, and each member's own account.
package people
