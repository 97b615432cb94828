package call

import "sluice/internal/core/store/db"

const noteField = "calls.sealed_note"

// unreadableNote stands for a note that was altered in the database. The decision itself still holds.
const unreadableNote = "[This note cannot be read.]"

// sealNote is nil for an empty note. A note is sealed because it may quote the call's arguments.
func (s *Service) sealNote(row *db.Call, note string) []byte {
	if note == "" {
		return nil
	}
	return s.vault.Seal(vaultPlace(row, noteField), []byte(note))
}

func (s *Service) openNote(row *db.Call) string {
	if row.SealedNote == nil {
		return ""
	}
	note, err := s.unseal(row, noteField, row.SealedNote)
	if err != nil {
		s.log.Error("a note cannot be read", "error", err)
		return unreadableNote
	}
	return string(note)
}
