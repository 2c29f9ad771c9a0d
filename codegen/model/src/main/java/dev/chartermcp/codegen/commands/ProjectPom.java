package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.lang3.StringUtils;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads from a user's POM, without Maven. */
final class ProjectPom {
    private static final Pattern PROPERTY = Pattern.compile("\\$\\{([A-Za-z_][\\w.-]*)}");

    private ProjectPom() {}

    /** The plugin's {@code packageName}, with the POM's own properties and coordinates filled in. */
    static String packageName(Path pom) throws IOException {
        Document document = parse(pom);
        String written = text(document, "//plugin[normalize-space(artifactId)='charter-maven-plugin']//packageName");
        String name = PROPERTY.matcher(written)
                .replaceAll(use -> Matcher.quoteReplacement(
                        StringUtils.defaultIfEmpty(property(document, use.group(1)), use.group())));
        if (name.isEmpty() || name.contains("${")) {
            throw new MisuseException(
                    "%s does not itself give charter-maven-plugin a packageName. Name it with --package."
                            .formatted(pom));
        }
        return name;
    }

    private static String property(Document document, String name) {
        return text(
                document,
                "/project/properties/%s | /project/node()[concat('project.', name())='%1$s']".formatted(name));
    }

    private static String text(Document document, String path) {
        try {
            return XPathFactory.newDefaultInstance()
                    .newXPath()
                    .evaluate(path, document)
                    .strip();
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(path, e);
        }
    }

    private static Document parse(Path pom) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The default handler also prints the error.
            parser.setErrorHandler(new DefaultHandler());
            return parser.parse(pom.toFile());
        } catch (ParserConfigurationException | SAXException e) {
            throw new MisuseException(
                    "%s cannot be read: %s Name the package with --package.".formatted(pom, e.getMessage()));
        }
    }
}
