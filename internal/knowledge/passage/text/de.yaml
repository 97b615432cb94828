# Written by a language model, to the glossary in api/console/text/de.yaml.

passage.embedded_file: Ein Teil des Textes steht in einer eingebetteten Datei. Öffnen und speichern Sie sie in Word, das diesen Text einfügt, und fügen Sie sie erneut hinzu.
passage.no_text: Sie enthält keinen Text.
passage.not_utf8: "Sie ist kein Text in UTF-8: Zeile {{.Line}} hat eine andere Kodierung. Speichern Sie sie als UTF-8, und fügen Sie sie erneut hinzu."
passage.nul_character: Zeile {{.Line}} enthält ein NUL-Zeichen, die Datei ist also beschädigt oder anders kodiert. Speichern Sie sie als UTF-8, und fügen Sie sie erneut hinzu.
passage.out_of_memory: Das Lesen braucht mehr Arbeitsspeicher, als ein Dokument belegen darf. Teilen Sie die Datei in mehrere auf.
passage.pdf_damaged: Dieses PDF ist beschädigt oder gar kein PDF. Exportieren Sie es erneut.
passage.pdf_protected: Dieses PDF ist mit einem Passwort geschützt. Speichern Sie eine Kopie ohne Passwort, und fügen Sie diese hinzu.
passage.pdf_scan: Dieses PDF enthält keinen Text und ist wohl ein Scan. Führen Sie eine Texterkennung (OCR) aus, und fügen Sie es erneut hinzu.
passage.too_many_passages: Sie überschreitet das Limit von {{.Limit}} Abschnitten. Teilen Sie die Datei in mehrere auf.
passage.too_much_text: Sie überschreitet das Limit von {{.Limit}} MiB Text. Teilen Sie die Datei in mehrere auf.
passage.unknown_type: Sie hat den Typ {{.Type}}. Sluice liest Text, Markdown, HTML, CSV, PDF und Word (.docx). Speichern Sie sie in einem dieser Formate.
passage.unpacks_too_large: Text und Formatierung überschreiten entpackt das Limit von {{.Limit}} MiB. Teilen Sie die Datei in mehrere auf.
passage.word_damaged: Diese Word-Datei ist beschädigt oder gar keine Word-Datei. Speichern Sie sie erneut als .docx.
passage.word_protected: Diese Word-Datei ist mit einem Passwort geschützt oder hat das alte Format .doc. Speichern Sie eine Kopie als .docx ohne Passwort, und fügen Sie diese hinzu.
