package research

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/research/source"
)

// scope returns the id of the job's pipeline, or of the job if it has none. A lead is delivered once in a scope.
func (j *job) scope() uuid.UUID {
	if j.PipelineID != nil {
		return *j.PipelineID
	}
	return j.ID
}

// hash hashes a candidate's key together with the scope, so that what is kept of a deleted lead cannot be matched with
// a lead in another scope.
func (j *job) hash(key string) string {
	sum := sha256.Sum256([]byte(j.scope().String() + key))
	return string(sum[:])
}

// fingerprint holds the hashes by which a candidate is recognized when a source returns it again.
type fingerprint struct{ identity, alias string }

// A candidate has two fingerprints, which these prefixes keep apart. They are part of the stored hashes.
const (
	// asLead is for a candidate that was delivered.
	asLead = ""
	// asPaid is for a candidate that was paid for and not delivered.
	asPaid = "paid "
)

func (j *job) fingerprintOf(prefix string, candidate source.Candidate) fingerprint {
	return fingerprint{
		identity: j.hash(prefix + candidate.Identity),
		alias:    j.hash(prefix + cmp.Or(candidate.Alias, candidate.Identity)),
	}
}

// fingerprintSet recognizes a fingerprint by either of its hashes.
type fingerprintSet map[string]bool

func (set fingerprintSet) has(f fingerprint) bool { return set[f.identity] || set[f.alias] }

func (set fingerprintSet) add(f fingerprint) {
	set[f.identity] = true
	set[f.alias] = true
}

// countCandidates adds candidates to the job's counts, until the job has enough leads or has spent its allowance. It
// returns the candidates to deliver, and the candidates that it has billed, whether they qualify or not.
//
// No candidate is billed twice. So a candidate without an identity is never billed, as it could not be recognized
// again.
func (j *job) countCandidates(
	ctx context.Context, tx *store.Tx, candidates []source.Candidate,
) (leads, billed []source.Candidate, err error) {
	known, err := j.lockAndLoadKnown(ctx, tx, candidates)
	if err != nil {
		return nil, nil, err
	}
	for _, candidate := range candidates {
		if j.targetIsReached() || j.allowanceIsSpent() {
			break
		}
		leadFingerprint := j.fingerprintOf(asLead, candidate)
		paidFingerprint := j.fingerprintOf(asPaid, candidate)
		rejectedAgain := !isFit(candidate) && known.has(paidFingerprint)
		if known.has(leadFingerprint) || rejectedAgain {
			j.Duplicates++
			continue
		}

		switch candidate.Verdict {
		case source.Fit:
			j.Delivered++
			leads = append(leads, candidate)
			known.add(leadFingerprint)
		case source.Filtered:
			j.Filtered++
		default:
			j.HeldOut++
		}

		if j.paysForCandidates() && candidate.Identity != "" && !known.has(paidFingerprint) {
			j.Billed++
			billed = append(billed, candidate)
			known.add(paidFingerprint)
		}
	}
	return leads, billed, nil
}

func isFit(candidate source.Candidate) bool { return candidate.Verdict == source.Fit }

// lockAndLoadKnown returns the fingerprints that the job's scope has stored for any of the candidates. It locks the
// scope, because a pipeline's job that has ended may be settling its last page while the next job runs.
func (j *job) lockAndLoadKnown(ctx context.Context, tx *store.Tx, candidates []source.Candidate) (fingerprintSet, error) {
	if err := tx.Lock(ctx, "leads of "+j.scope().String()); err != nil {
		return nil, err
	}
	var hashes [][]byte
	for _, candidate := range candidates {
		lead := j.fingerprintOf(asLead, candidate)
		paid := j.fingerprintOf(asPaid, candidate)
		hashes = append(hashes, []byte(lead.identity), []byte(lead.alias), []byte(paid.identity), []byte(paid.alias))
	}
	rows, err := tx.KnownResearchLeads(ctx, j.scope(), hashes)
	if err != nil {
		return nil, fmt.Errorf("find the known leads: %w", err)
	}
	known := fingerprintSet{}
	for _, row := range rows {
		known.add(fingerprint{identity: string(row.IdentityHash), alias: string(row.AliasHash)})
	}
	return known, nil
}
