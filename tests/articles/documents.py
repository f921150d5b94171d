"""Small documents, written from scratch."""

import io
import zipfile

import docx

HAVAS = "Paris, 4 mai. (Havas.) La foire est close."
REUTER = "Londres, 3 mai. (Reuter.) Le port est ouvert."


def pdf(*pages):
    """Each page is its lines of text, in Windows-1252."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for n, page in enumerate(pages):
        lines = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in page.splitlines())
        drawn = f"BT /F 9 Tf 11 TL 30 800 Td {lines}ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Contents {4 + 2 * n} 0 R>>")
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
    content, table = io.StringIO(), "0000000000 65535 f \n"
    content.write("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        table += f"{content.tell():010} 00000 n \n"
        content.write(f"{number} 0 obj\n{body}\nendobj\n")
    size, start = len(objects) + 1, content.tell()
    content.write(f"xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF")
    return content.getvalue().encode()


def word(*paragraphs, cell=None):
    document, content = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    if cell:
        document.add_table(1, 1).cell(0, 0).text = cell
    document.save(content)
    return content.getvalue()


def alto(text, lines=1):
    line = "".join(f'<String CONTENT="{word}" HPOS="1" VPOS="2" WIDTH="3" HEIGHT="4"/><SP/>' for word in text.split())
    block = f'<TextBlock ID="B">{f"<TextLine>{line}</TextLine>" * lines}</TextBlock>'
    return f"<alto><Layout><Page>{block}</Page></Layout></alto>"


def equivalent(text):
    return f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"


def page_xml(text, lines=1):
    words = "".join(f'<Word><Coords points="1,2 3,4"/>{equivalent(word)}</Word>' for word in text.split())
    region = f"<TextLine>{words}{equivalent(text)}</TextLine>" * lines + equivalent(text)
    return f'<PcGts><Page><TextRegion id="r">{region}</TextRegion></Page></PcGts>'


def hocr(*pages, lines=1):
    def page(text):
        words = "".join(f"<span class='ocrx_word' title='bbox 1 2 3 4'><em>{word}</em></span>" for word in text.split())
        line = f"<span class='ocr_line'>{words}</span><br>"
        return f"<div class='ocr_page'><p class='ocr_par'>{line * lines}</div>"

    return f"<!doctype html><html><head><title>OCR</title></head><body>{''.join(map(page, pages))}</body></html>"


def mets(title="Le Phare", date="1931-04-05", more="", page="1.xml"):
    mods = f"<titleInfo><title>{title}</title></titleInfo><originInfo><dateIssued>{date}</dateIssued></originInfo>"
    return f"""<mets><dmdSec ID="D"><mods>{mods}{more}</mods></dmdSec>
        <fileSec><file ID="F"><FLocat href="{page}"/></file></fileSec>
        <structMap TYPE="LOGICAL"><div TYPE="issue" DMDID="D"/></structMap></mets>"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, member)
    return content.getvalue()
