package api_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/optest"
)

// operations are those of the OpenAPI document, with signing out last.
func operations(t *testing.T) (all []string) {
	document := apptest.As[struct{ Paths map[string]object }](apptest.Shared(t).Anonymous(t).Get("/openapi.json"), 200)
	for path, methods := range document.Paths {
		for method := range methods {
			all = append(all, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(all)
	if !slices.Equal(all, slices.Sorted(maps.Keys(optest.Rules))) {
		assert.Equal(t, "the operations that have a rule", slices.Sorted(maps.Keys(optest.Rules)), all)
		t.FailNow()
	}
	const last = "POST /auth/logout"
	return append(slices.DeleteFunc(all, func(operation string) bool { return operation == last }), last)
}

func has(role, permission string) bool {
	return slices.Contains(strings.Fields(optest.Holders[permission]), role)
}

func TestEveryOperationAsEveryRole(t *testing.T) {
	t.Parallel()
	for _, role := range strings.Fields(optest.Holders[optest.AnyMember]) {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			w := optest.NewWorld(t)
			person := w.Owner.NewMember(role)
			owner := person
			if role == "viewer" {
				owner = w.Owner
			}
			for _, operation := range operations(t) {
				switch r, needs := w.Attempt(person, operation, owner), optest.Rules[operation].Needs; {
				case needs == optest.NeedsLink:
					if r.Status != 401 && r.Status != 404 {
						t.Errorf("%s took a wrong secret: %d %s", operation, r.Status, r.Body)
					}
				case (operation == "DELETE /api-keys/{id}" || operation == "DELETE /mcp-clients/{id}" || operation == "GET /sign-ins/{id}") && owner != person:
					r.Refused(404)
				case !has(role, needs):
					r.Refused(403, needs)
				case r.Status/100 != 2:
					t.Errorf("%s answered %d: %s", operation, r.Status, r.Body)
				}
			}
		})
	}
}

func TestEveryOperationAsAnotherOrganization(t *testing.T) {
	t.Parallel()
	w, neighbour := optest.NewWorld(t), apptest.Shared(t).NewOrganization(t)
	all := slices.DeleteFunc(operations(t), func(operation string) bool { return optest.Rules[operation].Needs == optest.NeedsLink })
	for _, operation := range all {
		// Every organization has sources of the same names.
		if (strings.Contains(operation, "{") && !strings.Contains(operation, "{source}")) || operation == "PUT /me/organization" {
			w.Attempt(neighbour, operation, w.Owner).Refused(404)
		}
		w.Attempt(neighbour.WithHeader("X-Organization-Id", w.Owner.OrganizationID), operation, w.Owner).Refused(401)
	}
	for _, operation := range all {
		if strings.HasPrefix(operation, "GET ") && !strings.Contains(operation, "{") && optest.Rules[operation].Needs != optest.DeploymentAdmin {
			assert.NotContains(t, w.Attempt(neighbour, operation, nil).Want(200).Body,
				append(w.Made, w.Owner.Email, w.Owner.OrganizationID)...)
		}
	}
}

func TestEveryOperationAsNobodyAndAsAKey(t *testing.T) {
	t.Parallel()
	w := optest.NewWorld(t)
	for _, operation := range operations(t) {
		rule := optest.Rules[operation]
		if rule.Needs == optest.NeedsLink {
			continue
		}
		w.Attempt(apptest.Shared(t).Anonymous(t), operation, w.Owner).Refused(401)
		if rule.Needs != optest.AnyMember && rule.Needs != optest.DeploymentAdmin {
			otherScope := "audit:view"
			if rule.Needs == otherScope {
				otherScope = "members:view"
			}
			w.Attempt(w.Owner.NewKey(otherScope), operation, w.Owner).Refused(403, rule.Needs)
		}
		if rule.InPerson {
			scope := cmp.Or(strings.TrimSuffix(rule.Needs, optest.DeploymentAdmin), "members:manage")
			w.Attempt(w.Owner.NewKey(scope), operation, w.Owner).Refused(403, "signed-in person")
		}
	}
}
