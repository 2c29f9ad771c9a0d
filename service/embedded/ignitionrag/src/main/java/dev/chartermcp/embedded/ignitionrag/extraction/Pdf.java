package dev.chartermcp.embedded.ignitionrag.extraction;

import java.io.IOException;
import java.io.StringWriter;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDButton;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDVariableText;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.jspecify.annotations.Nullable;

/** The text of a PDF's pages, and then what was filled into its form. */
final class Pdf extends PDFTextStripper {
    /** A superscript is at most this much of the size of the text before it. */
    private static final double SMALLER = 0.85;

    /** And is raised by at least this much of that size. */
    private static final double HIGHER = 0.15;

    /** And ends within this many times that size. */
    private static final double REACH = 5;

    /** A page's glyphs are all held at once. */
    private static final int MAX_GLYPHS_ON_A_PAGE = 100_000;

    /** A drawing may draw others, each many times. */
    private static final int MAX_STEPS = 10_000_000;

    private static final int PAGES_NAMED = 20;

    private final StringWriter written = new StringWriter();
    private final List<Integer> pagesWithoutText = new ArrayList<>();
    private int glyphs;
    private int glyphsBeforePage;
    private int steps;
    private boolean hasText;

    /** The last glyph that was on the line. */
    private @Nullable TextPosition base;

    private Pdf() {
        setLineSeparator("\n");
        setParagraphEnd("\n");
        setPageEnd("\n");
    }

    static Extracted read(byte[] file) throws IOException {
        Refusals.requireEnding(file, "%%EOF");
        try (PDDocument document = BoundedPdfParser.open(file)) {
            Pdf reader = new Pdf();
            reader.writeText(document, reader.written);
            String text = (reader.written + "\n" + filledFields(document)).strip();
            if (text.isEmpty()) {
                throw Refusals.scanned();
            }
            List<Integer> blank = reader.pagesWithoutText;
            List<String> warnings = blank.isEmpty()
                    ? List.of()
                    : List.of("%d of %d pages have no text and may be scans, which are not read: %s."
                            .formatted(
                                    blank.size(),
                                    document.getNumberOfPages(),
                                    blank.subList(0, Math.min(blank.size(), PAGES_NAMED))));
            String title = document.getDocumentInformation().getTitle();
            return new Extracted(Format.PDF, text, title == null || title.isBlank() ? null : title, warnings);
        }
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        hasText = hasText || !glyph.getUnicode().isBlank();
        Refusals.requireTextWithinLimit(++glyphs);
        if (glyphs - glyphsBeforePage > MAX_GLYPHS_ON_A_PAGE) {
            throw Refusals.tooLarge("has a page of more than " + MAX_GLYPHS_ON_A_PAGE + " characters");
        }
        super.processTextPosition(glyph);
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        if (++steps > MAX_STEPS) {
            throw Refusals.tooLarge("takes more than " + MAX_STEPS + " steps to draw");
        }
        super.processOperator(operator, operands);
    }

    /** A PDF has no superscripts, only smaller glyphs drawn higher. */
    @Override
    protected void writeString(String text, List<TextPosition> line) throws IOException {
        StringBuilder marked = new StringBuilder();
        boolean anyRaised = false;
        for (int i = 0; i < line.size(); ) {
            StringBuilder raised = new StringBuilder();
            while (i < line.size() && isRaised(line.get(i))) {
                raised.append(line.get(i++).getUnicode());
            }
            if (marked.isEmpty() && !raised.isEmpty()) {
                closeGap();
            }
            anyRaised = anyRaised || !raised.isEmpty();
            marked.append(Scripts.raised(raised.toString()));
            if (i < line.size()) {
                base = line.get(i++);
                marked.append(base.getUnicode());
            }
        }
        // The library's text has its ligatures undone and right-to-left words in order.
        writeString(anyRaised ? Normalizer.normalize(marked, Normalizer.Form.NFKC) : text);
    }

    /** The library may take a superscript for a new word or line. */
    private void closeGap() {
        StringBuffer soFar = written.getBuffer();
        while (!soFar.isEmpty() && Character.isWhitespace(soFar.charAt(soFar.length() - 1))) {
            soFar.setLength(soFar.length() - 1);
        }
    }

    @Override
    protected void endPage(PDPage page) {
        if (!hasText) {
            pagesWithoutText.add(getCurrentPageNo());
        }
        glyphsBeforePage = glyphs;
        hasText = false;
        base = null;
    }

    private boolean isRaised(TextPosition glyph) {
        return base != null
                && Math.abs(glyph.getXDirAdj() - base.getXDirAdj()) < base.getYScale() * REACH
                && base.getYDirAdj() - glyph.getYDirAdj() < base.getYScale()
                && glyph.getYScale() < base.getYScale() * SMALLER
                && base.getYDirAdj() - glyph.getYDirAdj() > base.getYScale() * HIGHER;
    }

    private static String filledFields(PDDocument document) {
        PDAcroForm form = document.getDocumentCatalog().getAcroForm(null);
        StringBuilder lines = new StringBuilder();
        for (PDField field : form == null ? List.<PDField>of() : form.getFieldTree()) {
            if (field instanceof PDVariableText || field instanceof PDButton) {
                String value = field.getValueAsString();
                if (!value.matches("|Off|\\[]")) {
                    String label =
                            Objects.requireNonNullElse(field.getAlternateFieldName(), field.getFullyQualifiedName());
                    lines.append(label).append(": ").append(value).append('\n');
                    Refusals.requireTextWithinLimit(lines.length());
                }
            }
        }
        return lines.toString();
    }
}
