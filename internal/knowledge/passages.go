package knowledge

import (
	"context"
	"fmt"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Passage is a part of a document, which is what a search finds.
type Passage struct {
	Position  int32  `json:"passage" doc:"Its number in the document."`
	Place     string `json:"place" doc:"The next four fields in words, to cite."`
	Page      int32  `json:"page,omitzero" doc:"In a PDF."`
	FirstLine int32  `json:"first_line,omitzero" doc:"In any other file but a Word file."`
	LastLine  int32  `json:"last_line,omitzero"`
	Heading   string `json:"heading,omitzero" doc:"The headings that it stands under."`
	Text      string `json:"text"`
}

func showPassage(row db.PassagesAfterRow) Passage {
	return Passage{
		Position:  row.Position,
		Place:     placeOf(row),
		Page:      row.Page,
		FirstLine: row.FirstLine,
		LastLine:  row.LastLine,
		Heading:   row.Heading,
		Text:      row.Content,
	}
}

// placeOf says where a passage is in its document, in words that a model can cite.
func placeOf(row db.PassagesAfterRow) string {
	var place string
	switch {
	case row.Page != 0:
		place = fmt.Sprint("page ", row.Page)
	case row.FirstLine == 0:
		place = fmt.Sprint("passage ", row.Position)
	case row.FirstLine == row.LastLine:
		place = fmt.Sprint("line ", row.FirstLine)
	default:
		place = fmt.Sprintf("lines %d-%d", row.FirstLine, row.LastLine)
	}
	return strings.TrimPrefix(row.Heading+", "+place, ", ")
}

func (s *Service) listPassages(ctx context.Context, r *op.Request, in PageIn) (op.List[Passage], error) {
	document, err := findDocument(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return op.List[Passage]{}, err
	}
	rows, err := s.db.PassagesAfter(ctx, document.ID, in.Offset, in.Size())
	if err != nil {
		return op.List[Passage]{}, fmt.Errorf("list the passages: %w", err)
	}
	return op.List[Passage]{Items: op.Map(rows, showPassage), Total: int64(document.Passages)}, nil
}
