package call

import "github.com/google/uuid"

// HandOverUnsent does what the recorded path does when its first commit gets no answer.
func (s *Service) HandOverUnsent(id, attempt uuid.UUID) { s.handOverUnsent(id, attempt) }
