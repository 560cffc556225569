import pytest

from annotator.errors import FileError

PAGE = """<!DOCTYPE html><html><head><title>Site</title><style>p {}</style></head>
<body class="sidebar"><header>Masthead</header><nav>Home</nav>
<div><a href="/">News</a> | <a href="/s">Sport</a></div><div id="menu">Sign in</div>
<article><header><h1>Café rates</h1></header><script>var bank = "<p>";</script>
<p>The <b>ba</b>nk<sup><a href="#n">[1]</a></sup> raised its interest
   rate<!-- hidden --> &amp; wrote &lt;b&gt;, as <a href="/r">a report</a> says.<p hidden>Unseen</p>
<ul><li>One<li>Two<br>lines</ul><table><tr><td>Left<td>Right</table></article><footer>Legal</footer>"""
PROSE = [
    "Café rates",
    "The bank raised its interest rate & wrote <b>, as a report says.",
    "One",
    "Two\nlines",
]


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.html", "utf-8"), ("a.HTM", "cp1252"), ("a.xhtml", "utf-16")]
)
def test_a_page_is_read_without_scripts_and_menus(read, name, encoding):
    [document] = read(name, PAGE.encode(encoding))
    assert document.text.split("\n\n") == [*PROSE, "Left", "Right"]


def test_only_the_main_content_is_read_where_it_is_marked(read):
    [document] = read("a.html", "<div>Welcome</div><main><p>The bank closed.</p></main>Goodbye")
    assert document.text == "The bank closed."


def test_deep_nesting_is_read_whole_or_refused(read):
    assert read("a.html", "<font>word " * 1000)[0].text.count("word") == 1000
    with pytest.raises(FileError, match="nested more than 2,048 deep"):
        read("a.html", "<div>word " * 3000)


@pytest.mark.parametrize(
    "page",
    [
        "<html><body><p>It rose.</body></html><p>It fell.",
        "<main> </main><p>It rose.<p>It fell.",
        "<p>It <del>sank</del><ins>rose</ins>.<p>It fell.",
    ],
)
def test_a_page_reads_as_it_stands_in_a_browser(read, page):
    assert read("a.html", page)[0].text == "It rose.\n\nIt fell."
