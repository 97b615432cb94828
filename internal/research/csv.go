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
)

// exportPage is how many leads an export holds in memory.
const exportPage = 1000

// The downloads.
var (
	ExportJob = op.Operation[ByJob, op.Download]{
		Name: "export_search", Route: "GET /research/jobs/{id}/export", Needs: needs(op.LeadsRead), ReadOnly: true,
		Summary: "Download the leads of a search that has ended, without those that have feedback, as CSV that is safe to open in a spreadsheet.",
	}
	ExportPipeline = op.Operation[ByPipeline, op.Download]{
		Name: "export_pipeline_leads", Route: "GET /research/pipelines/{id}/export", Needs: needs(op.PipelinesRead), ReadOnly: true,
		Summary: "Download a pipeline's leads that have no feedback, newest first, as CSV that is safe to open in a spreadsheet.",
	}
)

func (s *Service) exportJob(ctx context.Context, r *op.Request, in ByJob) (op.Download, error) {
	status, err := s.getStatus(ctx, r, in)
	if err != nil {
		return op.Download{}, err
	} else if status.Job.Result == nil {
		return op.Download{}, fault.New(fault.Conflict, "research.not_ended_yet")
	}
	return download(status.JobID, withoutFeedback(status.Job.Result.Leads), func(uuid.UUID) ([]DeliveredLead, error) { return nil, nil }), nil
}

func (s *Service) exportPipeline(ctx context.Context, r *op.Request, in ByPipeline) (op.Download, error) {
	pipeline, err := s.findPipeline(ctx, r.Actor, in)
	if err != nil {
		return op.Download{}, err
	}
	before := func(last uuid.UUID) ([]DeliveredLead, error) {
		return s.leadsOf(ctx, pipeline.ID, false, last, exportPage)
	}
	// The first page is read now, while a failure can still be answered as one.
	first, err := before(uuid.Max)
	return download(pipeline.ID, first, before), err
}

func download(of uuid.UUID, leads []DeliveredLead, after func(uuid.UUID) ([]DeliveredLead, error)) op.Download {
	write := func(w io.Writer) (err error) {
		// Without the byte-order mark, Excel reads the file in the system's old code page.
		if _, err := io.WriteString(w, "\uFEFF"+csvHeading+"\r\n"); err != nil {
			return err
		}
		table := csv.NewWriter(w)
		for table.UseCRLF = true; len(leads) > 0 && err == nil; {
			if err = table.WriteAll(op.Map(leads, csvRow)); err == nil {
				leads, err = after(leads[len(leads)-1].ID)
			}
		}
		return err
	}
	return op.Download{Name: "sluice-leads-" + of.String() + ".csv", ContentType: "text/csv; charset=utf-8", Write: write}
}

const csvHeading = "name,category,address,country,website,phone,email,socials,contact_name,title,company,company_domain,seniority,industry," +
	"company_employee_size,evidence_url,attribution,caveats,feedback,rating,review_count,latitude,longitude,seen_at,source,id"

func csvRow(l DeliveredLead) []string {
	var caveats, reviews string
	if l.FitAssessment != nil {
		caveats = l.FitAssessment.Caveat + " " + l.DataQuality.Caveat
	}
	if l.ReviewCount > 0 {
		reviews = strconv.FormatInt(l.ReviewCount, 10)
	}
	texts := op.Map([]string{
		l.Name, l.Category, l.Address, l.Country, l.Website, l.Phone, l.Email, strings.Join(l.Socials, " "), l.ContactName, l.Title, l.Company, l.CompanyDomain,
		l.Seniority, l.Industry, l.CompanyEmployeeSize, l.Evidence.URL, l.Evidence.Attribution, caveats, l.Feedback,
	}, safetext.Cell)
	return append(texts, number(l.Rating), reviews, number(l.Latitude), number(l.Longitude), l.Evidence.SeenAt.Format(time.RFC3339), string(l.Source), l.ID.String())
}

func number(n *float64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatFloat(*n, 'f', -1, 64)
}
