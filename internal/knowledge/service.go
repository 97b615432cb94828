package knowledge

import (
	"context"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge/reader"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/servers/model"
)

// Service manages materials, takes documents in, and searches them.
type Service struct {
	db        *store.DB
	agents    *agent.Service
	models    *model.Service
	notices   *notify.Service
	publicURL string

	// The quick reader takes small files, so that they wait for no long one. Each reader has a line.
	quickReader, mainReader *reader.Reader
	quickLine, mainLine     *line
	// A batch of passages needs a turn within its organization's share, and then one of the process's turns to embed.
	shareLine, embeddingLine *line
}

// New returns the service.
func New(
	database *store.DB, agents *agent.Service, models *model.Service, notices *notify.Service, publicURL string,
) *Service {
	return &Service{
		db:            database,
		agents:        agents,
		models:        models,
		notices:       notices,
		publicURL:     publicURL,
		quickReader:   reader.New(reader.QuickLimits),
		mainReader:    reader.New(reader.DefaultLimits),
		quickLine:     sharedLine("quick_reader", 1),
		mainLine:      sharedLine("main_reader", 1),
		shareLine:     organizationLine("embedding_share", maxBatchesPerOrganization),
		embeddingLine: sharedLine("embedding", maxBatches),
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
