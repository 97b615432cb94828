package research

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/research/source"
)

// LeadSource is a source's settings as an administrator sees them, without the key. A source that is not configured
// shows the defaults.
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

// Tariff returns what the source's searches cost.
func (l LeadSource) Tariff() Tariff {
	return Tariff{
		CreditsPerRecord:    l.CreditsPerRecord,
		MinimumCredits:      l.MinimumCredits,
		CreditsPerCandidate: l.CreditsPerCandidate,
		CandidatesPerResult: l.CandidatesPerResult,
	}
}

// BySource names a source.
type BySource struct {
	Source source.Source `json:"source" path:"source" enum:"google_maps,openstreetmap,linkedin,shopify"`
}

// The operations on sources. Only a person chooses where searches and keys go.
var (
	ListSources = op.Operation[op.Page, op.List[LeadSource]]{
		Name:     "list_research_sources",
		Route:    "GET /research/sources",
		Needs:    needs(op.ConnectionsManage),
		ReadOnly: true,
		Summary:  "List the four sources of research, configured or not.",
	}
	SaveSource = op.Operation[LeadSourceChange, LeadSource]{
		Name:   "save_research_source",
		Route:  "PUT /research/sources/{source}",
		Needs:  needs(op.ConnectionsManage),
		Access: op.InPerson,
		Summary: "Configure a source and its tariff. This sends it no request. " +
			"A new base_url drops its key, unless another is given.",
	}
	DeleteSource = op.Operation[BySource, op.Nothing]{
		Name:    "delete_research_source",
		Route:   "DELETE /research/sources/{source}",
		Status:  http.StatusNoContent,
		Needs:   needs(op.ConnectionsManage),
		Access:  op.InPerson,
		Summary: "Forget a source's configuration and key. Its open searches end with what they have.",
	}
)

// The settings of a source that is not configured, beside its tariff in defaultTariffs.
const (
	defaultPageSize            = 25
	defaultCandidatesPerResult = 3
)

// configuredSources holds the settings of the sources that an organization has configured.
type configuredSources []db.ResearchSource

func loadSources(ctx context.Context, q *db.Queries, organizationID uuid.UUID) (configuredSources, error) {
	rows, err := q.ResearchSources(ctx, organizationID)
	if err != nil {
		return nil, fmt.Errorf("list the sources of leads: %w", err)
	}
	return rows, nil
}

// settingsOf returns a source's settings. For a source that is not configured it returns the defaults, with no id.
func (configured configuredSources) settingsOf(name source.Source) db.ResearchSource {
	for _, settings := range configured {
		if settings.Source == string(name) {
			return settings
		}
	}
	tariff := defaultTariffs[name]
	return db.ResearchSource{
		Source:              string(name),
		Enabled:             true,
		PageSize:            defaultPageSize,
		CreditsPerRecord:    tariff.CreditsPerRecord,
		MinimumCredits:      tariff.MinimumCredits,
		CreditsPerCandidate: tariff.CreditsPerCandidate,
		CandidatesPerResult: defaultCandidatesPerResult,
	}
}

func mappingOf(settings *db.ResearchSource) source.VendorMapping {
	return source.VendorMapping{
		Arguments: settings.MapArguments,
		Records:   settings.MapRecords,
		Record:    settings.MapRecord,
		Next:      settings.MapNext,
	}
}

func keyPlace(settings *db.ResearchSource) vault.Place {
	return vault.Place{
		Owner: vault.Organization(settings.OrganizationID),
		Row:   settings.ID,
		Field: "research_sources.api_key",
	}
}

func urlPlace(settings *db.ResearchSource) vault.Place {
	return vault.Place{
		Owner: vault.Organization(settings.OrganizationID),
		Row:   settings.ID,
		Field: "research_sources.sealed_base_url",
	}
}

// baseURL returns where a source's searches go. It is empty for a vendor, and for a stored URL that cannot be opened.
func (s *Service) baseURL(settings *db.ResearchSource) string {
	if settings.SealedBaseURL == nil {
		return source.Source(settings.Source).DefaultBaseURL()
	}
	address, _ := s.Vault.Open(urlPlace(settings), settings.SealedBaseURL) // problemOf reports the failure.
	return string(address)
}

// problemOf says why a source cannot be searched, or returns the zero message if it can be. It sends no request.
func (s *Service) problemOf(ctx context.Context, q *db.Queries, settings *db.ResearchSource) (i18n.Message, error) {
	name := source.Source(settings.Source)
	switch {
	case settings.ID == uuid.Nil:
		return i18n.New("research.source_unconfigured"), nil
	case !settings.Enabled:
		return i18n.New("research.source_off"), nil
	case !name.IsMap():
		return s.vendorProblem(ctx, q, settings)
	case name == source.GoogleMaps && settings.APIKey == nil:
		return i18n.New("research.source_without_key"), nil
	case s.baseURL(settings) == "":
		return i18n.New("research.source_url_unreadable"), nil
	}
	return i18n.Message{}, nil
}

// vendorProblem says why the tool of a source's vendor cannot be called, or returns the zero message if it can be.
func (s *Service) vendorProblem(ctx context.Context, q *db.Queries, settings *db.ResearchSource) (i18n.Message, error) {
	organization := op.Actor{OrganizationID: settings.OrganizationID}
	route, err := s.Agents.AgentlessRoute(ctx, q, organization, *settings.ConnectionID, settings.Tool)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return refusal.Message, nil
	}
	if err != nil {
		return i18n.Message{}, fmt.Errorf("find the vendor's tool: %w", err)
	}
	if route.Account.Unusable() != nil {
		return i18n.New("research.source_needs_sign_in"), nil
	}
	return i18n.Message{}, nil
}

// availableSource returns a source's settings, or a refusal if the source cannot be searched.
func (s *Service) availableSource(
	ctx context.Context, q *db.Queries, organizationID uuid.UUID, name source.Source,
) (db.ResearchSource, error) {
	configured, err := loadSources(ctx, q, organizationID)
	if err != nil {
		return db.ResearchSource{}, err
	}
	if len(configured) == 0 {
		refusal := &fault.Error{Code: fault.Forbidden, Reason: accessDenied, Message: i18n.New("research.no_source")}
		return db.ResearchSource{}, refusal
	}
	settings := configured.settingsOf(name)
	problem, err := s.problemOf(ctx, q, &settings)
	if err != nil {
		return db.ResearchSource{}, err
	}
	if !problem.IsZero() {
		refusal := fault.New(fault.Unavailable, "research.source_unavailable", "Source", name, "Problem", problem)
		return db.ResearchSource{}, refusal
	}
	return settings, nil
}

func (s *Service) showSource(ctx context.Context, q *db.Queries, settings *db.ResearchSource) (LeadSource, error) {
	problem, err := s.problemOf(ctx, q, settings)
	if err != nil {
		return LeadSource{}, err
	}
	shown := LeadSource{
		Source:              source.Source(settings.Source),
		Configured:          settings.ID != uuid.Nil,
		Enabled:             settings.Enabled,
		Problem:             problem,
		BaseURL:             s.baseURL(settings),
		HasAPIKey:           settings.APIKey != nil,
		ConnectionID:        settings.ConnectionID,
		Tool:                settings.Tool,
		CreditsPerRecord:    settings.CreditsPerRecord,
		MinimumCredits:      settings.MinimumCredits,
		CreditsPerCandidate: settings.CreditsPerCandidate,
		CandidatesPerResult: settings.CandidatesPerResult,
	}
	if !shown.Source.IsMap() {
		shown.Mapping = new(mappingOf(settings))
		shown.PageSize = settings.PageSize
	}
	return shown, nil
}

// allSources shows every source, whether the organization has configured it or not.
func (s *Service) allSources(ctx context.Context, organizationID uuid.UUID) ([]LeadSource, error) {
	configured, err := loadSources(ctx, s.DB.Queries, organizationID)
	if err != nil {
		return nil, err
	}
	var sources []LeadSource
	for _, name := range source.Sources() {
		settings := configured.settingsOf(name)
		shown, err := s.showSource(ctx, s.DB.Queries, &settings)
		if err != nil {
			return nil, err
		}
		sources = append(sources, shown)
	}
	return sources, nil
}

func (s *Service) listSources(ctx context.Context, r *op.Request, page op.Page) (op.List[LeadSource], error) {
	sources, err := s.allSources(ctx, r.Actor.OrganizationID)
	if err != nil {
		return op.List[LeadSource]{}, err
	}
	return op.PageOf(page, sources), nil
}
