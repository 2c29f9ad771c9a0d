package dev.chartermcp.embedded.ignitionrag.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.zwobble.mammoth.DocumentConverter;
import org.zwobble.mammoth.Result;

/** A Word document, by way of HTML, with its tracked changes accepted. */
final class Docx {
    /** The converter holds all of the markup as a tree. */
    private static final int MAX_MARKUP_BYTES = 16_000_000;

    private static final int MAX_TAGS = 400_000;

    /** The converter drops the text in these wrappers, and reads that in {@code w:ins}. */
    private static final Pattern WRAPPERS = Pattern.compile("(?<=</?w:)(?:moveTo|fldSimple|customXml)(?=[\\s/>])");

    /** It also knows only one of the two ways to raise text. */
    private static final Pattern RAISED = Pattern.compile("<w:position w:val=\"(?:[4-9]|[1-9]\\d)\"/>");

    private static final String SUPERSCRIPT = "<w:vertAlign w:val=\"superscript\"/>";

    private static final DocumentConverter CONVERTER =
            new DocumentConverter().disableEmbeddedStyleMap().imageConverter(image -> Map.of());

    private Docx() {}

    static Extracted read(byte[] file) throws IOException {
        Refusals.requireEnding(file, "PK\5\6");
        Result<String> html = CONVERTER.convertToHtml(new ByteArrayInputStream(markupOf(file)));
        Document page = Jsoup.parse(html.getValue());
        page.select("a[href*=note-ref-]").remove();
        List<String> warnings = new ArrayList<>();
        // The converter starts each list at 1, which is wrong for one that goes on after a paragraph.
        var lists = page.select("body > ol:not(:has(> li[id*=note-]))");
        if (lists.size() > 1) {
            lists.tagName("ul");
            warnings.add("The automatic numbers of its lists were left out. To keep them, ingest it as a PDF.");
        }
        if (html.getWarnings().stream().anyMatch(warning -> warning.contains("oMath"))) {
            warnings.add("Its equations were left out.");
        }
        Extracted read = Html.read(Format.DOCX, page);
        if (read.text().isEmpty() && page.selectFirst("img") != null) {
            throw Refusals.scanned();
        }
        return new Extracted(Format.DOCX, read.text(), null, warnings);
    }

    /** The same archive without its pictures, once it is known to be within the limits. */
    private static byte[] markupOf(byte[] file) throws IOException {
        var kept = new ByteArrayOutputStream();
        boolean isWord = false;
        try (var source = new ZipInputStream(new ByteArrayInputStream(file));
                var target = new ZipOutputStream(kept)) {
            target.setLevel(Deflater.BEST_SPEED);
            long others = 0;
            int markup = 0;
            long tags = 0;
            for (ZipEntry entry = source.getNextEntry(); entry != null; entry = source.getNextEntry()) {
                if (entry.getName().matches(".*\\.(?:xml|rels)")) {
                    String xml = new String(source.readNBytes(MAX_MARKUP_BYTES - markup + 1), ISO_8859_1);
                    markup += xml.length();
                    Refusals.requireUnpackedWithin(MAX_MARKUP_BYTES, markup);
                    tags += xml.chars().filter(c -> c == '<').count();
                    if (tags > MAX_TAGS) {
                        throw Refusals.tooLarge("has more than " + MAX_TAGS + " tags");
                    }
                    isWord = isWord || entry.getName().startsWith("word/");
                    target.putNextEntry(new ZipEntry(entry.getName()));
                    String unwrapped = WRAPPERS.matcher(xml).replaceAll("ins");
                    target.write(
                            RAISED.matcher(unwrapped).replaceAll(SUPERSCRIPT).getBytes(ISO_8859_1));
                } else {
                    others += source.skip(Refusals.MAX_UNPACKED_BYTES - others + 1);
                    Refusals.requireUnpackedWithin(Refusals.MAX_UNPACKED_BYTES, others);
                }
            }
        }
        if (!isWord) {
            throw Refusals.binary("is an archive, or another kind of office file than DOCX");
        }
        return kept.toByteArray();
    }
}
