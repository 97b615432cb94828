package knowledge

import (
	"context"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge/reader"
	"sluice/internal/org/identity"
	"sluice/internal/servers/model"
)

// Service manages materials, takes documents in, and searches them.
type Service struct {
	db        *store.DB
	agents    *agent.Service
	models    *model.Service
	publicURL string
	reader    *reader.Reader
	// readingTurn is held from loading a file until its passages are stored, so that only one document is in memory.
	readingTurn chan struct{}
	// embeddingSlots is a semaphore that bounds how many batches of passages this process embeds at once.
	embeddingSlots chan struct{}
}

// New returns the service.
func New(database *store.DB, agents *agent.Service, models *model.Service, publicURL string) *Service {
	return &Service{
		db:             database,
		agents:         agents,
		models:         models,
		publicURL:      publicURL,
		reader:         reader.New(reader.DefaultLimits),
		readingTurn:    make(chan struct{}, 1),
		embeddingSlots: make(chan struct{}, maxConcurrentBatches),
	}
}

// register adds the handler of each operation to the pipeline.
func (s *Service) register(p *op.Pipeline) {
	for _, kind := range Bindable {
		op.Handle(p, kind.List, s.handlersFor(kind).list)
	}
	for _, kind := range []*Kind{Skills, ContextFiles, Bases, Projects} {
		handlers := s.handlersFor(kind)
		op.Handle(p, kind.Delete, handlers.delete)
		op.Handle(p, kind.GetSharing, handlers.getSharing)
		op.Handle(p, kind.Share, handlers.share)
	}

	op.Handle(p, CreateSkill, s.createSkill)
	op.Handle(p, ImportSkill, s.importSkill)
	op.Handle(p, GetSkill, s.getSkill)
	op.Handle(p, UpdateSkill, s.updateSkill)
	op.Handle(p, AddResource, s.addResource)
	op.Handle(p, GetResource, s.getResource)
	op.Handle(p, DeleteResource, s.deleteResource)

	op.Handle(p, CreateContextFile, s.createContextFile)
	op.Handle(p, GetContextFile, s.getContextFile)
	op.Handle(p, UpdateContextFile, s.updateContextFile)

	op.Handle(p, CreateBase, s.createBase)
	op.Handle(p, GetBase, s.getBase)
	op.Handle(p, UpdateBase, s.updateBase)
	op.Handle(p, AddDocument, s.addDocument)
	op.Handle(p, ListDocuments, s.listDocuments)
	op.Handle(p, GetDocument, s.getDocument)
	op.Handle(p, ListPassages, s.listPassages)
	op.Handle(p, RetryDocument, s.retryDocument)
	op.Handle(p, DeleteDocument, s.deleteDocument)
	op.Handle(p, Search, s.searchBases)

	op.Handle(p, ListProjects, s.listProjects)
	op.Handle(p, CreateProject, s.createProject)
	op.Handle(p, GetProject, s.getProject)
	op.Handle(p, UpdateProject, s.updateProject)

	op.Handle(p, UseTemplate, s.useTemplate)
}

// onMemberLeft removes a member from the materials that were shared with them, so that inviting them back does not
// restore their access.
func (s *Service) onMemberLeft(ctx context.Context, tx *store.Tx, left identity.MemberLeft) error {
	return tx.UnshareMaterials(ctx, left.MemberID, left.OrganizationID)
}
