import pytest

from annotator.errors import FileError
from tests.documents import docx, run, zipped


def test_tables_footnotes_and_tracked_changes(read):
    gone = '<w:del><w:r><w:delText>old </w:delText><w:footnoteReference w:id="3"/></w:r></w:del>'
    body = f"""
        <w:p><w:pPr><w:tabs><w:tab w:val="left"/></w:tabs></w:pPr>
          {run("The ")}{gone}<w:ins>{run("new ")}</w:ins>
          <w:moveFrom>{run("moved ")}</w:moveFrom>{run("ba")}<w:hyperlink>{run("nk")}</w:hyperlink>
          <w:r><w:footnoteReference w:id="2"/><w:instrText>PAGE</w:instrText></w:r>
          <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>{run(" &amp; &lt;b&gt;")}</w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("Loans")}</w:p></w:tc><w:tc><w:p>{run("Rates")}</w:p></w:tc></w:tr>
          <w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run("Struck")}</w:p></w:tc></w:tr></w:tbl>
        <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run("A well")}</w:p>
        <w:p><w:r><w:noBreakHyphen/><w:t>known</w:t><w:br/><w:txbxContent><w:p>{run("Boxed")}</w:p></w:txbxContent>
          <w:t>river</w:t></w:r></w:p>"""
    notes = "".join(f'<w:footnote w:id="{id}"><w:p>{run(f"Note {id}.")}</w:p></w:footnote>' for id in (2, 3))
    [document] = read("a.docx", docx(body, notes))
    paragraphs = ["The new bank & <b>", "Loans", "Rates", "A well-known\nriver", "Boxed", "Note 2."]
    assert document.text.split("\n\n") == paragraphs


def test_entities_are_not_resolved(read, write):
    prolog = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{write("other.txt", "elsewhere").as_uri()}">]>'
    [document] = read("a.docx", docx(f"<w:p>{run('The bank &e;')}</w:p>", prolog=prolog))
    assert document.text == "The bank"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "locked with a password"),
        (b"plain text", "damaged"),
        (zipped({"a.txt": "x"}), "not a Word document"),
        (docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested more than 256"),
        (docx(" " * 20_000_000), "200 times its size"),
        (docx("<w:p/>"), "holds no text"),
    ],
    ids=["locked", "text", "zip", "deep", "swollen", "empty"],
)
def test_a_bad_file_says_why(read, content, cause):
    with pytest.raises(FileError, match=rf"a\.docx: .*{cause}"):
        read("a.docx", content)
