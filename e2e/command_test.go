package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"sluice/internal/testkit"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openDir is a temporary folder that other users can enter, as Postgres must when the tests run as root.
func openDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "sluice-e2e-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	must(t, os.Chmod(dir, 0o755))
	return dir
}

func dataDir(t testing.TB) string { return filepath.Join(openDir(t), "data") }

// printed waits for a line of the instance's output, and returns the pattern's group in the latest one.
func (s *instance) printed(t testing.TB, pattern string) string {
	t.Helper()
	var found [][]string
	testkit.Eventually(t, "Sluice to print "+pattern, func() bool {
		found = regexp.MustCompile(pattern).FindAllStringSubmatch(s.log.String(), -1)
		return found != nil
	})
	return found[len(found)-1][1]
}

// asOrdinaryUser gives each command an empty home and, if the tests run as root, another user.
func asOrdinaryUser(t testing.TB, home string) func(*exec.Cmd) {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return func(cmd *exec.Cmd) { cmd.Env = append(cmd.Env, "HOME="+home) }
	}
	// That user may have no way into the checkout.
	program := filepath.Join(home, "sluice")
	must(t, exec.Command("cp", binary(t), program).Run())
	must(t, exec.Command("cp", filepath.Join(testkit.Root(t), "bin", "sluice-engine"), home).Run())
	must(t, os.Chown(home, nobody, nobody))
	return func(cmd *exec.Cmd) {
		cmd.Path, cmd.Dir, cmd.Env = program, home, append(cmd.Env, "HOME="+home)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
}

func TestAnOrdinaryUserStartsWithNoSettingsAndRecoversALostPassword(t *testing.T) {
	t.Parallel()
	const email = "owner@example.com"
	s := newInstance(t)
	s.adjust = asOrdinaryUser(t, openDir(t))
	s.runFor(t)
	run := func(settings []string, args ...string) (string, int) {
		cmd := command(t, settings, args...)
		s.adjust(cmd)
		return finish(t, cmd)
	}
	setup := object{"token": s.printed(t, `/setup\?token=(\w+)`), "email": email, "password": password}
	s.signedIn(s.nobody(t).post("/setup", setup))
	s.nobody(t).post("/setup", setup).refused(404)

	refusal, code := run(newInstance(t).settings, "serve")
	equal(t, "the exit code of a second Sluice in the folder", code, 1)
	contains(t, refusal, "another")

	recoverLink := func() string {
		printed, code := run(s.settings, "recover", email)
		equal(t, "the exit code of recover", code, 0)
		_, token, _ := strings.Cut(printed, s.URL+"/reset-password?token=")
		return strings.TrimSpace(token)
	}
	s.nobody(t).post("/auth/reset-password", object{"token": recoverLink(), "password": "chosen while it serves"}).want(200)
	s.stop(t)
	token := recoverLink()
	s.run(t)
	s.person(t, email, "chosen while it serves")
	s.nobody(t).post("/auth/reset-password", object{"token": token, "password": "chosen after a stop"}).want(200)
	s.person(t, email, "chosen after a stop")
	equal(t, "the number of setup links", strings.Count(s.log.String(), "/setup?token="), 1)
}

func TestTheDemoHasACallWaitingAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	temporary := openDir(t)
	s := newInstance(t, []string{"TMPDIR=" + temporary})
	s.args = []string{"demo"}
	s.runFor(t)
	owner := s.person(t, "owner@example.com", s.printed(t, `the password (\w+)`))
	held := call{ID: s.printed(t, `/approvals/(\S+)`)}

	owner.approve(held)
	owner.await(held, "succeeded")
	equal(t, "the refund", s.printed(t, `refunded (\d+) cents`), "4900")
	bot := s.nobody(t).with("Authorization", "Bearer "+s.printed(t, `Bearer ([^"]+)"`))
	contains(t, bot.mcp(agent{Slug: s.printed(t, `/mcp/agents/(\S+)`)}, oldEra).call("shop_list_orders", `{}`).text(), `"refunded_cents":4900`)

	s.stop(t)
	left, err := os.ReadDir(temporary)
	must(t, err)
	equal(t, "the number of files left", len(left), 0)
}

func TestABadSettingStopsTheStartByItsName(t *testing.T) {
	t.Parallel()
	running := shared(t)
	for _, bad := range []string{
		"SLUICE_MASTER_KEY=" + newMasterKey(),
		"SLUICE_MASTER_KEY=marker-not-a-key",
		"SLUICE_MASTER_KEY=",
		"SLUICE_DATABASE_URL=marker:secret@nowhere",
		"SLUICE_TEMPORAL_ADDRESS=",
		"SLUICE_TEMPORAL_ADDRESS=http://temporal:7233",
		"SLUICE_LISTEN=" + running.setting("SLUICE_LISTEN"),
		"SLUICE_PUBLIC_URL=sluice.example.com",
		"SLUICE_ROLES=api,web",
		"SLUICE_APPROVAL_TTL=3 days",
		"SLUICE_CALL_RATE=0",
		"SLUICE_HEALTH_INTERVAL=500ms",
		"SLUICE_REGISTRY_URL=registry.example.com",
		"SLUICE_SMTP_URL=",
		"SLUICE_SMTP_URL=https://user:marker@mail.example.com",
		"SLUICE_MAIL_FROM=Sluice",
		"SLUICE_LOG_LEVEL=loud",
		"SLUICE_REFRESH_GRACE=-1s",
		"SLUICE_PASSWORD_SIGN_IN=false",
		"SLUICE_OIDC_ISSUER=http://id.example.com",
		"SLUICE_OIDC_ISSUER=https://id.example.com",
		"SLUICE_TRUSTED_PROXIES=proxy",
		"SLUICE_TLS_CERT=missing.pem",
		"SLUICE_CA_FILE=missing.pem",
		"SLUICE_BOOTSTRAP_PASSWORD=",
		"OUTBOUND_LOOPBACK_PORTS=9000-8000",
		"MCP_ALLOWED_HOSTS=10.0.0.0/33",
	} {
		name, _, _ := strings.Cut(bad, "=")
		printed, code := finish(t, command(t, slices.Concat(running.newReplica(t).settings, mailSettings("smtp://127.0.0.1:1"), []string{bad}), "serve"))
		if code == 0 || !strings.Contains(printed, name) || strings.Contains(printed, "marker") {
			t.Errorf("with %s, Sluice exited with %d and said: %s", bad, code, printed)
		}
	}
}

// certificateFile holds the certificate of every httptest server, and its key.
func certificateFile(t testing.TB) string {
	issuer := httptest.NewTLSServer(nil)
	defer issuer.Close()
	key, err := x509.MarshalPKCS8PrivateKey(issuer.TLS.Certificates[0].PrivateKey)
	must(t, err)
	both := filepath.Join(t.TempDir(), "pair.pem")
	must(t, os.WriteFile(both, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})), 0o600))
	return both
}

func TestSluiceServesHTTPSWithSecureCookies(t *testing.T) {
	t.Parallel()
	both := certificateFile(t)
	s := shared(t).newReplica(t, "SLUICE_PUBLIC_URL=", "SLUICE_TLS_CERT="+both, "SLUICE_TLS_KEY="+both)
	s.log.review(t)
	s.process = spawn(t, command(t, s.settings, "serve"), &s.log)
	defer s.stop(t)

	roots := x509.NewCertPool()
	pair, err := os.ReadFile(both)
	must(t, err)
	roots.AppendCertsFromPEM(pair)
	secure := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	response, err := secure.Post(s.printed(t, `url=(https://\S+)`)+"/api/v1/auth/login", "application/json",
		strings.NewReader(encode(object{"email": adminEmail, "password": password})))
	must(t, err)
	defer response.Body.Close()
	contains(t, response.Header.Get("Set-Cookie"), "; Secure", "; HttpOnly")
}
