knowledge.answer_unstored: Sluice could not store the model's answer. Its log has the cause.
knowledge.changed_meanwhile: Someone has changed this since you opened it. Read it again.
knowledge.check_numbers: Check numbers from {{.Name}} against the original. An earlier version of Sluice read it, and may have changed them.
knowledge.description_empty: Say when the skill should be used. A model chooses by that.
knowledge.document_name_taken: The knowledge base has a document of this name. Choose to replace it, or rename the file.
knowledge.empty_pages: "Pages without text were left out: {{.Empty}} of {{.Pages}}. They may be scans."
knowledge.failed_title: A document in {{.Name}} could not be taken in
knowledge.file_empty: The file is empty.
knowledge.file_unreadable: The file {{.Name}} cannot be read. {{.Cause}}
knowledge.front_matter_malformed: Its front matter cannot be read. Put a value that has a colon or brackets in quotes. ({{.Cause}})
knowledge.given_up: Sluice could not finish taking it in. Its log has the cause.
knowledge.may_be_misread: An earlier version of Sluice read this file, and may have changed its numbers or tables. Add the file again, and choose to replace it.
knowledge.name_empty: Give it a name.
knowledge.name_taken: This name is taken. Choose another.
knowledge.no_front_matter: "A SKILL.md begins with front matter: a line of ---, its name and description, and another line of ---."
knowledge.no_such_agent: There is no such agent.
knowledge.no_such_embedder: There is no such embedding model.
knowledge.not_embedded: The file {{.Name}} is found by its words, but not yet by its meaning. {{.Cause}}
knowledge.nul_character: Text cannot hold a NUL character.
knowledge.only_words: Only words were searched, because the embedding model could not be asked. {{.Cause}}
knowledge.part_missing: The file has no {{.Part}}.
knowledge.part_too_long: Its {{.Part}} is longer than the limit of {{.Limit}} characters.
knowledge.query_empty: Give some words to search for.
knowledge.reader_crashed: The process that read it crashed, and Sluice's log may say why.
knowledge.reader_killed: The process that read it was killed, probably because the machine ran out of memory.
knowledge.reading_cut_off: Its reading was cut off {{.Times}} times, and Sluice's log may say why.
knowledge.required: This field is required.
knowledge.restored: Sluice was restored from a backup in which this document was being taken in. Try it again.
knowledge.retry_is_futile: The file itself cannot be read, so trying again would not help. Add a fixed copy.
knowledge.too_many_matches: More than {{.Number}} passages have all of these words, and only some were compared. Add a rarer word.
knowledge.too_many_resources: This skill is at the limit of {{.Limit}} resources. Delete one first.
knowledge.too_many_unread: The organization is at the limit of {{.Limit}} documents that wait to be read. Add more in a moment.
knowledge.tracked_changes: It has tracked changes, and was read as if they had all been accepted.
knowledge.unread_not_searched: "Documents that have not been read yet were not searched: {{.Number}}."
knowledge.will_ask_again: "{{.Cause}} Sluice will ask again."
