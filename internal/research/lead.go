package research

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/research/source"
)

// DeliveredLead is a lead that a job has delivered.
type DeliveredLead struct {
	ID    uuid.UUID `json:"id"`
	JobID uuid.UUID `json:"jobId"`
	source.Lead
	Feedback string `json:"feedback,omitzero" doc:"Why it has been excluded from its pipeline."`
	Note     string `json:"note,omitzero"`
}

// scope is what a lead is delivered once within.
func (j *job) scope() uuid.UUID { return *cmp.Or(j.PipelineID, &j.ID) }

// hash differs from scope to scope, so that what is kept of a deleted lead cannot be matched with another's.
func (j *job) hash(key string) string {
	sum := sha256.Sum256([]byte(j.scope().String() + key))
	return string(sum[:])
}

// marks are the hashes by which a candidate is known again.
type marks struct{ identity, alias string }

// The ways to know a candidate: as a lead, or as one that was paid for and not delivered.
const asLead, asPaid = "", "paid "

func (j *job) marks(as string, c source.Candidate) marks {
	return marks{j.hash(as + c.Identity), j.hash(as + cmp.Or(c.Alias, c.Identity))}
}

type memory map[string]bool

func (m memory) has(c marks) bool { return m[c.identity] || m[c.alias] }

func (m memory) add(c marks) { m[c.identity], m[c.alias] = true, true }

// sift counts candidates until the job has enough or may look at no more. It returns those to deliver, and those that
// it has billed, which may be either fit or not. It bills none twice, and so none that could not be known again.
func (j *job) sift(ctx context.Context, tx *store.Tx, candidates []source.Candidate) (leads, billed []source.Candidate, _ error) {
	known, err := j.known(ctx, tx, candidates)
	if err != nil {
		return nil, nil, err
	}
	for _, c := range candidates {
		lead, paid := j.marks(asLead, c), j.marks(asPaid, c)
		switch {
		case j.Delivered >= j.criteria.MaxResults, j.allowanceIsSpent():
			return leads, billed, nil
		case known.has(lead), !isFit(c) && known.has(paid):
			j.Duplicates++
			continue
		case isFit(c):
			j.Delivered++
			leads = append(leads, c)
			known.add(lead)
		case c.Verdict == source.Filtered:
			j.Filtered++
		default:
			j.HeldOut++
		}
		if j.terms.CandidateAllowance > 0 && c.Identity != "" && !known.has(paid) {
			j.Billed++
			billed = append(billed, c)
			known.add(paid)
		}
	}
	return leads, billed, nil
}

func isFit(c source.Candidate) bool { return c.Verdict == source.Fit }

// known locks the scope, since a pipeline's job that has ended may be settling its last page while the next one runs.
func (j *job) known(ctx context.Context, tx *store.Tx, among []source.Candidate) (memory, error) {
	if err := tx.Lock(ctx, "leads of "+j.scope().String()); err != nil {
		return nil, err
	}
	var hashes [][]byte
	for _, c := range among {
		lead, paid := j.marks(asLead, c), j.marks(asPaid, c)
		hashes = append(hashes, []byte(lead.identity), []byte(lead.alias), []byte(paid.identity), []byte(paid.alias))
	}
	rows, err := tx.KnownResearchLeads(ctx, j.scope(), hashes)
	known := memory{}
	for _, row := range rows {
		known.add(marks{string(row.IdentityHash), string(row.AliasHash)})
	}
	return known, err
}

func leadPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "research_leads.record"}
}

// keep delivers leads, and stores only the hashes of candidates that were paid for and are not delivered.
func (s *Service) keep(ctx context.Context, tx *store.Tx, j *job, leads, undelivered []source.Candidate) error {
	rowOf := func(m marks) db.CreateResearchLeadsParams {
		return db.CreateResearchLeadsParams{
			ID: store.NewID(), OrganizationID: j.OrganizationID, JobID: j.ID, ScopeID: j.scope(), IdentityHash: []byte(m.identity), AliasHash: []byte(m.alias),
		}
	}
	var rows []db.CreateResearchLeadsParams
	for _, c := range leads {
		row := rowOf(j.marks(asLead, c))
		row.Record = s.Vault.Seal(leadPlace(j.OrganizationID, row.ID), encode(c.Lead))
		rows = append(rows, row)
	}
	for _, c := range undelivered {
		rows = append(rows, rowOf(j.marks(asPaid, c)))
	}
	_, err := tx.CreateResearchLeads(ctx, rows)
	return err
}

// withoutFeedback leaves out what has been excluded from its pipeline.
func withoutFeedback(leads []DeliveredLead) []DeliveredLead {
	return slices.DeleteFunc(leads, func(l DeliveredLead) bool { return l.Feedback != "" })
}

func (s *Service) openLeads(rows []db.ResearchLead) ([]DeliveredLead, error) {
	leads := make([]DeliveredLead, len(rows))
	for i, row := range rows {
		record, err := s.Vault.Open(leadPlace(row.OrganizationID, row.ID), row.Record)
		if err != nil {
			return nil, fmt.Errorf("open lead %s: %w", row.ID, err)
		}
		leads[i] = DeliveredLead{row.ID, row.JobID, decode[source.Lead](record), row.Feedback, row.Note}
	}
	return leads, nil
}
