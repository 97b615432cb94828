package passage

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// maxUnpackedBytes bounds the parts of a Word file that are read. Its pictures are never unpacked.
const maxUnpackedBytes = 64 << 20

// compoundFileSignature begins both a .doc file and a .docx file that has a password.
var compoundFileSignature = []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")

func looksLikeWord(content []byte) bool {
	return bytes.HasPrefix(content, []byte("PK\x03\x04")) && bytes.Contains(content, []byte("word/document"))
}

func readWord(content []byte, c *cutter) (Reading, error) {
	if bytes.HasPrefix(content, compoundFileSignature) {
		return Reading{}, unreadable(i18n.New("passage.word_protected"))
	}
	document, err := openWord(content)
	if err != nil {
		return Reading{}, explainWordError(err)
	}
	if err := document.read(c); err != nil {
		return Reading{}, explainWordError(err)
	}
	return Reading{HasTrackedChanges: document.hasTrackedChanges}, nil
}

// explainWordError replaces an error of the zip or XML reader with a message for the person who added the file.
func explainWordError(err error) error {
	if fault.Is(err, fault.InvalidInput) {
		return err
	}
	return unreadable(i18n.New("passage.word_damaged"))
}

// wordDocument is a Word file, which is a zip archive of XML parts.
type wordDocument struct {
	// parts are by their names in lower case.
	parts map[string]*zip.File
	// unpacked counts the bytes of the parts that have been read.
	unpacked uint64
	mainPart string

	styles    wordStyles
	numbering wordNumbering
	// notes has the text of each footnote and endnote. noteCounts counts those of each kind that were referred to.
	notes      map[noteID]string
	noteCounts map[string]int

	hasTrackedChanges bool
}

// noteID names a note by its kind, footnote or endnote, and its id among those.
type noteID struct{ kind, id string }

func openWord(content []byte) (*wordDocument, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	d := &wordDocument{parts: map[string]*zip.File{}, notes: map[noteID]string{}, noteCounts: map[string]int{}}
	for _, file := range archive.File {
		d.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	roots, err := d.relatedParts("")
	if err != nil {
		return nil, err
	}
	d.mainPart = roots["officeDocument"]
	related, err := d.relatedParts(d.mainPart)
	if err != nil {
		return nil, err
	}
	if err := d.decode(related["styles"], &d.styles); err != nil {
		return nil, err
	}
	if err := d.decode(related["numbering"], &d.numbering); err != nil {
		return nil, err
	}
	for _, kind := range []string{"footnotes", "endnotes"} {
		if err := d.readPart(related[kind], kind, func(block) {}); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *wordDocument) read(c *cutter) error {
	if d.parts[d.mainPart] == nil {
		return errors.New("the archive has no main part")
	}
	return d.readPart(d.mainPart, "document", c.writeBlock)
}

// relatedParts are the names of the parts that a part refers to, by their kinds. The part "" is the archive itself.
func (d *wordDocument) relatedParts(part string) (map[string]string, error) {
	var list struct {
		Relationship []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	folder, name := path.Split(part)
	if err := d.decode(folder+"_rels/"+name+".rels", &list); err != nil {
		return nil, err
	}
	related := map[string]string{}
	for _, r := range list.Relationship {
		target := r.Target
		if !path.IsAbs(target) {
			target = folder + target
		}
		related[path.Base(r.Type)] = strings.ToLower(strings.TrimPrefix(path.Clean(target), "/"))
	}
	return related, nil
}

func (d *wordDocument) decode(part string, into any) error {
	return d.withPart(part, func(tokens *xml.Decoder) error { return tokens.Decode(into) })
}

// readPart reads a part that holds text. Its outermost element must be named rootName.
func (d *wordDocument) readPart(part, rootName string, emit func(block)) error {
	return d.withPart(part, func(tokens *xml.Decoder) error {
		for {
			token, err := tokens.Token()
			if err != nil {
				return err
			}
			root, isElement := token.(xml.StartElement)
			if !isElement {
				continue
			}
			if root.Name.Local != rootName {
				return fmt.Errorf("the part is no %s", rootName)
			}
			reader := &wordReader{document: d, tokens: tokens, layout: layout{emit: emit}}
			return reader.readChildren()
		}
	})
}

// withPart calls use with a decoder for a part's XML. It does nothing if the file has no such part.
func (d *wordDocument) withPart(part string, use func(*xml.Decoder) error) error {
	file := d.parts[part]
	if file == nil {
		return nil
	}
	// The zip reader fails on a part that is larger than the archive says.
	if file.UncompressedSize64 > maxUnpackedBytes-d.unpacked {
		return unreadable(i18n.New("passage.unpacks_too_large", "Limit", maxUnpackedBytes>>20))
	}
	d.unpacked += file.UncompressedSize64
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	// A part is in UTF-8, or in UTF-16 with a byte-order mark.
	tokens := xml.NewDecoder(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	tokens.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := use(tokens); err != nil {
		return err
	}
	// The checksum is compared only at the part's end.
	_, err = io.CopyN(io.Discard, content, maxUnpackedBytes)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
