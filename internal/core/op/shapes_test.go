package op_test

import (
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

func TestALogHasACursorOnlyIfMoreFollows(t *testing.T) {
	ids, same := []uuid.UUID{{3}, {2}, {1}}, func(id uuid.UUID) uuid.UUID { return id }
	page := op.NewLog(op.Cursor{Limit: 2}, ids, same)
	if len(page.Items) != 2 || page.NextCursor == nil || *page.NextCursor != ids[1] {
		t.Errorf("with more to follow: %+v", page)
	}
	if page := op.NewLog(op.Cursor{Limit: 3}, ids, same); len(page.Items) != 3 || page.NextCursor != nil {
		t.Errorf("on the last page: %+v", page)
	}
	body, err := rawjson.Marshal(op.NewLog(op.Cursor{}, nil, same))
	if err != nil || string(body) != `{"items":[],"next_cursor":null}` {
		t.Errorf("an empty log is %s, %v", body, err)
	}
}
