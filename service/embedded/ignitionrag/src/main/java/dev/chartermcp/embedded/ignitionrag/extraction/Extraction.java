package dev.chartermcp.embedded.ignitionrag.extraction;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.outbound.OutboundResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;

/** Gives the text of a document, or refuses one that is empty, binary or too large. */
public final class Extraction {
    /** Of a document as it arrives, markup included. */
    public static final int MAX_SOURCE_SIZE = 5_000_000;

    /** About as much as two cores embed within a tool call's deadline. */
    public static final int MAX_TEXT_CHARS = 1_500_000;

    private static final char UNDECODED = '\uFFFD';

    /** How PDF, Office, PNG and JPEG files begin, as they are or in base64. */
    private static final Pattern BINARY_START =
            Pattern.compile("%PDF-\\d|PK\\x03\\x04|(?:data:[\\w/.+-]++;base64,)?(?:JVBERi0|UEsDB|iVBORw0KGgo|/9j/4)");

    /** What a log or a pasted terminal session has around its words. */
    private static final Pattern COLOUR_CODES = Pattern.compile("\\e\\[[\\d;]*+m");

    private Extraction() {}

    public static Extracted ofFile(String filename, String content) {
        return read(Format.ofFilename(filename), content);
    }

    public static Extracted ofPage(OutboundResponse page) {
        if (page.mediaType().matches("(?:image|audio|video|font)/.*|application/(?:pdf|zip|gzip)")) {
            throw binary("is " + page.mediaType());
        }
        Format format = Format.ofMediaType(page.mediaType())
                .orElseGet(() -> Format.ofFilename(page.url().split("\\?", 2)[0]));
        if (format != Format.HTML) {
            return read(format, page.text());
        }
        try {
            return checked(Html.read(
                    Jsoup.parse(page.body(), page.charset().map(Charset::name).orElse(null), "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ApiException tooLarge(String how) {
        return new ApiException(400, "DOCUMENT_TOO_LARGE", "The document " + how + ". Ingest it in parts.");
    }

    private static Extracted read(Format format, String content) {
        requireAtMost(MAX_SOURCE_SIZE, content);
        String text = tidy(content);
        requireText(text);
        return checked(
                switch (format) {
                    case HTML -> Html.read(Jsoup.parse(text));
                    case EMAIL -> Email.read(text);
                    case TEXT, MARKDOWN, CSV -> new Extracted(format, text, null, List.of());
                });
    }

    private static Extracted checked(Extracted document) {
        String text = tidy(document.text());
        requireAtMost(MAX_TEXT_CHARS, text);
        requireText(text);
        if (text.codePoints().noneMatch(Character::isLetterOrDigit)) {
            throw new ApiException(
                    400,
                    "EMPTY_DOCUMENT",
                    document.format() == Format.HTML
                            ? "The page has no text. If scripts draw its content, ingest that text instead."
                            : "The document has no text.");
        }
        List<String> warnings = new ArrayList<>(document.warnings());
        if (text.indexOf(UNDECODED) >= 0) {
            warnings.add(
                    "Some characters were lost in decoding (U+FFFD). Save the document as UTF-8 and ingest it again.");
        }
        return new Extracted(document.format(), text, document.title(), warnings);
    }

    private static String tidy(String text) {
        String lines = text.replace("\uFEFF", "")
                .replace("\r\n", "\n")
                .replace('\r', '\n')
                .replace('\u00A0', ' ');
        return Normalizer.normalize(COLOUR_CODES.matcher(lines).replaceAll(""), Normalizer.Form.NFC)
                .stripTrailing();
    }

    private static void requireText(String text) {
        if (BINARY_START.matcher(text).lookingAt()) {
            throw binary("starts like a PDF, Office or image file, raw or in base64");
        }
        int nul = text.indexOf('\0');
        if (nul >= 0) {
            throw binary("has a NUL character on line %d, as binary and UTF-16 files do"
                    .formatted(text.substring(0, nul + 1).lines().count()));
        }
        long garbled = text.chars()
                .filter(c -> c == UNDECODED || (Character.isISOControl(c) && !Character.isWhitespace(c)))
                .count();
        if (garbled * 4 > text.length()) {
            throw binary("is binary or not in UTF-8");
        }
    }

    private static void requireAtMost(int chars, String text) {
        if (text.length() > chars) {
            throw tooLarge("has %d characters, and the limit is %d".formatted(text.length(), chars));
        }
    }

    private static ApiException binary(String how) {
        return new ApiException(
                400,
                "BINARY_DOCUMENT",
                "The document " + how
                        + ". Only text, Markdown, HTML, CSV and e-mail are read: ingest its text instead.");
    }
}
