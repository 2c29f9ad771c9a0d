package dev.chartermcp.embedded.ignitionrag.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
    private static final String FRENCH =
            "Le café est fermé en août. L'été, la boutique ouvre à huit heures et ferme très tôt.";

    @ParameterizedTest
    @ValueSource(strings = {"policy.docx", "policy.rtf"})
    void aWordProcessorsFileReadsAsThePageThatItWasMadeFrom(String name) {
        assertThat(sample(name).text().lines().filter(line -> !line.isEmpty()))
                .containsExactlyElementsOf(sample("policy.html")
                        .text()
                        .lines()
                        .filter(line -> !line.isEmpty())
                        .toList())
                .contains(
                        "# Refunds",
                        "Each frame is tested 10^6 times. A helmet costs ~~$50~~ $30.",
                        "2. Hand in the key.",
                        "Tandem | Week | 90");
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy.pdf", "printed.pdf"})
    void aPdfGivesItsWordsInOrder(String name) {
        Extracted pdf = sample(name);

        assertThat(pdf.title()).isEqualTo("Hire policy");
        assertThat(pdf.warnings()).isEmpty();
        assertThat(pdf.text().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "within 14 days of the first request",
                        "café in Łódź keeps the official file",
                        "«Привет»",
                        "10^6 times",
                        "2. Hand in the key.",
                        "Week 90");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tracked.docx", "tracked.rtf"})
    void trackedChangesAreAcceptedAndFootnotesKept(String name) {
        assertThat(sample(name).text())
                .startsWith("Refunds take 14 days.")
                .contains("Except in August.")
                .doesNotContain("30");
    }

    @Test
    void movedTextIsReadOnceAndAListThatMayGoOnIsNotRenumbered() throws IOException {
        String item = "<w:p><w:pPr><w:numPr><w:ilvl w:val='0'/><w:numId w:val='1'/></w:numPr></w:pPr>%s</w:p>";
        String moved =
                "<w:p><w:moveFrom>%s</w:moveFrom><w:moveTo>%s</w:moveTo></w:p>".formatted(run("There"), run("Here"));

        Extracted read = read(withBody(item.formatted(run("First")) + moved + item.formatted(run("Second"))));

        assertThat(read.text()).isEqualTo("- First\n\nHere\n\n- Second");
        assertThat(read.warnings()).singleElement().asString().contains("numbers");
    }

    @Test
    void rtfPastedAsTextLosesItsControlWords() {
        String pasted =
                "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}{\\*\\generator Pad;}{\\*\\novel x}\\f0 Caf\\'e9 \\b Łódź\\b0 {\\v hidden}\\par}";

        assertThat(Extraction.ofFile("note.txt", pasted).text()).isEqualTo("Café Łódź");
    }

    @Test
    void pagesWithoutTextAreNamed() {
        Extracted pdf = sample("part-scan.pdf");

        assertThat(pdf.text()).isEqualTo("The garden closes at dusk.");
        assertThat(pdf.warnings()).singleElement().asString().contains("1 of 2 pages", "[2]");
    }

    @Test
    void aPdfThatOpensWithoutAPasswordIsReadWithItsForm() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(Samples.bytes("part-scan.pdf"))) {
            var form = new PDAcroForm(pdf);
            var field = new PDTextField(form);
            field.setPartialName("Tenant");
            field.getCOSObject().setString(COSName.V, "Ann");
            form.getFields().add(field);
            pdf.getDocumentCatalog().setAcroForm(form);

            assertThat(read(saved(pdf)).text()).endsWith("Tenant: Ann");
        }
        assertThat(sample("no-printing.pdf").text()).isEqualTo("The garden closes at dusk.");
    }

    @ParameterizedTest
    @CsvSource({
        "scan.pdf, SCANNED_DOCUMENT",
        "locked.pdf, ENCRYPTED_DOCUMENT",
        "locked.docx, ENCRYPTED_DOCUMENT",
        "policy.doc, BINARY_DOCUMENT",
        "policy.odt, BINARY_DOCUMENT",
        "scan.png, BINARY_DOCUMENT"
    })
    void whatCannotBeReadSaysWhy(String name, String code) {
        assertThat(refusal(Samples.bytes(name))).isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy.pdf", "printed.pdf", "policy.docx", "policy.rtf"})
    void aFileCutShortIsRefusedAndOtherDamageNeverCrashes(String name) {
        byte[] whole = Samples.bytes(name);
        for (int tenths = 1; tenths < 10; tenths++) {
            assertThat(refusal(Arrays.copyOf(whole, whole.length * tenths / 10)))
                    .as("%d tenths", tenths)
                    .isEqualTo("UNREADABLE_DOCUMENT");
        }
        Random random = new Random(21);
        for (int i = 0; i < 25; i++) {
            byte[] damaged = whole.clone();
            random.ints(5, 0, whole.length).forEach(at -> damaged[at] = (byte) random.nextInt());
            try {
                assertThat(read(damaged).text()).isNotBlank();
            } catch (ApiException refused) {
                assertThat(refused.status()).isEqualTo(400);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSmallPdfThatUnpacksPastTheLimitIsRefused(boolean encrypted) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            var content = new PDStream(pdf);
            try (OutputStream packed = content.createOutputStream(COSName.FLATE_DECODE)) {
                packed.write(" ".repeat(33_000_000).getBytes(UTF_8));
            }
            pdf.addPage(new PDPage());
            pdf.getPage(0).setContents(content);
            if (encrypted) {
                pdf.protect(new StandardProtectionPolicy("owner", "", new AccessPermission()));
            }

            assertThat(refusal(saved(pdf))).isEqualTo("DOCUMENT_TOO_LARGE");
        }
    }

    @Test
    void soIsAWordDocument() throws IOException {
        assertThat(refusal(withBody(" ".repeat(17_000_000)))).isEqualTo("DOCUMENT_TOO_LARGE");
        assertThat(refusal(withBody("<w:p/>".repeat(400_000)))).isEqualTo("DOCUMENT_TOO_LARGE");
        assertThat(refusal(withBody("<w:p>" + run("word ".repeat(400_000)) + "</w:p>")))
                .isEqualTo("DOCUMENT_TOO_LARGE");
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, ''",
        "UTF-16, text/plain",
        "x-UTF-16LE-BOM, text/html",
        "x-UTF-16LE-BOM, text/html; charset=utf-8",
        "windows-1252, text/plain",
        "windows-1252, text/html",
        "x-MacRoman, text/plain; charset=x-MacRoman"
    })
    void textReadsTheSameInAnyEncoding(String encoding, String contentType) {
        assertThat(Extraction.ofBytes("a", contentType, FRENCH.getBytes(Charset.forName(encoding)))
                        .text())
                .isEqualTo(FRENCH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"é", "3 €", "東京", "Привет", "naïve 😀"})
    void aLittleUtf8IsNotTakenForAnotherEncodingHoweverLateItComes(String words) {
        for (String before : new String[] {"", "plain words ".repeat(20_000)}) {
            assertThat(read((before + words).getBytes(UTF_8)).text()).endsWith(words);
        }
    }

    private static Extracted sample(String name) {
        return Extraction.ofBytes(name, "", Samples.bytes(name));
    }

    private static Extracted read(byte[] file) {
        return Extraction.ofBytes("file", "", file);
    }

    private static String refusal(byte[] file) {
        ApiException refused = catchThrowableOfType(ApiException.class, () -> read(file));
        return refused == null ? "read" : refused.code();
    }

    private static byte[] saved(PDDocument pdf) throws IOException {
        var bytes = new ByteArrayOutputStream();
        pdf.save(bytes);
        return bytes.toByteArray();
    }

    private static String run(String words) {
        return "<w:r><w:t>" + words + "</w:t></w:r>";
    }

    /** {@code tracked.docx} with another body. */
    private static byte[] withBody(String body) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var source = new ZipInputStream(new ByteArrayInputStream(Samples.bytes("tracked.docx")));
                var target = new ZipOutputStream(bytes)) {
            for (ZipEntry entry = source.getNextEntry(); entry != null; entry = source.getNextEntry()) {
                String xml = new String(source.readAllBytes(), ISO_8859_1);
                target.putNextEntry(new ZipEntry(entry.getName()));
                target.write(xml.replaceFirst("(?s)(?<=<w:body>).*(?=</w:body>)", body)
                        .getBytes(ISO_8859_1));
            }
        }
        return bytes.toByteArray();
    }
}
