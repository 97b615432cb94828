package commands

import (
	"regexp"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// verdicts checks that a report has each line, given as a verdict, a subject and some words of the finding.
func verdicts(t testing.TB, report string, lines ...[3]string) {
	t.Helper()
	for _, line := range lines {
		if !regexp.MustCompile(`(?m)^` + line[0] + ` +` + line[1] + ` .*` + regexp.QuoteMeta(line[2])).MatchString(report) {
			t.Errorf("no line is like %q in:\n%s", line, report)
		}
	}
}

func TestTheDoctorNamesWhatIsWrongAndChangesNothing(t *testing.T) {
	t.Parallel()
	mail := apptest.NewMailServer(t)
	sluice := apptest.NewInstance(t, apptest.UsualSettings,
		apptest.StoreSettings(t, testkit.EmptyDatabase(t)), apptest.MailSettings("smtp://"+mail.Address))
	verdicts(t, commandSucceeds(t, sluice, "doctor"), [3]string{"warn", "schema", "empty"}, [3]string{"warn", "Temporal", "no worker"},
		[3]string{"warn", "public URL", "no Sluice is ready"}, [3]string{"warn", "Postgres", "fsync"})
	assert.Equal(t, "the tables after a look", tables(t, sluice), []string{})

	s := sluice.StartForTest(t).Administrator(t).NewScene("writes", mcpserver.Options{Token: "marker-token-0b3c"})
	s.Bot.AwaitSuccess(s.Bot.WithHeader("Idempotency-Key", "k").Submit(s.Agent, "notes_read", `{}`))
	var report string
	testkit.Eventually(t, "the worker to poll", func() bool {
		report = commandSucceeds(t, sluice, "doctor")
		return !strings.Contains(report, "no worker polls")
	})
	verdicts(t, report, [3]string{"ok", "public URL", sluice.URL}, [3]string{"ok", "mail", "lets Sluice in"}, [3]string{"ok", "Postgres", "version"},
		[3]string{"ok", "master key", "opens all 6"}, [3]string{"ok", "work", "nothing"}, [3]string{"ok", "Temporal", ": 1"})
	assert.Equal(t, "the mail that it sent", mail.Subjects(apptest.AdminEmail), nil)

	sluice.Query(t, "UPDATE connections SET credential = set_byte(credential, 20, get_byte(credential, 20) # 1)")
	sluice.Query(t, "UPDATE calls SET status = 'outcome_unknown'")
	nobody := apptest.NewGate(t, "").Address
	report += commandFails(t, withSettings(t, sluice, "SLUICE_SMTP_URL=smtp://user:marker@"+nobody, "SLUICE_TEMPORAL_NAMESPACE=missing", "SLUICE_TLS_CERT=missing.pem",
		"SLUICE_OIDC_ISSUER=http://"+nobody, "SLUICE_OIDC_CLIENT_ID=sluice", "SLUICE_OIDC_CLIENT_SECRET=marker"), "doctor")
	verdicts(t, report, [3]string{"FAIL", "master key", "connections.credential of " + s.Connection.ID}, [3]string{"warn", "work", "unknown outcome"},
		[3]string{"FAIL", "mail", "SLUICE_SMTP_URL"}, [3]string{"FAIL", "Temporal", "missing"},
		[3]string{"FAIL", "certificate", "SLUICE_TLS_KEY"},
		[3]string{"FAIL", "sign-on", "SLUICE_OIDC_ISSUER"})
	assert.Contains(t, report, "5 of the checks failed")

	for setting, line := range map[string][3]string{
		"SLUICE_MASTER_KEY=" + apptest.NewMasterKey():                      {"FAIL", "master key", "holds another"},
		"SLUICE_DATABASE_URL=postgres://user:marker@" + nobody + "/sluice": {"FAIL", "Postgres", "SLUICE_DATABASE_URL"},
		"SLUICE_ROLES=web": {"FAIL", "settings", "SLUICE_ROLES"},
	} {
		printed := commandFails(t, withSettings(t, sluice, setting), "doctor")
		verdicts(t, printed, line)
		report += printed
	}
	assert.NotContains(t, report, "marker", sluice.Setting("SLUICE_MASTER_KEY"))
}
