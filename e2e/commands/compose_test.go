package commands

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/program"
)

type composeFile struct {
	Services map[string]composeService
	Networks map[string]struct{ Internal bool }
}

type composeService struct {
	Image, Restart      string
	Entrypoint, Command []string
	Environment         map[string]string
	Networks            object
	Healthcheck         struct{ Test []string }
	Ports               []struct {
		HostIP    string `json:"host_ip"`
		Published string
	}
}

// fetched is a program that make test has put in a folder of .tools, or has found on PATH.
func fetched(t testing.TB, folder, name string) string {
	t.Helper()
	own, _ := exec.LookPath(filepath.Join(testkit.Root(t), ".tools", folder, "bin", name))
	installed, _ := exec.LookPath(name)
	if own+installed == "" {
		t.Fatalf("there is no %s: run make test, which fetches it", name)
	}
	return cmp.Or(own, installed)
}

// composeConfig has Compose resolve a copy of the file, beside an .env with the lines. That takes no Docker.
func composeConfig(t testing.TB, env ...string) (printed string, exitCode int) {
	t.Helper()
	folder := t.TempDir()
	text, err := os.ReadFile(filepath.Join(testkit.Root(t), "docker-compose.yml"))
	assert.NoError(t, err)
	assert.NoError(t, os.WriteFile(filepath.Join(folder, "docker-compose.yml"), text, 0o600))
	assert.NoError(t, os.WriteFile(filepath.Join(folder, ".env"), []byte(strings.Join(env, "\n")), 0o600))
	cmd := exec.Command(fetched(t, "compose", "docker-compose"), "config", "--format", "json")
	cmd.Dir, cmd.Env = folder, []string{"HOME=" + folder, "DOCKER_HOST=unix://" + filepath.Join(folder, "none")}
	return program.RunToEnd(t, cmd)
}

func composed(t testing.TB, env ...string) composeFile {
	t.Helper()
	printed, code := composeConfig(t, append(env, "POSTGRES_PASSWORD=chosen", "TEMPORAL_DB_PASSWORD=another",
		"SLUICE_MASTER_KEY="+apptest.NewMasterKey())...)
	if code != 0 {
		t.Fatalf("Compose refuses the file: %s", printed)
	}
	return apptest.Decode[composeFile](t, printed)
}

func TestTheComposeFileHasNoDefaultSecretAndKeepsItsServersPrivate(t *testing.T) {
	t.Parallel()
	secrets := []string{"POSTGRES_PASSWORD=given", "TEMPORAL_DB_PASSWORD=given", "SLUICE_MASTER_KEY=given"}
	for i, secret := range secrets {
		missing := strings.TrimSuffix(secret, "=given")
		if printed, code := composeConfig(t, slices.Concat(secrets[:i], secrets[i+1:])...); code == 0 || !strings.Contains(printed, missing) {
			t.Errorf("without %s, Compose exited with %d: %.300s", missing, code, printed)
		}
	}

	file := composed(t)
	published, lasting := map[string]string{}, []string{}
	for name, service := range file.Services {
		for _, port := range service.Ports {
			published[name] += port.HostIP + ":" + port.Published
		}
		if service.Restart != "" && len(service.Healthcheck.Test) > 0 {
			lasting = append(lasting, name)
		}
		if service.Image != "" && (!strings.Contains(service.Image, ":") || strings.HasSuffix(service.Image, ":latest")) {
			t.Errorf("the image of %s has no version", name)
		}
	}
	assert.Equal(t, "the published ports", published, map[string]string{"api": "127.0.0.1:8080", "temporal-ui": "127.0.0.1:8233"})
	assert.Equal(t, "the services that restart and have a health check",
		slices.Sorted(slices.Values(lasting)), []string{"api", "postgres", "temporal", "temporal-ui", "worker"})
	for _, name := range []string{"postgres", "temporal"} {
		assert.Equal(t, "the networks of "+name, slices.Collect(maps.Keys(file.Services[name].Networks)), []string{"private"})
	}
	assert.NotContains(t, fmt.Sprint(file.Services["temporal"].Environment, file.Services["temporal-schema"].Environment), "chosen")
	assert.Equal(t, "whether that network is internal", file.Networks["private"].Internal, true)
}

// settings is the service's environment, as NAME=value.
func (s composeService) settings() (all []string) {
	for name, value := range s.Environment {
		all = append(all, name+"="+value)
	}
	return all
}

func TestTheComposeFilesServicesWorkAsProcesses(t *testing.T) {
	t.Parallel()
	services := composed(t, append(slices.Clone(apptest.UsualSettings), "SLUICE_TEMPORAL_NAMESPACE=production")...).Services
	temporal, port := fetched(t, "temporal", "temporal"), testkit.FreePort(t)
	address, alone := fmt.Sprintf("127.0.0.1:%d",
		port), []string{"HOME=" + t.TempDir(), "PATH=" + filepath.Dir(temporal) + ":" + os.Getenv("PATH")}
	server := exec.Command(temporal, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", fmt.Sprint(port),
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	server.Env = alone
	running := program.Start(t, server, &program.Output{})
	t.Cleanup(func() { running.Signal(syscall.SIGKILL) })

	namespace := services["temporal-namespace"]
	script := exec.Command(namespace.Entrypoint[0],
		append(namespace.Entrypoint[1:], strings.ReplaceAll(namespace.Command[0], "$$", "$"))...)
	script.Env = slices.Concat(alone, namespace.settings(), []string{"TEMPORAL_ADDRESS=" + address})
	if printed, code := program.RunToEnd(t, script); code != 0 {
		t.Fatalf("the namespace was not made: %s", printed)
	}

	// Only addresses differ from the file's.
	local := []string{"SLUICE_DATABASE_URL=" + testkit.EmptyDatabase(t), "SLUICE_TEMPORAL_ADDRESS=" + address}
	process := func(service string) *apptest.Instance {
		return apptest.NewInstance(t, services[service].settings(), local,
			[]string{fmt.Sprintf("SLUICE_METRICS_LISTEN=127.0.0.1:%d", testkit.FreePort(t))})
	}
	api, worker := process("api"), process("worker")
	for _, p := range []*apptest.Instance{api, worker} {
		p.Settings = append(p.Settings, "SLUICE_PUBLIC_URL="+api.URL)
	}
	s := api.StartForTest(t).Administrator(t).NewScene("writes", mcpserver.Options{Token: "marker-token-c0de"})
	held := s.Bot.MCP(s.Agent, apptest.OldEra).Hold("notes_write", `{"n":1}`)
	s.Owner.Approve(held)
	verdicts(t, commandSucceeds(t, api, "doctor"), [3]string{"warn", "Temporal", "no worker"})
	s.WantEffects()

	api.Kill()
	worker.StartForTest(t).Anonymous(t).Get("/me").Want(404)
	testkit.Eventually(t, "the worker to send the call", func() bool { return len(s.Server.Effects()) > 0 })
	api.Start(t)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{"n":1}`)
	verdicts(t, commandSucceeds(t, worker, "doctor"), [3]string{"ok", "Temporal", "namespace production"})
}
