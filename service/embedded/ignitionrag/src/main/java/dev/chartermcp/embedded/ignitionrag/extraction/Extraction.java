package dev.chartermcp.embedded.ignitionrag.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.outbound.OutboundResponse;
import dev.chartermcp.spi.contract.MediaTypes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.tika.Tika;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.DefaultEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.jsoup.Jsoup;
import org.springframework.util.FileCopyUtils;

/** Gives the text of a document, or refuses one that is empty, binary or too large. */
public final class Extraction {
    /** Of a text as it arrives, markup included. */
    private static final int MAX_SOURCE_CHARS = 5_000_000;

    private static final Tika TYPES = new Tika();
    private static final EncodingDetector ENCODINGS = new DefaultEncodingDetector();

    /** How an encrypted Office file names its content. */
    private static final String ENCRYPTED_PACKAGE = new String("EncryptedPackage".getBytes(UTF_16LE), ISO_8859_1);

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
        try {
            return ofBytes(
                    page.url().split("[?#]", 2)[0],
                    page.header("Content-Type").orElse(""),
                    page.body().readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The bytes decide if they are a PDF, DOCX or RTF; otherwise the content type does, or failing that the name. */
    public static Extracted ofBytes(String name, String contentType, byte[] bytes) {
        String found = TYPES.detect(bytes);
        return switch (found) {
            case "application/pdf" -> unpack(Format.PDF, () -> Pdf.read(bytes));
            case "application/zip", "application/x-tika-ooxml" -> unpack(Format.DOCX, () -> Docx.read(bytes));
            case "application/rtf" -> unpack(Format.RTF, () -> Rtf.read(bytes));
            case "application/x-tika-msoffice", "application/msword" ->
                throw new String(bytes, ISO_8859_1).contains(ENCRYPTED_PACKAGE)
                        ? Refusals.encrypted()
                        : Refusals.binary("is in a format of Office before 2007");
            default -> {
                Format format =
                        Format.ofMediaType(MediaTypes.essenceOf(contentType)).orElseGet(() -> Format.ofFilename(name));
                yield read(format, decoded(bytes, contentType));
            }
        };
    }

    /** One at a time, since each may take a good part of the heap. */
    private static synchronized Extracted unpack(Format format, Callable<Extracted> reader) {
        try {
            return checked(reader.call());
        } catch (ApiException refusal) {
            throw refusal;
        } catch (InvalidPasswordException locked) {
            throw Refusals.encrypted();
        } catch (Exception | StackOverflowError | NoClassDefFoundError malformed) {
            throw new ApiException(
                    400,
                    "UNREADABLE_DOCUMENT",
                    "The %s file is damaged, cut short or specially protected. Save a new copy and send all of it."
                            .formatted(format));
        }
    }

    private static String decoded(byte[] bytes, String contentType) {
        // The detectors see only the start, and take UTF-8 that begins in ASCII for Windows-1252.
        String utf8 = new String(bytes, UTF_8);
        if (Arrays.equals(utf8.getBytes(UTF_8), bytes) && utf8.indexOf('\0') < 0) {
            return utf8;
        }
        Metadata declared = new Metadata();
        declared.set(HttpHeaders.CONTENT_TYPE, contentType);
        try {
            return FileCopyUtils.copyToString(
                    new AutoDetectReader(new ByteArrayInputStream(bytes), declared, ENCODINGS));
        } catch (IOException | TikaException unknown) {
            throw Refusals.binary("is in no known encoding");
        }
    }

    private static Extracted read(Format format, String content) {
        if (content.length() > MAX_SOURCE_CHARS) {
            throw Refusals.tooLarge(
                    "has %d characters, and the limit is %d".formatted(content.length(), MAX_SOURCE_CHARS));
        }
        String text = tidy(content);
        requireText(text);
        if (text.stripLeading().startsWith("{\\rtf")) {
            return unpack(Format.RTF, () -> Rtf.read(Rtf.bytesOf(text.stripLeading())));
        }
        return checked(
                switch (format) {
                    case HTML -> Html.read(format, Jsoup.parse(text));
                    case EMAIL -> Email.read(text);
                    default -> new Extracted(format, text, null, List.of());
                });
    }

    private static Extracted checked(Extracted document) {
        String text = tidy(document.text());
        Refusals.requireTextWithinLimit(text.length());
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
            throw Refusals.binary("starts like a PDF, Office or image file, raw or in base64");
        }
        int nul = text.indexOf('\0');
        if (nul >= 0) {
            throw Refusals.binary("has a NUL character on line %d, as binary and UTF-16 files do"
                    .formatted(text.substring(0, nul + 1).lines().count()));
        }
        long garbled = text.chars()
                .filter(c -> c == UNDECODED || (Character.isISOControl(c) && !Character.isWhitespace(c)))
                .count();
        if (garbled * 4 > text.length()) {
            throw Refusals.binary("is binary or not in UTF-8");
        }
    }
}
