package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Range;
import org.jsoup.parser.Parser;
import tools.jackson.databind.JsonNode;

/**
 * Makes one document of a view's page and the scripts and style sheets that it names, since a host is sent nothing else.
 * It reports what the host would then fail to load.
 */
final class ViewPage {
    static final String FILE = "index.html";

    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern ORIGIN = Pattern.compile("(?i)(https?:)?//[^/?#]+");
    private static final Pattern NOT_A_FILE = Pattern.compile("(?is)|#.*|(data|blob|about):.*");
    private static final Pattern STYLE_ADDRESS = Pattern.compile(
            "(?is)/\\*.*?(?:\\*/|\\z)|(?:url\\(\\s*+|@import\\s*+(?=[\"']))(?:\"([^\"]*+)\"|'([^']*+)'|([^)\\s]*+))");
    private static final Pattern IMPORT = Pattern.compile(
            "(?m)^[ \\t]*+(?:import|export)\\b(?:[\\w\\s{},*$]{1,2000}?from)?\\s*+[\"']((?:https?:)?[./][^\"']*+)[\"']");

    private final Path catalogue;
    private final Path page;
    private final JsonNode csp;
    private final Findings findings;
    private long room = MAX_BYTES;

    /** The page is in {@code home}. It may name any file in {@code catalogue}, and the origins in {@code csp}. */
    ViewPage(Path catalogue, Path home, JsonNode csp, Findings findings) {
        this.catalogue = catalogue;
        this.page = home.resolve(FILE);
        this.csp = csp;
        this.findings = findings;
    }

    /** Empty if the page cannot be read, which is then among the findings. */
    Optional<String> assemble() {
        return read(page, Location.startOf(page)).map(text -> {
            Document document = Jsoup.parse(text, Parser.htmlParser().setTrackPosition(true));
            document.outputSettings().prettyPrint(false);
            if (document.documentType() == null) {
                report(Location.startOf(page), "A view is a whole HTML5 document.", "Begin with <!doctype html>.");
            }
            for (Element written : document.select("script, style")) {
                checkText(
                        written.normalName(),
                        written.data(),
                        placeOf(written.sourceRange().end()));
            }
            document.select("[src], link[rel~=(?i)stylesheet][href]").forEach(this::resolve);
            return document.outerHtml();
        });
    }

    private void resolve(Element element) {
        boolean isSheet = element.nameIs("link");
        String address = element.attr(isSheet ? "href" : "src").strip();
        Location at = placeOf(element.sourceRange().start());
        if (!isFile(address) || !(isSheet || element.nameIs("script"))) {
            checkAddress(address, element.nameIs("iframe") ? "frameDomains" : "resourceDomains", at);
            return;
        }
        // Any other character could not be in a path on every system.
        String path = StringUtils.substringBefore(address, '?').replace("%20", " ");
        if (!path.matches("(?!/)[\\p{L}\\p{N} ._/@+-]+")) {
            report(
                    at,
                    "\"%s\" is not a relative path.".formatted(address),
                    "Write it like app.js or ../common/app.js.");
            return;
        }
        Path file = page.resolveSibling(path).normalize();
        read(file, at).ifPresent(text -> {
            checkText(isSheet ? "style" : "script", text, Location.startOf(file));
            if (isSheet) {
                inlineSheet(element, text);
            } else {
                inlineScript(element, text);
            }
        });
    }

    private static void inlineSheet(Element link, String css) {
        Element style = new Element("style").appendChild(new DataNode(css.replaceAll("(?i)<(?=/style)", "\\\\3C ")));
        if (link.hasAttr("media")) {
            style.attr("media", link.attr("media"));
        }
        link.replaceWith(style);
    }

    /** The escapes are those that the HTML standard recommends. A browser ignores {@code defer} on an inline script. */
    private static void inlineScript(Element script, String code) {
        if (script.hasAttr("defer") && !script.attr("type").equals("module")) {
            script.root().expectFirst("body").appendChild(script);
        }
        List.of("src", "defer", "async", "integrity", "crossorigin").forEach(script::removeAttr);
        script.empty().appendChild(new DataNode(code.replaceAll("(?i)<(?=!--|/script)", "\\\\x3C")));
    }

    /** Checks the addresses in a script or a style sheet, whose text begins at {@code start}. */
    private void checkText(String kind, String text, Location start) {
        Matcher found = (kind.equals("style") ? STYLE_ADDRESS : IMPORT).matcher(text);
        int line = start.line();
        for (int counted = 0; found.find(); ) {
            for (int group = 1; group <= found.groupCount(); group++) {
                if (found.group(group) != null) {
                    line += StringUtils.countMatches(text.substring(counted, found.start(group)), '\n');
                    counted = found.start(group);
                    checkAddress(found.group(group), "resourceDomains", new Location(start.file(), line, 1));
                }
            }
        }
    }

    private void checkAddress(String address, String list, Location at) {
        Matcher absolute = ORIGIN.matcher(address);
        if (isFile(address)) {
            report(
                    at,
                    "A host cannot load \"%s\", since it is sent only the page.".formatted(address),
                    "Name a script in <script src> and a style sheet in <link>. Give anything else as a data: URI.");
        } else if (absolute.lookingAt()) {
            String origin = ((address.startsWith("//") ? "https:" : "") + absolute.group()).toLowerCase(Locale.ROOT);
            if (csp.path(list).valueStream().noneMatch(allowed -> covers(allowed.asString(), origin))) {
                report(
                        at,
                        "A host will block %s, which the view does not declare.".formatted(origin),
                        "Keep a copy in the view's folder, or add \"%s\" to ui.csp.%s in view.json."
                                .formatted(origin, list));
            }
        }
    }

    private static boolean covers(String allowed, String origin) {
        return origin.matches("(?i)" + Pattern.quote(allowed).replace("*", "\\E.+\\Q"));
    }

    private static boolean isFile(String address) {
        return !NOT_A_FILE.matcher(address).matches()
                && !ORIGIN.matcher(address).lookingAt();
    }

    private Optional<String> read(Path file, Location named) {
        String name = String.valueOf(file.getFileName());
        try {
            if (!Files.isRegularFile(file)) {
                findings.add(
                        named, Rule.LAYOUT, "There is no file %s.".formatted(name), "Create it, or correct the path.");
            } else if (!file.toRealPath().startsWith(catalogue.toRealPath())) {
                findings.add(
                        named,
                        Rule.EXTERNAL_REF,
                        name + " is outside the catalogue's folder.",
                        "Copy it into the view's.");
            } else if (Files.size(file) > room) {
                report(named, "With %s, the view is larger than 4 MiB.".formatted(name), "Trim it.");
            } else {
                room -= Files.size(file);
                return Optional.of(
                        Files.readString(file).replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
            }
        } catch (CharacterCodingException e) {
            findings.add(Location.startOf(file), Rule.SYNTAX, "The file is not in UTF-8.", "Save it again as UTF-8.");
        } catch (IOException e) {
            findings.add(Location.startOf(file), Rule.LAYOUT, "The file cannot be read.", "Check its permissions.");
        }
        return Optional.empty();
    }

    private Location placeOf(Range.Position position) {
        return new Location(page, position.lineNumber(), position.columnNumber());
    }

    private void report(Location at, String message, String hint) {
        findings.add(at, Rule.VIEW, message, hint);
    }
}
