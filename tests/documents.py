"""Small PDF, DOCX and zip files, made on the spot."""

import io
import zipfile

_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml"
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /ID [<01> <01>]"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def placed(text, x, y, size=10):
    """In Courier, whose letters are 0.6 of the size wide. `y` runs down the page."""
    return f"BT /F {size} Tf {x} {792 - y} Td <{text.encode('cp1252', 'replace').hex()}> Tj ET"


def column(lines, x, y, size=10):
    return [placed(line, x, y + 1.2 * size * at, size) for at, line in enumerate(lines)]


def pdf(*pages, trailer=""):
    """Each page is a list of what to draw."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 612 792] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in map("\n".join, pages):
        font, content = "/Resources << /Font << /F 3 0 R >> >>", f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R {font} {content} >>")
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    pieces, table, size = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, 1):
        table.append(f"{size:010} 00000 n \n")
        pieces.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(pieces[-1])
    pieces += [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n", *table]
    pieces.append(
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{size}\n%%EOF\n"
    )
    return "".join(pieces).encode()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def docx(body, footnotes="", prolog=""):
    def relation(kind, target):
        link = f'<Relationship Id="r" Type="{_OFFICE}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{link}</Relationships>'

    types = (
        f'<Override PartName="/word/document.xml" ContentType="{_WORD}.document.main+xml"/>'
        f'<Override PartName="/word/footnotes.xml" ContentType="{_WORD}.footnotes+xml"/>'
    )
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">{types}</Types>',
            "_rels/.rels": relation("officeDocument", "word/document.xml"),
            "word/_rels/document.xml.rels": relation("footnotes", "footnotes.xml"),
            "word/document.xml": f"{prolog}<w:document {_W}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {_W}>{footnotes}</w:footnotes>",
        }
    )
