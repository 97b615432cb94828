package app_test

import (
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"testing"

	"github.com/google/uuid"

	"sluice/internal/admin/personaldata"
	"sluice/internal/app"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/vault"
	"sluice/internal/org/identity"
	"sluice/internal/testkit"
)

const password = "a long enough password"

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// start runs a Sluice with a database of its own, whose owner has the given address.
func start(t *testing.T, email string) *app.App {
	settings := must(app.ParseSettings([]string{
		"SLUICE_DATABASE_URL=" + testkit.MigratedDatabase(t),
		"SLUICE_TEMPORAL_ADDRESS=" + testkit.Engine(t).TemporalAddress,
		"SLUICE_TEMPORAL_TASK_QUEUE=" + rand.Text(),
		"SLUICE_MASTER_KEY=" + string(vault.NewKey().Reveal()),
		"SLUICE_BOOTSTRAP_EMAIL=" + email,
		"SLUICE_BOOTSTRAP_PASSWORD=" + password,
	}))(t)
	sluice := must(app.Start(t.Context(), settings, app.Options{
		Log:      slog.New(slog.NewTextHandler(t.Output(), nil)),
		Listener: must(net.Listen("tcp", "127.0.0.1:0"))(t),
	}))(t)
	t.Cleanup(sluice.Stop)
	return sluice
}

func signIn(t *testing.T, sluice *app.App, email string) (op.Actor, error) {
	session, err := op.Invoke(t.Context(), sluice.Pipeline(), identity.Login, op.Actor{}, identity.LoginInput{Email: email, Password: password})
	if err != nil {
		return op.Actor{}, err
	}
	return sluice.People().BySession(t.Context(), session.Token, uuid.Nil)
}

func isReady(sluice *app.App) bool {
	response, err := http.Get(sluice.PublicURL().JoinPath("readyz").String())
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func TestTwoInstancesInOneProcessAreIndependent(t *testing.T) {
	first, second := start(t, "ada@example.com"), start(t, "bob@example.com")
	if !isReady(first) || !isReady(second) {
		t.Fatal("Start returned before Sluice was ready")
	}
	if _, err := signIn(t, second, "ada@example.com"); err == nil {
		t.Error("the owner of the first instance signed in to the second")
	}

	first.Stop()

	if isReady(first) {
		t.Error("the first instance serves after it was stopped")
	}
	if _, err := signIn(t, second, "bob@example.com"); err != nil {
		t.Errorf("the second instance broke when the first stopped: %v", err)
	}
}

func TestTheFeaturesAddUpToOneSluice(t *testing.T) {
	sluice := start(t, "ada@example.com")
	owner := must(signIn(t, sluice, "ada@example.com"))(t)

	t.Run("every permission that an operation needs is defined", func(t *testing.T) {
		for _, endpoint := range sluice.Pipeline().Endpoints {
			for _, permission := range endpoint.Needs {
				if !owner.Can(permission) {
					t.Errorf("%s needs %s, which not even an owner holds", endpoint.Name, permission)
				}
			}
		}
	})

	t.Run("the export has the fields of its schema", func(t *testing.T) {
		export := must(op.Invoke(t.Context(), sluice.Pipeline(), personaldata.Get, owner, op.Nothing{}))(t)
		var fields map[string]any
		if err := json.Unmarshal(must(rawjson.Marshal(export))(t), &fields); err != nil {
			t.Fatal(err)
		}
		required := sluice.Pipeline().Schemas.Map()["Export"].Required
		if got := slices.Sorted(maps.Keys(fields)); !slices.Equal(got, required) || !slices.Contains(got, "profile") {
			t.Errorf("the export has %q, and its schema requires %q", got, required)
		}
		for name, value := range fields {
			if value == nil {
				t.Errorf("%s is null", name)
			}
		}
	})
}
