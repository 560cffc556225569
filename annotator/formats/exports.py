"""The formats of an export."""

from enum import StrEnum


class ExportFormat(StrEnum):
    RAGANATO = "raganato"
    CONLLU = "conllu"
    JSONL = "jsonl"
    CSV = "csv"
    SENSEVAL = "senseval"
    INCEPTION = "inception"


DESCRIPTIONS = {  # a title, and what is written
    ExportFormat.RAGANATO: ("Raganato XML and keys", "The texts and a key file, for the standard scorer."),
    ExportFormat.CONLLU: ("CoNLL-U", "Every word with its lemma and tag. Senses are in the MISC column."),
    ExportFormat.JSONL: ("JSON Lines", "A document on each line, with offsets into its exact text."),
    ExportFormat.CSV: ("CSV for a spreadsheet", "A row for each target, with its sentence and gloss."),
    ExportFormat.SENSEVAL: ("Senseval lexical sample", "Each word's instances in context, with answers."),
    ExportFormat.INCEPTION: ("UIMA XMI for INCEpTION", "A folder with a file a document, and their layers."),
}
