passage.embedded_file: Part of its text is in an embedded file. Open it and save it in Word, which merges that text, and add it again.
passage.no_text: It has no text.
passage.not_utf8: "It is not text in UTF-8: line {{.Line}} is in another encoding. Save it as UTF-8, and add it again."
passage.nul_character: Line {{.Line}} has a NUL character, so the file is damaged or in another encoding. Save it as UTF-8, and add it again.
passage.out_of_memory: Reading it takes more memory than a document may have. Split it into several files.
passage.pdf_damaged: This PDF is damaged, or is no PDF at all. Export it again.
passage.pdf_protected: This PDF is protected by a password. Save a copy without one, and add that.
passage.pdf_scan: This PDF has no text, so it is probably a scan. Run it through text recognition (OCR), and add it again.
passage.too_many_passages: It has more than the limit of {{.Limit}} passages. Split it into several files.
passage.too_much_text: It has more than the limit of {{.Limit}} MiB of text. Split it into several files.
passage.unknown_type: It is a file of the type {{.Type}}. Sluice reads text, Markdown, HTML, CSV, PDF and Word (.docx), so save it as one of those.
passage.unpacks_too_large: Its text and formatting unpack to more than the limit of {{.Limit}} MiB. Split it into several files.
passage.word_damaged: This Word file is damaged, or is no Word file at all. Save it again as .docx.
passage.word_protected: This Word file is protected by a password, or is in the old .doc format. Save a copy as .docx without a password, and add that.
