package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** What a reader sees of a page, as Markdown: headings, paragraphs, lists, table rows and code. */
final class Html implements NodeFilter {
    private static final String FURNITURE =
            "script, style, noscript, template, svg, iframe, nav, select, [hidden], [role=navigation], body > footer";

    private static final String BULLET = "\n- ";

    private final StringBuilder text = new StringBuilder();
    private int openCells;

    private Html() {}

    static Extracted read(Document page) {
        String title = page.title();
        page.select(FURNITURE).remove();
        Element main = page.selectFirst("main, [role=main]");
        Html reader = new Html();
        (main != null && main.hasText() ? main : page.body()).filter(reader);
        return new Extracted(Format.HTML, reader.text.toString().strip(), title.isBlank() ? null : title, List.of());
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode words) {
            boolean afterSpace = text.isEmpty() || Character.isWhitespace(text.charAt(text.length() - 1));
            text.append(afterSpace ? words.text().stripLeading() : words.text());
        } else if (node instanceof Element element) {
            switch (element.normalName()) {
                case "h1", "h2", "h3", "h4", "h5", "h6" -> {
                    return block("#".repeat(element.normalName().charAt(1) - '0') + " " + element.text());
                }
                case "pre" -> {
                    return block("````\n" + element.wholeText().stripTrailing() + "\n````");
                }
                case "li" -> {
                    endItem();
                    text.append("- ");
                }
                case "td", "th" -> {
                    trimEnd();
                    text.append(element.previousElementSibling() == null ? "" : " | ");
                    openCells++;
                }
                case "img" -> text.append(element.attr("alt"));
                default -> separate(element);
            }
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            switch (element.normalName()) {
                case "td", "th" -> openCells--;
                case "li" -> endItem();
                default -> separate(element);
            }
        }
        return FilterResult.CONTINUE;
    }

    private FilterResult block(String content) {
        endLines(2);
        text.append(content);
        endLines(2);
        return FilterResult.SKIP_ENTIRELY;
    }

    private void separate(Element element) {
        if (element.nameIs("br") || element.nameIs("tr")) {
            endLines(1);
        } else if (element.isBlock() && openCells > 0) {
            trimEnd();
            text.append(endsWith("\n") ? "" : " ");
        } else if (element.isBlock() && !element.nameIs("button") && !endsWith(BULLET)) {
            endLines(2);
        }
    }

    /** An empty item leaves no dash, which Markdown would read as a heading's underline. */
    private void endItem() {
        if (endsWith(BULLET)) {
            text.setLength(text.length() - BULLET.length());
        }
        endLines(1);
    }

    private boolean endsWith(String end) {
        return text.indexOf(end, Math.max(0, text.length() - end.length())) >= 0;
    }

    private void endLines(int count) {
        trimEnd();
        while (!endsWith("\n".repeat(count))) {
            text.append('\n');
        }
    }

    private void trimEnd() {
        while (endsWith(" ")) {
            text.setLength(text.length() - 1);
        }
    }
}
