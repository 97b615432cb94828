package research

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/safetext"
	"sluice/internal/core/store/db"
)

// exportPageSize is how many leads an export holds in memory.
const exportPageSize = 1000

// The operations that download leads as CSV.
var (
	ExportJob = op.Operation[ByJob, op.Download]{
		Name:     "export_search",
		Route:    "GET /research/jobs/{id}/export",
		Needs:    needs(LeadsRead),
		ReadOnly: true,
		Summary: "Download the leads of a search that has ended, without those that have feedback, as CSV that is " +
			"safe to open in a spreadsheet.",
	}
	ExportPipeline = op.Operation[ByPipeline, op.Download]{
		Name:     "export_pipeline_leads",
		Route:    "GET /research/pipelines/{id}/export",
		Needs:    needs(PipelinesRead),
		ReadOnly: true,
		Summary: "Download a pipeline's leads that have no feedback, newest first, as CSV that is safe to open in " +
			"a spreadsheet.",
	}
)

func (s *Service) exportJob(ctx context.Context, r *op.Request, in ByJob) (op.Download, error) {
	status, err := s.getStatus(ctx, r, in)
	if err != nil {
		return op.Download{}, err
	}
	if status.Job.Result == nil {
		return op.Download{}, fault.New(fault.Conflict, "research.not_ended_yet")
	}
	noMorePages := func(uuid.UUID) ([]DeliveredLead, error) { return nil, nil }
	return csvDownload(status.JobID, withoutFeedback(status.Job.Result.Leads), noMorePages), nil
}

func (s *Service) exportPipeline(ctx context.Context, r *op.Request, in ByPipeline) (op.Download, error) {
	pipeline, err := s.findPipeline(ctx, r.Actor, in)
	if err != nil {
		return op.Download{}, err
	}
	nextPage := func(lastID uuid.UUID) ([]DeliveredLead, error) {
		return s.pipelineLeads(ctx, db.ResearchLeadsOfPipelineParams{
			PipelineID: pipeline.ID,
			Before:     lastID,
			PageSize:   exportPageSize,
		})
	}
	// The first page is read before the download begins, while a failure can still be answered with an error status.
	firstPage, err := nextPage(uuid.Max)
	if err != nil {
		return op.Download{}, err
	}
	return csvDownload(pipeline.ID, firstPage, nextPage), nil
}

// leadPager returns the page of leads that follows the lead with the given id. After the last page it returns none.
type leadPager func(lastID uuid.UUID) ([]DeliveredLead, error)

// csvDownload returns the file of leads of the job or the pipeline that has the given id.
func csvDownload(id uuid.UUID, firstPage []DeliveredLead, nextPage leadPager) op.Download {
	return op.Download{
		Name:        "sluice-leads-" + id.String() + ".csv",
		ContentType: "text/csv; charset=utf-8",
		Write:       func(w io.Writer) error { return writeCSV(w, firstPage, nextPage) },
	}
}

func writeCSV(w io.Writer, leads []DeliveredLead, nextPage leadPager) error {
	// Without the byte-order mark, Excel reads the file in the system's old code page.
	_, err := io.WriteString(w, "\uFEFF"+csvHeading+"\r\n")
	if err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.UseCRLF = true
	for len(leads) > 0 {
		if err := table.WriteAll(op.Map(leads, csvRow)); err != nil {
			return err
		}
		leads, err = nextPage(leads[len(leads)-1].ID)
		if err != nil {
			return err
		}
	}
	return nil
}

const csvHeading = "name,category,address,country,website,phone,email,socials," +
	"contact_name,title,company,company_domain,seniority,industry,company_employee_size," +
	"evidence_url,attribution,caveats,feedback," +
	"rating,review_count,latitude,longitude,seen_at,source,id"

// csvRow returns a lead's cells, in the order of csvHeading.
func csvRow(lead DeliveredLead) []string {
	var caveats, reviewCount string
	if lead.FitAssessment != nil {
		caveats = lead.FitAssessment.Caveat + " " + lead.DataQuality.Caveat
	}
	if lead.ReviewCount > 0 {
		reviewCount = strconv.FormatInt(lead.ReviewCount, 10)
	}
	// Text from a source is escaped, so that a spreadsheet does not run it as a formula.
	textCells := op.Map([]string{
		lead.Name, lead.Category, lead.Address, lead.Country,
		lead.Website, lead.Phone, lead.Email, strings.Join(lead.Socials, " "),
		lead.ContactName, lead.Title, lead.Company, lead.CompanyDomain,
		lead.Seniority, lead.Industry, lead.CompanyEmployeeSize,
		lead.Evidence.URL, lead.Evidence.Attribution, caveats, lead.Feedback,
	}, safetext.Cell)
	return append(textCells,
		numberCell(lead.Rating), reviewCount, numberCell(lead.Latitude), numberCell(lead.Longitude),
		lead.Evidence.SeenAt.Format(time.RFC3339), string(lead.Source), lead.ID.String(),
	)
}

func numberCell(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}
