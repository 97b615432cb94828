package app_test

import (
	"slices"
	"testing"
	"time"

	"sluice/internal/app"
)

func TestSettingsComeFromTheListAndNotFromTheProcess(t *testing.T) {
	t.Setenv("SLUICE_API_RATE", "1")
	t.Setenv("HTTPS_PROXY", "http://process.example.com")

	settings, err := app.ParseSettings([]string{
		"SLUICE_APPROVAL_WAIT=1s",
		"SLUICE_APPROVAL_WAIT=2s",
		"SLUICE_APPROVAL_TTL= ",
		"SLUICE_PASSWORD_SIGN_IN=false",
		"SLUICE_ROLES=worker",
		"SLUICE_TEMPORAL_TASK_QUEUE=mine",
		"HTTPS_PROXY=http://list.example.com",
	})
	if err != nil {
		t.Fatal(err)
	}

	if settings.APIRate != 600 || settings.ApprovalTTL != 72*time.Hour {
		t.Errorf("the rate is %d and approvals last %s, want the defaults", settings.APIRate, settings.ApprovalTTL)
	}
	if settings.ApprovalWait != 2*time.Second {
		t.Errorf("the wait is %s, want the last value in the list", settings.ApprovalWait)
	}
	if settings.PasswordSignIn || !slices.Equal(settings.Roles, []string{"worker"}) || settings.Temporal.TaskQueue != "mine" {
		t.Errorf("values from the list were not taken: %+v", settings)
	}
	if proxy := settings.Outbound.Config(nil, nil).Proxy.HTTPSProxy; proxy != "http://list.example.com" {
		t.Errorf("the proxy is %q", proxy)
	}
}

func TestASettingOfTheWrongTypeIsRefused(t *testing.T) {
	if _, err := app.ParseSettings([]string{"SLUICE_APPROVAL_WAIT=soon"}); err == nil {
		t.Error("a wait that is no duration was accepted")
	}
}
