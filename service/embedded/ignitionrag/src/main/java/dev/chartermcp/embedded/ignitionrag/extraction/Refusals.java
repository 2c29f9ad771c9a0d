package dev.chartermcp.embedded.ignitionrag.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chartermcp.embedded.ApiException;
import java.io.EOFException;

/** The limits on a document, and the errors for one that passes them or cannot be read. */
public final class Refusals {
    /** About as much as two cores embed within a tool call's deadline. */
    public static final int MAX_TEXT_CHARS = 1_500_000;

    /** Of an upload or a download. */
    public static final int MAX_FILE_BYTES = 16_000_000;

    static final int MAX_UNPACKED_BYTES = 100_000_000;

    private static final int ENDING_BYTES = 2_048;

    private Refusals() {}

    public static ApiException tooLarge(String how) {
        return new ApiException(400, "DOCUMENT_TOO_LARGE", "The document " + how + ". Ingest it in parts.");
    }

    static void requireTextWithinLimit(int chars) {
        if (chars > MAX_TEXT_CHARS) {
            throw tooLarge("has more than " + MAX_TEXT_CHARS + " characters of text");
        }
    }

    static void requireUnpackedWithin(int limit, long bytes) {
        if (bytes > limit) {
            throw tooLarge("unpacks to more than " + limit + " bytes");
        }
    }

    /** The libraries would read what there is of a file that was cut short, and say nothing of the rest. */
    static void requireEnding(byte[] file, String mark) throws EOFException {
        int length = Math.min(file.length, ENDING_BYTES);
        if (!new String(file, file.length - length, length, ISO_8859_1).contains(mark)) {
            throw new EOFException();
        }
    }

    static ApiException scanned() {
        return new ApiException(
                400,
                "SCANNED_DOCUMENT",
                "The document has no text: it is a scan, or holds only pictures. Run OCR on it and ingest the result.");
    }

    static ApiException encrypted() {
        return new ApiException(
                400,
                "ENCRYPTED_DOCUMENT",
                "The document is encrypted. Save a copy without a password and ingest that.");
    }

    static ApiException binary(String how) {
        return new ApiException(
                400,
                "BINARY_DOCUMENT",
                "The document " + how
                        + ". PDF, DOCX and RTF are read when sent as a file in base64; so are text, Markdown, HTML, CSV and e-mail. Save it as one of those.");
    }
}
