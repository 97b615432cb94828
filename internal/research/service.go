package research

import (
	"context"
	"time"

	"sluice/internal/automation/schedule"
	"sluice/internal/client/egress"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// Config holds what the service needs.
type Config struct {
	DB                 *store.DB
	Vault              *vault.Vault
	Guard              *egress.Guard
	Agents             *agent.Service
	Calls              *call.Service
	Notices            *notify.Service
	PublicURL, Version string
}

// Service keeps sources, jobs and pipelines.
type Service struct{ Config }

// New returns the service.
func New(cfg Config) *Service { return &Service{cfg} }

// Register adds the operations.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, ListSources, s.listSources)
	op.Handle(p, SaveSource, s.saveSource)
	op.Handle(p, DeleteSource, s.deleteSource)
	op.Handle(p, GetCapabilities, s.getCapabilities)
	op.Handle(p, GetUsage, s.getUsage)

	op.Handle(p, GetQuote, s.getQuote)
	op.Handle(p, Search, s.search)
	op.Handle(p, ListJobs, s.listJobs)
	op.Handle(p, GetStatus, s.getStatus)
	op.Handle(p, Cancel, s.cancel)
	op.Handle(p, ExportJob, s.exportJob)

	op.Handle(p, Prepare, s.prepare)
	op.Handle(p, RunSample, s.runSample)
	op.Handle(p, ListPipelines, s.listPipelines)
	op.Handle(p, GetPipeline, s.getPipeline)
	op.Handle(p, Update, s.update)
	op.Handle(p, DeletePipeline, s.deletePipeline)
	op.Handle(p, Activate, s.activate)
	op.Handle(p, Approve, s.approve)
	op.Handle(p, ReadLeads, s.readLeads)
	op.Handle(p, ReadSample, s.readSample)
	op.Handle(p, RecordFeedback, s.recordFeedback)
	op.Handle(p, ExportPipeline, s.exportPipeline)
}

func needs(p op.Permission) []op.Permission { return []op.Permission{p} }

// Tidy wakes the jobs and the schedules whose workflow was lost.
func (s *Service) Tidy(ctx context.Context) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueResearchJobs(ctx, 2*time.Minute)
		if err != nil {
			return err
		}
		if err := tx.WakeAll(ctx, flow.ResearchJob, overdue...); err != nil {
			return err
		}
		return schedule.RepairLate(ctx, tx, flow.SchedulePipeline, tx.LateResearchPipelines)
	})
}

// onMemberLeft cancels a member's open jobs and deletes their pipelines, which nobody else could see or stop.
func (s *Service) onMemberLeft(ctx context.Context, tx *store.Tx, left identity.MemberLeft) error {
	pipelines, err := tx.LockResearchPipelinesOf(ctx, left.OrganizationID, left.MemberID)
	if err != nil {
		return err
	}
	open, err := tx.OpenResearchJobsOf(ctx, left.OrganizationID, left.MemberID)
	if err != nil {
		return err
	}
	if err := s.cancelAll(ctx, tx, i18n.New("research.owner_removed"), open...); err != nil {
		return err
	}
	for _, id := range pipelines {
		if err := tx.DeleteResearchPipeline(ctx, id); err != nil {
			return err
		}
	}
	return tx.WakeAll(ctx, flow.SchedulePipeline, pipelines...)
}
