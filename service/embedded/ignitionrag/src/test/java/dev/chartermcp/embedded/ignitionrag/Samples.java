package dev.chartermcp.embedded.ignitionrag;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.core.io.ClassPathResource;

/**
 * Files that real programs wrote from our own text. LibreOffice 7.4 made {@code policy.*} from {@code policy.html}, and
 * {@code tracked.*}. Chromium printed {@code printed.pdf} and, from a picture, {@code scan.pdf}.
 * qpdf encrypted or joined the other PDFs, and Apache POI encrypted {@code locked.docx}; the password is "secret".
 */
public final class Samples {
    private Samples() {}

    public static byte[] bytes(String name) {
        try {
            return new ClassPathResource("documents/" + name).getContentAsByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
