package routine

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// maxReportLength is how many characters of a watch's last report its next run is shown.
const maxReportLength = 20_000

// Fire starts a routine's run, once for each firing of its schedule, unless the last has not ended.
func (s *Service) Fire(ctx context.Context, id uuid.UUID, firing string) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		switch row, err := tx.LockRoutine(ctx, id); {
		case store.NoRows(err), err == nil && row.Status != Active:
			// The schedule has outlived its routine, perhaps with its agent.
			return tx.WakeAll(ctx, flow.ScheduleRoutine, id)
		case err != nil, row.LastFiring == firing:
			return err
		default:
			row.LastFiring = firing
			return s.fire(ctx, tx, &row)
		}
	})
}

func (s *Service) fire(ctx context.Context, tx *store.Tx, row *db.Routine) error {
	creator, account, err := s.checkAuthority(ctx, tx.Queries, row)
	if loss, lost := errors.AsType[*fault.Error](err); lost {
		return s.disable(ctx, tx, row, loss)
	} else if err != nil {
		return err
	}
	if row.LastRunID != nil {
		if open, err := tx.RunIsOpen(ctx, *row.LastRunID); err != nil {
			return err
		} else if open {
			return save(ctx, tx, row)
		}
	}
	order, err := s.runOrder(row, account)
	if err == nil {
		var id uuid.UUID
		order.Starter = creator
		if id, err = s.Runs.Begin(ctx, tx, order); err == nil {
			row.LastRunID = &id
		}
	}
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		err = s.recordFailure(ctx, tx, row, refusal.Message)
	}
	if err != nil {
		return err
	}
	return save(ctx, tx, row)
}

func (s *Service) runOrder(row *db.Routine, account *connection.Account) (o run.Order, err error) {
	o.AgentID, o.Routine, o.Account, o.Version = row.AgentID, &row.ID, account, row.ConsentedVersion
	o.Timezone = row.Zone
	if o.Prompt, err = s.open(row, promptField, row.Prompt); err != nil || row.Report != Changes {
		return o, err
	}
	last, err := s.open(row, reportField, row.LastReport)
	if last != "" {
		o.Prompt = withLastReport(o.Prompt, last)
	}
	return o, err
}

func (s *Service) runNow(ctx context.Context, r *op.Request, k Kind, in op.ByID) (run.Run, error) {
	listed, err := s.find(ctx, r.Actor, k, in.ID)
	if err != nil {
		return run.Run{}, err
	}
	row := &listed.Routine
	var account *connection.Account
	if isWatch(row) {
		if status := row.Status; status != Active && status != Paused {
			return run.Run{}, fault.New(fault.Conflict, "routine.needs_consent", "Link", s.PublicURL+pathOf(row))
		}
		if _, account, err = s.checkAuthority(ctx, s.DB.Queries, row); err != nil {
			return run.Run{}, err
		}
	}
	order, err := s.runOrder(row, account)
	if err != nil {
		return run.Run{}, err
	}
	return s.Runs.Place(ctx, r, order)
}

// onRunEnded notes how a routine's run ended, and tells its member of a failure or a report.
func (s *Service) onRunEnded(ctx context.Context, tx *store.Tx, e run.RoutineRunEnded) error {
	row, err := tx.LockRoutine(ctx, *e.Routine)
	switch status := row.Status; {
	case store.NoRows(err):
		return nil
	case err != nil, e.Status == run.Cancelled, status != Active && status != Paused:
		return err
	case e.Status != run.Completed:
		err = s.recordFailure(ctx, tx, &row, e.Error)
	case isWatch(&row):
		row.Error = i18n.Message{}
		err = s.sendReport(ctx, tx, &row, e.End)
	default:
		row.Error = i18n.Message{}
	}
	if err != nil {
		return err
	}
	return tx.SaveRoutine(ctx, db.SaveRoutineParams(row))
}

func noticeOf(kind notify.Kind, row *db.Routine, path string) notify.Notice {
	return notify.Notice{Kind: kind, Organization: row.OrganizationID, Members: []uuid.UUID{row.UserID}, Private: isWatch(row), Path: path}
}

// recordFailure does so once, until a run completes again.
func (s *Service) recordFailure(ctx context.Context, tx *store.Tx, row *db.Routine, why i18n.Message) error {
	told := !row.Error.IsZero()
	if row.Error = why; told {
		return nil
	}
	n := noticeOf(notify.RoutineFailed, row, pathOf(row))
	n.Title, n.Body = i18n.New("routine.failed_title", "Name", row.Name), why
	return s.Notices.Send(ctx, tx, n)
}

// sendReport sends a link and not the text, which is sealed and would not stay so in a mailbox.
func (s *Service) sendReport(ctx context.Context, tx *store.Tx, row *db.Routine, e run.End) error {
	// An unreadable report differs from any.
	last, _ := s.open(row, reportField, row.LastReport)
	report := fmt.Sprintf("%.*s", maxReportLength, *e.Output)
	if row.Report == Changes && !isNews(report, last) {
		return nil
	}
	row.LastReport = s.Vault.Seal(place(row, reportField), []byte(report))
	n := noticeOf(notify.WatchReport, row, run.Path(e.Run))
	n.Title, n.Body = i18n.New("routine.report_title", "Name", row.Name), i18n.New("routine.report_body")
	return s.Notices.Send(ctx, tx, n)
}
