package feature

import (
	"cmp"
	"slices"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Permission says who can hold one of a feature's permissions.
type Permission struct {
	Name op.Permission
	// LowestRole holds the permission, and so does every role before it in this order: owner, admin, builder, operator,
	// member, viewer.
	LowestRole db.Role
	// Platform lets an MCP client that signs in at /mcp hold the permission. A model then holds it too, so never set
	// this for a permission that decides calls, makes keys or changes roles.
	Platform bool
	// NoServiceAccounts keeps the permission from a service account, whatever its role.
	NoServiceAccounts bool
	// NoKeys keeps the permission from being the scope of an API key.
	NoKeys bool
}

// permissions is in alphabetical order, and changes only while the program initializes.
var permissions []Permission

// DefinePermissions adds a feature's permissions to the roles. Call it from init, in the feature's feature.go.
//
// Permissions are not a field of Feature because they are the same for every instance in a process, and are read by
// code that has no service at hand, such as the check of a caller's authority inside another feature's transaction.
func DefinePermissions(defined ...Permission) {
	for _, permission := range defined {
		if permission.LowestRole == "" {
			panic("feature: no role holds the permission " + permission.Name)
		}
		if slices.ContainsFunc(permissions, func(other Permission) bool { return other.Name == permission.Name }) {
			panic("feature: two features define the permission " + permission.Name)
		}
		permissions = append(permissions, permission)
	}
	slices.SortFunc(permissions, func(a, b Permission) int { return cmp.Compare(a.Name, b.Name) })
}

// Permissions names the defined permissions that match, in alphabetical order.
func Permissions(match func(Permission) bool) []op.Permission {
	names := make([]op.Permission, 0, len(permissions))
	for _, permission := range permissions {
		if match(permission) {
			names = append(names, permission.Name)
		}
	}
	return names
}
