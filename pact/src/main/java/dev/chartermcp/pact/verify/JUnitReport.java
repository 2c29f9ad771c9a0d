package dev.chartermcp.pact.verify;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Outcomes in the XML that CI servers display. */
public final class JUnitReport {

    /** A mismatch quotes the backend's reply, which may hold characters that XML cannot. */
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private JUnitReport() {}

    public static void write(Path file, String suite, List<Outcome> outcomes) throws IOException {
        Files.createDirectories(requireNonNullElse(file.toAbsolutePath().getParent(), file));
        try (Writer out = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("tests", String.valueOf(outcomes.size()));
            xml.writeAttribute(
                    "failures",
                    String.valueOf(outcomes.stream().filter(Outcome::failed).count()));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute(
                    "skipped",
                    String.valueOf(outcomes.stream().filter(Outcome::skipped).count()));
            for (Outcome outcome : outcomes) {
                writeCase(xml, suite, outcome);
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException failure) {
            throw new IOException(failure);
        }
    }

    private static void writeCase(XMLStreamWriter xml, String suite, Outcome outcome) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(suite + "." + outcome.subject()));
        xml.writeAttribute("name", legal(outcome.name()));
        xml.writeAttribute("time", String.valueOf(outcome.took().toMillis() / 1000.0));
        if (outcome.skipped()) {
            xml.writeEmptyElement("skipped");
            xml.writeAttribute("message", legal(String.join(" ", outcome.notes())));
        } else if (outcome.failed()) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", legal(outcome.problems().get(0)));
            xml.writeCharacters(legal(String.join("\n", outcome.problems())));
            xml.writeEndElement();
        }
        if (!outcome.skipped() && !outcome.notes().isEmpty()) {
            xml.writeStartElement("system-out");
            xml.writeCharacters(legal(String.join("\n", outcome.notes())));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("?");
    }
}
