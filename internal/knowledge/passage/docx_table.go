package passage

import (
	"encoding/xml"
	"errors"
)

var errOutsideTable = errors.New("a row or a cell is outside any table")

type rowProperties struct {
	IsHeader *setting `xml:"tblHeader"`
	// SkippedColumns are left out before the row's first cell.
	SkippedColumns *setting `xml:"gridBefore"`
	Deleted        *setting `xml:"del"`
}

type cellProperties struct {
	Columns         *setting `xml:"gridSpan"`
	VerticalMerge   *setting `xml:"vMerge"`
	HorizontalMerge *setting `xml:"hMerge"`
}

func (r *wordReader) readTable() error {
	r.endLine(0, false)
	r.openTable(&grid{})
	err := r.readChildren()
	r.closeTable()
	r.addGap()
	return err
}

func (r *wordReader) readRow() error {
	table := r.table()
	if table == nil {
		return errOutsideTable
	}
	table.openRow()
	var row rowProperties
	err := r.eachChild(func(e xml.StartElement) error {
		if row.Deleted != nil {
			return r.tokens.Skip()
		}
		if e.Name.Local != "trPr" {
			return r.readElement(e)
		}
		err := r.tokens.DecodeElement(&row, &e)
		table.lastRow().isHeader = row.IsHeader.isOn()
		for range min(row.SkippedColumns.number(0), maxColumnSpan) {
			table.openCell(cell{})
		}
		return err
	})
	if row.Deleted != nil {
		r.document.hasTrackedChanges = true
		table.dropLastRow()
	}
	return err
}

func (r *wordReader) readCell() error {
	table := r.table()
	if table == nil {
		return errOutsideTable
	}
	table.openCell(cell{})
	err := r.eachChild(func(e xml.StartElement) error {
		current := table.currentCell()
		if e.Name.Local != "tcPr" || current == nil {
			return r.readElement(e)
		}
		var properties cellProperties
		err := r.tokens.DecodeElement(&properties, &e)
		current.extraColumns = max(min(properties.Columns.number(1), maxColumnSpan)-1, 0)
		current.continuesAbove = properties.VerticalMerge.continuesMerge()
		current.continuesLeft = properties.HorizontalMerge.continuesMerge()
		return err
	})
	// A paragraph whose end was deleted must not run on into the next cell.
	r.endLine(0, false)
	table.closeCell()
	return err
}
