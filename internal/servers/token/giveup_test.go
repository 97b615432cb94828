package token_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
)

// runActivity has Sluice's worker run an activity, which its own workflows would reach only after minutes of failures.
func runActivity(t *testing.T, sluice *apptest.Instance, name, row string) {
	t.Helper()
	call := func(ctx workflow.Context) error {
		options := workflow.ActivityOptions{TaskQueue: sluice.ControlQueue(), ScheduleToCloseTimeout: testkit.Timeout}
		return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), name, row).Get(ctx, nil)
	}
	temporal := apptest.TemporalClient(t)
	queue := uuid.NewString()
	caller := worker.New(temporal, queue, worker.Options{LocalActivityWorkerOnly: true, WorkerStopTimeout: time.Second})
	caller.RegisterWorkflowWithOptions(call, workflow.RegisterOptions{Name: "RunActivity"})
	assert.NoError(t, caller.Start())
	defer caller.Stop()
	run, err := temporal.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{TaskQueue: queue}, "RunActivity")
	assert.NoError(t, err)
	assert.NoError(t, run.Get(t.Context(), nil))
}

func TestARenewalThatIsGivenUpKeepsTheGrantAndIsTakenUpByARequest(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	isRenewed := func() []string {
		return sluice.Query(t, "SELECT (renew_at IS NOT NULL)::text FROM grants WHERE connection_id = $1", s.Connection.ID)
	}

	runActivity(t, sluice, "GiveUpRenewal", s.Connection.ID)
	runActivity(t, sluice, "GiveUpRenewal", s.Connection.ID)
	assert.Equal(t, "the notification", s.Owner.AwaitNotifications("work_failed")[0].Title,
		"The sign-in of notes could not be renewed")
	assert.Contains(t, s.Owner.Get(apptest.OrganizationConnections+"/"+s.Connection.ID).Body, "ahead of time")
	assert.Equal(t, "whether the token is renewed", isRenewed(), []string{"false"})
	apptest.TerminateWorkflow(t, "refresh/"+s.Connection.ID)

	s.Provider.ExpireTokens()
	s.Read("succeeded")
	assert.Equal(t, "whether its successor is renewed", isRenewed(), []string{"true"})
	apptest.AwaitTimer(t, "refresh/"+s.Connection.ID)
}

func TestARevocationThatIsGivenUpIsToldToThoseWhoseTokenItWas(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	member := s.Owner.NewMember("member")
	own := member.SignInAs("first", s.Provider, apptest.PersonalConnections, s.NewConnectionFields())
	s.Provider.Change(func(o *oauthserver.Options) { o.Intercept = failEveryRequest })
	pending := func() []string {
		return sluice.Query(t, "SELECT id::text FROM revocations WHERE organization_id = $1", s.Owner.OrganizationID)
	}

	member.Delete(apptest.PersonalConnections + "/" + own.ID).Want(204)
	runActivity(t, sluice, "GiveUpRevocation", pending()[0])
	assert.Contains(t, member.AwaitNotifications("work_failed")[0].Body, "may still be valid at "+s.Provider.URL)
	s.Owner.AwaitNotifications()

	// This token cannot be opened, and its workflow is lost.
	sluice.Query(t, "INSERT INTO revocations (id, organization_id, secret) VALUES (gen_random_uuid(), $1, 'broken')",
		s.Owner.OrganizationID)
	sluice.TriggerSchedule(t, "Housekeeping")
	assert.Contains(t, s.Owner.AwaitNotifications("work_failed")[0].Body, "cannot be read")
	member.AwaitNotifications("work_failed")
	assert.Equal(t, "what is kept", pending(), []string{})
}
