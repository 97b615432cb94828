package e2e

import (
	"cmp"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"testing"
)

// holders names the roles that have each permission. It and rules are written here, apart from the product, so that a
// mistake there cannot agree with itself.
var holders = map[string]string{
	"agents:view":        "owner admin builder operator member viewer",
	"members:view":       "owner admin builder operator member viewer",
	"agents:run":         "owner admin builder operator member",
	"api_keys:create":    "owner admin builder operator member",
	"approvals:decide":   "owner admin builder operator member",
	"accounts:use":       "owner admin builder operator member",
	"connections:view":   "owner admin builder operator",
	"connections:manage": "owner admin",
	"runs:view":          "owner admin builder operator",
	"credits:manage":     "owner admin",
	"agents:edit":        "owner admin builder",
	"agents:publish":     "owner admin builder",
	"mcp:manage":         "owner admin builder",
	"members:manage":     "owner admin",
	"roles:manage":       "owner admin",
	"audit:view":         "owner admin",

	"account:read":      "owner admin builder operator member",
	"leads:read":        "owner admin builder operator member",
	"leads:search":      "owner admin builder operator member",
	"leads:cancel":      "owner admin builder operator member",
	"pipelines:read":    "owner admin builder operator member",
	"pipelines:write":   "owner admin builder operator member",
	"pipelines:approve": "owner admin builder operator member",

	"skills:view":      "owner admin builder operator member viewer",
	"skills:edit":      "owner admin builder",
	"context:view":     "owner admin builder operator member viewer",
	"context:edit":     "owner admin builder",
	"collections:view": "owner admin builder operator member viewer",
	"collections:edit": "owner admin builder",
	"projects:view":    "owner admin builder operator member viewer",
	"projects:edit":    "owner admin builder",

	anyMember:       "owner admin builder operator member viewer",
	deploymentAdmin: "",
}

// What an operation may need in place of a permission.
const (
	anyMember       = ""
	deploymentAdmin = "administrator"
	// aLink is for those who have no credential yet. The body's token is wrong, so they must refuse everybody.
	aLink = "link"
)

type rule struct {
	needs string
	body  func(*world) object
	// inPerson refuses a key, whatever its scopes.
	inPerson bool
}

func body(fields object) func(*world) object { return func(*world) object { return fields } }

var (
	wrongToken        = body(object{"token": "wrong"})
	wrongTokenAndPass = body(object{"token": "wrong", "password": password})
	prompt            = body(object{"prompt": "Go."})
	everyone          = body(object{"everyone": true})
)

func newName(*world) object { return object{"name": strings.ToLower(rand.Text())} }

func newConnection(w *world) object { return merge(newName(w), object{"url": w.server.URL}) }

func newSignIn(w *world) object { return merge(newName(w), object{"url": w.protected.URL}) }

func newWebhook(w *world) object { return object{"url": w.server.URL, "kinds": []string{}} }

func newModel(w *world) object {
	return merge(newName(w), object{"provider": "openai", "model": "scripted", "base_url": w.model.URL})
}

func newWatch(w *world) object {
	return newRoutine(w.agent, object{"connection_id": as[link](w.subject.post(mine, newConnection(w)), 201).ID})
}

func newServiceAccount(w *world) object { return merge(newName(w), object{"role": "member"}) }

func newService(w *world) object {
	return merge(newConnection(w), object{"key": strings.ToLower(rand.Text()), "auth": "none"})
}

// rules has a line for every operation in the OpenAPI document, or the test fails.
var rules = map[string]rule{
	"POST /auth/login":                {needs: aLink, body: func(*world) object { return object{"email": newEmail("x"), "password": password} }},
	"POST /auth/reset-password":       {needs: aLink, body: wrongTokenAndPass},
	"POST /auth/reset-password/check": {needs: aLink, body: wrongToken},
	"POST /invitations/accept":        {needs: aLink, body: wrongTokenAndPass},
	"POST /invitations/check":         {needs: aLink, body: wrongToken},
	"POST /setup":                     {needs: aLink, body: body(object{"token": "wrong", "email": "x@example.com", "password": password})},
	"POST /setup/check":               {needs: aLink, body: wrongToken},
	"POST /auth/sso/start":            {needs: aLink, body: body(object{"invitation": "wrong"})},
	"POST /auth/sso/finish":           {needs: aLink, body: body(object{"secret": "wrong", "state": "wrong"})},
	"POST /auth/sso/link":             {needs: aLink, body: body(object{"secret": "wrong", "password": password})},

	"POST /auth/logout":    {inPerson: true},
	"GET /me":              {},
	"PUT /me/language":     {body: body(object{"language": "en"})},
	"PATCH /me/profile":    {body: body(object{"job": "Tester"})},
	"GET /me/export":       {inPerson: true},
	"POST /me/password":    {inPerson: true, body: body(object{"current_password": password, "new_password": password})},
	"PUT /me/organization": {inPerson: true, body: func(w *world) object { return object{"organization_id": w.owner.OrganizationID} }},
	"POST /organizations":  {needs: deploymentAdmin, inPerson: true, body: body(object{"name": "Other"})},
	"PATCH /organization":  {needs: "members:manage", body: body(object{"name": "Renamed"})},
	"GET /audit-events":    {needs: "audit:view"},

	"GET /audit-events/export": {needs: "audit:view"},
	"POST /mcp-connections/import": {needs: "mcp:manage", body: func(w *world) object {
		return object{"file": encode(object{"mcpServers": object{"imported": object{"url": w.server.URL}}}), "dry_run": true}
	}},

	"GET /members":                      {needs: "members:view"},
	"PATCH /members/{id}":               {needs: "roles:manage", body: body(object{"role": "viewer"})},
	"DELETE /members/{id}":              {needs: "members:manage"},
	"POST /members/{id}/password-reset": {needs: "members:manage", inPerson: true},
	"GET /invitations":                  {needs: "members:manage"},
	"POST /invitations":                 {needs: "members:manage", body: func(*world) object { return object{"email": newEmail("x"), "role": "viewer"} }},
	"DELETE /invitations/{id}":          {needs: "members:manage"},
	"GET /api-keys":                     {inPerson: true},
	"POST /api-keys":                    {needs: "api_keys:create", inPerson: true, body: body(object{"name": "Key", "scopes": []string{"agents:view"}})},
	"DELETE /api-keys/{id}":             {inPerson: true},

	"GET /oauth/consents/{request}":  {inPerson: true},
	"POST /oauth/consents/{request}": {inPerson: true, body: body(object{"approved": true})},
	"GET /mcp-clients":               {inPerson: true},
	"DELETE /mcp-clients/{id}":       {inPerson: true},

	"GET /groups":                          {needs: "members:view"},
	"POST /groups":                         {needs: "members:manage", inPerson: true, body: newName},
	"PATCH /groups/{id}":                   {needs: "members:manage", inPerson: true, body: newName},
	"PUT /groups/{id}/members":             {needs: "members:manage", inPerson: true, body: body(object{"member_ids": []string{}})},
	"DELETE /groups/{id}":                  {needs: "members:manage", inPerson: true},
	"GET /service-accounts":                {needs: "members:manage"},
	"POST /service-accounts":               {needs: "members:manage", inPerson: true, body: newServiceAccount},
	"DELETE /service-accounts/{id}":        {needs: "members:manage", inPerson: true},
	"POST /service-accounts/{id}/api-keys": {needs: "members:manage", inPerson: true, body: body(object{"name": "Key", "scopes": []string{"agents:view"}})},

	"GET /mcp-connections":              {needs: "mcp:manage"},
	"POST /mcp-connections":             {needs: "mcp:manage", body: newConnection},
	"POST /mcp-connections/find":        {needs: "mcp:manage", body: func(w *world) object { return object{"url": w.server.URL} }},
	"GET /mcp-connections/{id}":         {needs: "mcp:manage"},
	"PATCH /mcp-connections/{id}":       {needs: "mcp:manage", body: body(object{"label": "Changed"})},
	"DELETE /mcp-connections/{id}":      {needs: "mcp:manage"},
	"POST /mcp-connections/{id}/test":   {needs: "mcp:manage"},
	"GET /mcp-connections/{id}/calls":   {needs: "mcp:manage"},
	"GET /mcp-connections/{id}/sharing": {needs: "mcp:manage"},
	"PUT /mcp-connections/{id}/sharing": {needs: "mcp:manage", inPerson: true, body: everyone},
	"POST /mcp-connections/oauth/start": {needs: "mcp:manage", inPerson: true, body: newSignIn},

	"GET /me/mcp-connections":              {needs: "accounts:use"},
	"POST /me/mcp-connections":             {needs: "accounts:use", inPerson: true, body: newConnection},
	"GET /me/mcp-connections/{id}":         {needs: "accounts:use"},
	"PATCH /me/mcp-connections/{id}":       {needs: "accounts:use", inPerson: true, body: body(object{"label": "Changed"})},
	"DELETE /me/mcp-connections/{id}":      {needs: "accounts:use", inPerson: true},
	"POST /me/mcp-connections/{id}/test":   {needs: "accounts:use", inPerson: true},
	"GET /me/mcp-connections/{id}/calls":   {needs: "accounts:use"},
	"POST /me/mcp-connections/oauth/start": {needs: "accounts:use", inPerson: true, body: newSignIn},
	"POST /me/mcp-connections/probe":       {needs: "accounts:use", body: func(w *world) object { return object{"url": w.server.URL} }},
	"POST /sign-ins/finish":                {needs: aLink, body: body(object{"state": "wrong"})},
	"GET /sign-ins/{id}":                   {},

	"GET /mcp-catalog":                       {needs: "agents:view"},
	"POST /mcp-catalog":                      {needs: "connections:manage", body: newService},
	"GET /mcp-catalog/{key}":                 {needs: "agents:view"},
	"PATCH /mcp-catalog/{key}":               {needs: "connections:manage", body: body(object{"name": "Changed"})},
	"DELETE /mcp-catalog/{key}":              {needs: "connections:manage"},
	"PUT /mcp-catalog/{key}/oauth-client":    {needs: "connections:manage", inPerson: true, body: body(object{"client_id": "another"})},
	"DELETE /mcp-catalog/{key}/oauth-client": {needs: "connections:manage", inPerson: true},

	"GET /mcp-health":                   {needs: "connections:view"},
	"GET /mcp-connections/{id}/health":  {needs: "connections:view"},
	"GET /mcp-connections/{id}/outages": {needs: "connections:view"},
	"GET /mcp-registry/sync":            {needs: deploymentAdmin, inPerson: true},
	"POST /mcp-registry/sync":           {needs: deploymentAdmin, inPerson: true},
	"GET /mcp-catalog-check":            {needs: deploymentAdmin, inPerson: true},
	"POST /mcp-catalog-check":           {needs: deploymentAdmin, inPerson: true, body: body(object{"source": "registry"})},

	"GET /notifications":              {inPerson: true},
	"GET /notifications/count":        {inPerson: true},
	"POST /notifications/read":        {inPerson: true},
	"GET /me/notification-settings":   {inPerson: true},
	"PATCH /me/notification-settings": {inPerson: true, body: body(object{"kinds": []object{}})},
	"GET /webhooks":                   {needs: "connections:manage"},
	"POST /webhooks":                  {needs: "connections:manage", inPerson: true, body: newWebhook},
	"PATCH /webhooks/{id}":            {needs: "connections:manage", inPerson: true, body: newName},
	"DELETE /webhooks/{id}":           {needs: "connections:manage", inPerson: true},
	"POST /webhooks/{id}/test":        {needs: "connections:manage"},

	"GET /agents/{id}/sharing":   {needs: "agents:view"},
	"PUT /agents/{id}/sharing":   {needs: "agents:publish", inPerson: true, body: everyone},
	"GET /agents/count":          {needs: "agents:view"},
	"GET /agents":                {needs: "agents:view"},
	"POST /agents":               {needs: "agents:edit", body: body(object{"spec": spec()})},
	"GET /agents/{id}":           {needs: "agents:view"},
	"DELETE /agents/{id}":        {needs: "agents:edit"},
	"PUT /agents/{id}/draft":     {needs: "agents:edit", body: body(object{"spec": spec()})},
	"PATCH /agents/{id}/draft":   {needs: "agents:edit", body: body(object{"spec": object{"instructions": "Changed."}})},
	"DELETE /agents/{id}/draft":  {needs: "agents:edit"},
	"GET /platform-tools":        {needs: "agents:view"},
	"POST /agents/{id}/publish":  {needs: "agents:publish"},
	"POST /agents/{id}/rollback": {needs: "agents:publish", body: body(object{"version": 1})},
	"GET /agents/{id}/versions":  {needs: "agents:view"},
	"GET /agents/{id}/tools":     {needs: "agents:view"},
	"GET /agents/{id}/calls":     {needs: "agents:run"},
	"POST /agents/{id}/calls":    {needs: "agents:run", body: body(object{"tool": "notes_read"})},

	"GET /capabilities":       {needs: "agents:view"},
	"GET /models":             {needs: "agents:view"},
	"POST /models":            {needs: "connections:manage", inPerson: true, body: newModel},
	"GET /models/{id}":        {needs: "agents:view"},
	"PATCH /models/{id}":      {needs: "connections:manage", inPerson: true, body: newName},
	"DELETE /models/{id}":     {needs: "connections:manage", inPerson: true},
	"POST /models/{id}/test":  {needs: "connections:manage"},
	"GET /spend":              {needs: "runs:view"},
	"GET /budget":             {needs: "runs:view"},
	"PUT /budget":             {needs: "credits:manage"},
	"GET /agents/{id}/budget": {needs: "runs:view"},
	"PUT /agents/{id}/budget": {needs: "credits:manage"},

	"POST /agents/{id}/run":        {needs: "agents:run", body: prompt},
	"POST /agents/{id}/test":       {needs: "agents:edit", body: prompt},
	"GET /runs":                    {needs: "agents:run"},
	"GET /runs/{id}":               {needs: "agents:run"},
	"GET /runs/{id}/transcript":    {needs: "agents:run"},
	"POST /runs/{id}/cancel":       {needs: "agents:run"},
	"POST /runs/{id}/skip-account": {needs: "agents:run", body: body(object{"service": "linear"})},
	"GET /conversations":           {needs: "agents:run"},
	"GET /conversations/{id}":      {needs: "agents:run"},
	"DELETE /conversations/{id}":   {needs: "agents:run"},

	"GET /skills":              {needs: "skills:view"},
	"POST /skills":             {needs: "skills:edit", body: newSkill},
	"GET /skills/{id}":         {needs: "skills:view"},
	"PATCH /skills/{id}":       {needs: "skills:edit", body: newName},
	"DELETE /skills/{id}":      {needs: "skills:edit"},
	"GET /skills/{id}/sharing": {needs: "skills:view"},
	"PUT /skills/{id}/sharing": {needs: "skills:edit", inPerson: true, body: everyone},

	"GET /context-files":              {needs: "context:view"},
	"POST /context-files":             {needs: "context:edit", body: newSkill},
	"GET /context-files/{id}":         {needs: "context:view"},
	"PATCH /context-files/{id}":       {needs: "context:edit", body: newName},
	"DELETE /context-files/{id}":      {needs: "context:edit"},
	"GET /context-files/{id}/sharing": {needs: "context:view"},
	"PUT /context-files/{id}/sharing": {needs: "context:edit", inPerson: true, body: everyone},

	"GET /knowledge-bases":              {needs: "collections:view"},
	"POST /knowledge-bases":             {needs: "collections:edit", body: newName},
	"GET /knowledge-bases/{id}":         {needs: "collections:view"},
	"PATCH /knowledge-bases/{id}":       {needs: "collections:edit", body: newName},
	"DELETE /knowledge-bases/{id}":      {needs: "collections:edit"},
	"GET /knowledge-bases/{id}/sharing": {needs: "collections:view"},
	"PUT /knowledge-bases/{id}/sharing": {needs: "collections:edit", inPerson: true, body: everyone},

	"GET /projects":              {needs: "projects:view"},
	"POST /projects":             {needs: "projects:edit", body: newProject},
	"GET /projects/{id}":         {needs: "projects:view"},
	"PATCH /projects/{id}":       {needs: "projects:edit", body: newName},
	"DELETE /projects/{id}":      {needs: "projects:edit"},
	"GET /projects/{id}/sharing": {needs: "projects:view"},
	"PUT /projects/{id}/sharing": {needs: "projects:edit", inPerson: true, body: everyone},

	"POST /skills/import":                  {needs: "skills:edit", body: newSkillFile},
	"POST /skills/{id}/resources":          {needs: "skills:edit", body: newText},
	"GET /skill-resources/{id}":            {needs: "skills:view"},
	"DELETE /skill-resources/{id}":         {needs: "skills:edit"},
	"POST /knowledge-bases/{id}/documents": {needs: "collections:edit", body: newText},
	"GET /knowledge-bases/{id}/documents":  {needs: "collections:view"},
	"GET /documents/{id}":                  {needs: "collections:view"},
	"GET /documents/{id}/passages":         {needs: "collections:view"},
	"POST /documents/{id}/retry":           {needs: "collections:edit"},
	"DELETE /documents/{id}":               {needs: "collections:edit"},
	"GET /knowledge/search":                {needs: "collections:view"},
	"GET /embedding-models":                {},
	"POST /projects/{id}/run":              {needs: "agents:run", body: prompt},
	"POST /agents/from-template":           {needs: "agents:edit", body: body(object{"template": "architect"})},

	"GET /routines":              {needs: "agents:view"},
	"POST /routines":             {needs: "agents:run", body: func(w *world) object { return newRoutine(w.agent) }},
	"GET /routines/{id}":         {needs: "agents:view"},
	"PATCH /routines/{id}":       {needs: "agents:run", body: newName},
	"DELETE /routines/{id}":      {needs: "agents:run"},
	"POST /routines/{id}/run":    {needs: "agents:run"},
	"GET /watches":               {needs: "accounts:use"},
	"POST /watches":              {needs: "accounts:use", body: newWatch},
	"GET /watches/{id}":          {needs: "accounts:use"},
	"PATCH /watches/{id}":        {needs: "accounts:use", body: newName},
	"DELETE /watches/{id}":       {needs: "accounts:use"},
	"POST /watches/{id}/run":     {needs: "accounts:use"},
	"POST /watches/{id}/consent": {needs: "accounts:use", inPerson: true, body: body(object{"revision": 1})},

	"GET /research/sources":                  {needs: "connections:manage"},
	"PUT /research/sources/{source}":         {needs: "connections:manage", inPerson: true, body: func(w *world) object { return object{"base_url": w.searchable().URL} }},
	"DELETE /research/sources/{source}":      {needs: "connections:manage", inPerson: true},
	"GET /research/capabilities":             {needs: "leads:read"},
	"GET /research/usage":                    {needs: "account:read"},
	"POST /research/quote":                   {needs: "leads:read", body: needingASource(func() object { return dentists })},
	"GET /research/jobs":                     {needs: "leads:read"},
	"POST /research/jobs":                    {needs: "leads:search", body: needingASource(func() object { return merge(dentists, spending(0)) })},
	"GET /research/jobs/{id}":                {needs: "leads:read"},
	"GET /research/jobs/{id}/export":         {needs: "leads:read"},
	"POST /research/jobs/{id}/cancel":        {needs: "leads:cancel"},
	"GET /research/pipelines":                {needs: "pipelines:read"},
	"POST /research/pipelines":               {needs: "pipelines:write", body: needingASource(func() object { return newPipeline() })},
	"GET /research/pipelines/{id}":           {needs: "pipelines:read"},
	"PATCH /research/pipelines/{id}":         {needs: "pipelines:write", body: newName},
	"DELETE /research/pipelines/{id}":        {needs: "pipelines:write"},
	"POST /research/pipelines/{id}/activate": {needs: "pipelines:approve"},
	"POST /research/pipelines/{id}/approve":  {needs: "pipelines:approve", body: body(object{"revision": 1})},
	"GET /research/pipelines/{id}/sample":    {needs: "pipelines:read"},
	"POST /research/pipelines/{id}/sample":   {needs: "pipelines:write", body: func(*world) object { return spending(0) }},
	"GET /research/pipelines/{id}/leads":     {needs: "pipelines:read"},
	"GET /research/pipelines/{id}/export":    {needs: "pipelines:read"},
	"POST /research/pipelines/{id}/feedback": {needs: "pipelines:write", body: func(w *world) object { return object{"leadId": w.lead} }},

	"GET /calls":              {needs: "agents:run"},
	"GET /calls/traffic":      {needs: "agents:run"},
	"GET /calls/held":         {needs: "agents:run"},
	"GET /calls/{id}":         {needs: "agents:run"},
	"POST /calls/{id}/cancel": {needs: "agents:run"},
	"GET /approvals":          {needs: "approvals:decide"},
	"GET /approvals/count":    {needs: "approvals:decide"},
	"GET /approvals/{id}":     {needs: "approvals:decide"},
	"POST /approvals/{id}":    {needs: "approvals:decide", body: body(object{"approved": false})},
	"POST /approvals":         {needs: "approvals:decide", body: body(object{"approved": false, "ids": []string{"00000000-0000-7000-8000-000000000000"}})},
	"GET /calls/unknown":      {needs: "approvals:decide"},
	"POST /calls/{id}/settle": {needs: "approvals:decide", body: body(object{"outcome": "done"})},
	"GET /allowances":         {needs: "approvals:decide"},
	"DELETE /allowances/{id}": {needs: "approvals:decide"},

	"GET /calls/{id}/timeline": {needs: "agents:run"},

	"POST /rules/try":                                   {needs: "agents:edit", body: body(merge(ruled(), object{"tool": "write"}))},
	"GET /mcp-connections/{id}/tool-changes":            {needs: "mcp:manage"},
	"POST /mcp-connections/{id}/tool-changes/accept":    {needs: "connections:manage"},
	"GET /me/mcp-connections/{id}/tool-changes":         {needs: "accounts:use"},
	"POST /me/mcp-connections/{id}/tool-changes/accept": {needs: "accounts:use", inPerson: true},

	"GET /credits":                 {needs: "agents:run"},
	"POST /credits/grants":         {needs: "credits:manage", body: body(object{"amount": 1})},
	"GET /credits/ledger":          {needs: "credits:manage"},
	"GET /credits/caps":            {needs: "credits:manage"},
	"PUT /members/{id}/credit-cap": {needs: "credits:manage", body: body(object{"monthly": nil})},
	"PUT /agents/{id}/credit-cap":  {needs: "credits:manage", body: body(object{"monthly": nil})},
}

// operations are those of the OpenAPI document, with signing out last.
func operations(t *testing.T) (all []string) {
	document := as[struct{ Paths map[string]object }](shared(t).nobody(t).get("/openapi.json"), 200)
	for path, methods := range document.Paths {
		for method := range methods {
			all = append(all, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(all)
	if !slices.Equal(all, slices.Sorted(maps.Keys(rules))) {
		equal(t, "the operations that have a rule", slices.Sorted(maps.Keys(rules)), all)
		t.FailNow()
	}
	const last = "POST /auth/logout"
	return append(slices.DeleteFunc(all, func(operation string) bool { return operation == last }), last)
}

func has(role, permission string) bool {
	return slices.Contains(strings.Fields(holders[permission]), role)
}

func TestEveryOperationAsEveryRole(t *testing.T) {
	t.Parallel()
	for _, role := range strings.Fields(holders[anyMember]) {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			person := w.owner.member(role)
			owner := person
			if role == "viewer" {
				owner = w.owner
			}
			for _, operation := range operations(t) {
				switch r, needs := w.attempt(person, operation, owner), rules[operation].needs; {
				case needs == aLink:
					if r.Status != 401 && r.Status != 404 {
						t.Errorf("%s took a wrong secret: %d %s", operation, r.Status, r.Body)
					}
				case (operation == "DELETE /api-keys/{id}" || operation == "DELETE /mcp-clients/{id}" || operation == "GET /sign-ins/{id}") && owner != person:
					r.refused(404)
				case !has(role, needs):
					r.refused(403, needs)
				case r.Status/100 != 2:
					t.Errorf("%s answered %d: %s", operation, r.Status, r.Body)
				}
			}
		})
	}
}

func TestEveryOperationAsAnotherOrganization(t *testing.T) {
	t.Parallel()
	w, neighbour := newWorld(t), shared(t).organization(t)
	all := slices.DeleteFunc(operations(t), func(operation string) bool { return rules[operation].needs == aLink })
	for _, operation := range all {
		// Every organization has sources of the same names.
		if (strings.Contains(operation, "{") && !strings.Contains(operation, "{source}")) || operation == "PUT /me/organization" {
			w.attempt(neighbour, operation, w.owner).refused(404)
		}
		w.attempt(neighbour.with("X-Organization-Id", w.owner.OrganizationID), operation, w.owner).refused(401)
	}
	for _, operation := range all {
		if strings.HasPrefix(operation, "GET ") && !strings.Contains(operation, "{") && rules[operation].needs != deploymentAdmin {
			lacks(t, w.attempt(neighbour, operation, nil).want(200).Body, append(w.made, w.owner.Email, w.owner.OrganizationID)...)
		}
	}
}

func TestEveryOperationAsNobodyAndAsAKey(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, operation := range operations(t) {
		rule := rules[operation]
		if rule.needs == aLink {
			continue
		}
		w.attempt(shared(t).nobody(t), operation, w.owner).refused(401)
		if rule.needs != anyMember && rule.needs != deploymentAdmin {
			otherScope := "audit:view"
			if rule.needs == otherScope {
				otherScope = "members:view"
			}
			w.attempt(w.owner.key(otherScope), operation, w.owner).refused(403, rule.needs)
		}
		if rule.inPerson {
			scope := cmp.Or(strings.TrimSuffix(rule.needs, deploymentAdmin), "members:manage")
			w.attempt(w.owner.key(scope), operation, w.owner).refused(403, "signed-in person")
		}
	}
}
