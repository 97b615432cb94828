package research

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/research/source"
)

// LeadSource is a source as its administrator sees it, without its key. One that is not configured has the defaults.
type LeadSource struct {
	Source       source.Source         `json:"source"`
	Configured   bool                  `json:"configured"`
	Enabled      bool                  `json:"enabled"`
	Problem      i18n.Message          `json:"problem,omitzero" doc:"Why it is unavailable, if it is."`
	BaseURL      string                `json:"base_url,omitzero"`
	HasAPIKey    bool                  `json:"has_api_key"`
	ConnectionID *uuid.UUID            `json:"connection_id,omitzero"`
	Tool         string                `json:"tool,omitzero"`
	Mapping      *source.VendorMapping `json:"mapping,omitzero"`
	PageSize     int32                 `json:"page_size,omitzero"`

	CreditsPerRecord    int64 `json:"credits_per_record"`
	MinimumCredits      int64 `json:"minimum_credits"`
	CreditsPerCandidate int64 `json:"credits_per_candidate"`
	CandidatesPerResult int32 `json:"candidates_per_result"`
}

// Tariff is what its searches cost.
func (l LeadSource) Tariff() Tariff {
	return Tariff{l.CreditsPerRecord, l.MinimumCredits, l.CreditsPerCandidate, l.CandidatesPerResult}
}

// BySource names a source.
type BySource struct {
	Source source.Source `json:"source" path:"source" enum:"google_maps,openstreetmap,linkedin,shopify"`
}

// The operations on sources. Only a person chooses where searches and keys go.
var (
	ListSources = op.Operation[op.Page, op.List[LeadSource]]{
		Name: "list_research_sources", Route: "GET /research/sources", Needs: needs(op.ConnectionsManage), ReadOnly: true,
		Summary: "List the four sources of research, configured or not.",
	}
	SaveSource = op.Operation[LeadSourceChange, LeadSource]{
		Name: "save_research_source", Route: "PUT /research/sources/{source}", Needs: needs(op.ConnectionsManage), Access: op.InPerson,
		Summary: "Configure a source and its tariff. This sends it no request. A new base_url drops its key, unless another is given.",
	}
	DeleteSource = op.Operation[BySource, op.Nothing]{
		Name: "delete_research_source", Route: "DELETE /research/sources/{source}", Status: http.StatusNoContent, Needs: needs(op.ConnectionsManage), Access: op.InPerson,
		Summary: "Forget a source's configuration and key. Its open searches end with what they have.",
	}
)

// sources are those that an organization has configured.
type sources []db.ResearchSource

// of is a source's row, or its defaults, which have no id.
func (all sources) of(leadSource source.Source) db.ResearchSource {
	if i := slices.IndexFunc(all, func(row db.ResearchSource) bool { return row.Source == string(leadSource) }); i >= 0 {
		return all[i]
	}
	t := defaultTariffs[leadSource]
	return db.ResearchSource{
		Source: string(leadSource), Enabled: true, PageSize: 25,
		CreditsPerRecord: t.CreditsPerRecord, MinimumCredits: t.MinimumCredits, CreditsPerCandidate: t.CreditsPerCandidate, CandidatesPerResult: 3,
	}
}

func mappingOf(row *db.ResearchSource) source.VendorMapping {
	return source.VendorMapping{Arguments: row.MapArguments, Records: row.MapRecords, Record: row.MapRecord, Next: row.MapNext}
}

func keyPlace(row *db.ResearchSource) vault.Place {
	return vault.Place{Owner: vault.Organization(row.OrganizationID), Row: row.ID, Field: "research_sources.api_key"}
}

func urlPlace(row *db.ResearchSource) vault.Place {
	return vault.Place{Owner: vault.Organization(row.OrganizationID), Row: row.ID, Field: "research_sources.sealed_base_url"}
}

// baseURL is where a source's searches go. It is empty for a vendor, and if it cannot be read.
func (s *Service) baseURL(row *db.ResearchSource) string {
	if row.SealedBaseURL == nil {
		return source.Source(row.Source).DefaultBaseURL()
	}
	address, _ := s.Vault.Open(urlPlace(row), row.SealedBaseURL) // problemOf reports the failure.
	return string(address)
}

// problemOf says why a source cannot be searched, if it cannot. It contacts nothing.
func (s *Service) problemOf(ctx context.Context, q *db.Queries, row *db.ResearchSource) (i18n.Message, error) {
	switch leadSource := source.Source(row.Source); {
	case row.ID == uuid.Nil:
		return i18n.New("research.source_unconfigured"), nil
	case !row.Enabled:
		return i18n.New("research.source_off"), nil
	case leadSource == source.GoogleMaps && row.APIKey == nil:
		return i18n.New("research.source_without_key"), nil
	case leadSource.IsMap() && s.baseURL(row) == "":
		return i18n.New("research.source_url_unreadable"), nil
	case leadSource.IsMap():
		return i18n.Message{}, nil
	}
	route, err := s.Agents.AgentlessRoute(ctx, q, op.Actor{OrganizationID: row.OrganizationID}, *row.ConnectionID, row.Tool)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return refusal.Message, nil
	} else if err == nil && route.Account.Unusable() != nil {
		return i18n.New("research.source_needs_sign_in"), nil
	}
	return i18n.Message{}, err
}

// available refuses a source that cannot be searched.
func (s *Service) available(ctx context.Context, q *db.Queries, organization uuid.UUID, leadSource source.Source) (db.ResearchSource, error) {
	all, err := q.ResearchSources(ctx, organization)
	row := sources(all).of(leadSource)
	if err != nil {
		return row, err
	} else if len(all) == 0 {
		return row, &fault.Error{
			Code: fault.Forbidden, Reason: accessDenied, Message: i18n.New("research.no_source"),
		}
	}
	problem, err := s.problemOf(ctx, q, &row)
	if !problem.IsZero() {
		return row, fault.New(fault.Unavailable, "research.source_unavailable", "Source", leadSource, "Problem", problem)
	}
	return row, err
}

func (s *Service) showSource(ctx context.Context, q *db.Queries, row *db.ResearchSource) (shown LeadSource, err error) {
	shown = LeadSource{
		Source: source.Source(row.Source), Configured: row.ID != uuid.Nil, Enabled: row.Enabled, BaseURL: s.baseURL(row), HasAPIKey: row.APIKey != nil,
		ConnectionID: row.ConnectionID, Tool: row.Tool, CreditsPerRecord: row.CreditsPerRecord, MinimumCredits: row.MinimumCredits,
		CreditsPerCandidate: row.CreditsPerCandidate, CandidatesPerResult: row.CandidatesPerResult,
	}
	if !shown.Source.IsMap() {
		shown.Mapping, shown.PageSize = new(mappingOf(row)), row.PageSize
	}
	shown.Problem, err = s.problemOf(ctx, q, row)
	return shown, err
}

func (s *Service) allSources(ctx context.Context, organization uuid.UUID) (shown []LeadSource, _ error) {
	all, err := s.DB.ResearchSources(ctx, organization)
	if err != nil {
		return nil, err
	}
	for _, leadSource := range source.Sources() {
		one, err := s.showSource(ctx, s.DB.Queries, new(sources(all).of(leadSource)))
		if err != nil {
			return nil, err
		}
		shown = append(shown, one)
	}
	return shown, nil
}

func (s *Service) listSources(ctx context.Context, r *op.Request, page op.Page) (op.List[LeadSource], error) {
	all, err := s.allSources(ctx, r.Actor.OrganizationID)
	return op.PageOf(page, all), err
}
