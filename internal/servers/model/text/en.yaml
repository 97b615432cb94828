model.deleted: The agent's model has been deleted. Choose another, and publish the agent again.
model.embedder_fixed: The vectors of two models cannot be compared. Add the other as a new model, and choose it in each knowledge base.
model.embedder_provider: An embedding model needs an OpenAI-compatible server.
model.key_malformed: A key is one word of plain ASCII. Copy it again.
model.key_unreadable: The model's stored key cannot be read. Enter it again.
model.name_empty: Give the model a name.
model.name_taken: Another model has this name.
model.provider_name_empty: Give the provider's name for the model.
model.url_has_query: "A base URL has no # part, and no query but api-version. A key goes in api_key."
model.url_unreadable: The model's stored base URL cannot be read. Enter it again.
