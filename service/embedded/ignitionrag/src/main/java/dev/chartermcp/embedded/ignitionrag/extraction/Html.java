package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** What a reader can see of a page, as Markdown that keeps what its markup means. */
final class Html implements NodeFilter {
    private static final String FURNITURE =
            "script, style, noscript, template, svg, iframe, nav, select, rp, annotation,"
                    + " annotation-xml, [role=navigation], body > footer";

    private static final Pattern STRUCK = Pattern.compile("(?i)text-decoration[\\w-]*+\\s*+:[^;]*line-through");

    /** Where jsoup's idea of a block is not a browser's. */
    private static final Set<String> BREAKS_THE_LINE = Set.of("summary", "legend");

    private static final Set<String> STAYS_IN_THE_LINE = Set.of("button", "del", "ins", "math");

    /** Deeper markup is read as plain text, which bounds both the stack and the copying. */
    private static final int MAX_NESTING = 20;

    /** A longer cell lays out a page, and keeps its paragraphs. */
    private static final int MAX_INLINE_CELL_CHARS = 500;

    private static final int MAX_COLUMN_SPAN = 1_000;

    private record Cell(String text, int rowsLeft) {}

    private final StringBuilder text = new StringBuilder();
    private final Deque<ListMarkers> lists = new ArrayDeque<>();
    private final int nesting;

    /** The cells that reach down into the next row, by column. */
    private Map<Integer, Cell> above = Map.of();

    /** An item's marker waits for its text: a bare dash would be read as a heading's underline. */
    private String marker = "";

    private Html(int nesting) {
        this.nesting = nesting;
    }

    static Extracted read(Format format, Document page) {
        String title = page.title();
        page.select(FURNITURE).remove();
        List<String> warnings = HiddenParts.removeFrom(page);
        Element main = page.selectFirst("main, [role=main]");
        String text = new Html(0).inside(main != null && main.hasText() ? main : page.body());
        return new Extracted(format, text, title.isBlank() ? null : title, warnings);
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode words) {
            write(words.text());
        } else if (node instanceof Element element && !open(element)) {
            return FilterResult.SKIP_ENTIRELY;
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            switch (element.normalName()) {
                case "ol", "ul" -> {
                    lists.pop();
                    endLines(lists.isEmpty() ? 2 : 1);
                }
                case "li" -> {
                    marker = "";
                    endLines(1);
                }
                default -> separate(element);
            }
            if (isStruck(element)) {
                closeStrike();
            }
        }
        return FilterResult.CONTINUE;
    }

    /** Whether the element's children are still to be read. */
    private boolean open(Element element) {
        switch (element.normalName()) {
            case "h1", "h2", "h3", "h4", "h5", "h6" ->
                block("#".repeat(element.normalName().charAt(1) - '0') + " " + oneLine(inside(element)));
            case "pre" -> block("````\n" + element.wholeText().stripTrailing() + "\n````");
            case "tr" -> row(element);
            case "sup" -> write(Scripts.raised(inside(element)) + spaceAfter(element));
            case "sub" -> write(Scripts.lowered(text, inside(element)) + spaceAfter(element));
            case "rt" -> write("(" + inside(element) + ")");
            case "msup", "msub", "mfrac", "msqrt" -> write(formula(element));
            case "img" -> write(element.attr("alt"));
            case "input" -> write(element.attr("type").equalsIgnoreCase("checkbox") ? box(element) : "");
            default -> {
                enter(element);
                return true;
            }
        }
        return false;
    }

    private void enter(Element element) {
        if (element.nameIs("ol") || element.nameIs("ul")) {
            endLines(lists.isEmpty() ? 2 : 1);
            lists.push(new ListMarkers(element));
        } else if (element.nameIs("li")) {
            endLines(1);
            marker = lists.isEmpty()
                    ? "- "
                    : "  ".repeat(Math.min(lists.size() - 1, MAX_NESTING))
                            + lists.element().next(element);
        } else {
            separate(element);
        }
        if (isStruck(element)) {
            write("~~");
        }
    }

    /** A cell is repeated in each row and column that it spans, so that every row reads alone. */
    private void row(Element row) {
        var cells = new TreeMap<>(above);
        int column = 0;
        for (Element cell : row.children()) {
            String inside = inside(cell);
            String content =
                    row.childrenSize() > 1 && inside.length() <= MAX_INLINE_CELL_CHARS ? oneLine(inside) : inside;
            int rows = ListMarkers.number(cell, "rowspan", 1);
            boolean isCaption = row.childrenSize() == 1 && cells.isEmpty();
            int columns = isCaption ? 1 : Math.min(ListMarkers.number(cell, "colspan", 1), MAX_COLUMN_SPAN);
            for (int copy = 0; copy < Math.max(columns, 1); copy++) {
                while (cells.containsKey(column)) {
                    column++;
                }
                boolean isLayout = content.length() > MAX_INLINE_CELL_CHARS;
                cells.put(column, new Cell(isLayout && copy > 0 ? "" : content, rows == 0 ? Integer.MAX_VALUE : rows));
                Refusals.requireTextWithinLimit(cells.size());
            }
        }
        endLines(1);
        write(row.ownText());
        endLines(1);
        Map<Integer, Cell> reaching = new TreeMap<>();
        for (int place = 0; !cells.isEmpty() && place <= cells.lastKey(); place++) {
            Cell cell = cells.getOrDefault(place, new Cell("", 1));
            write((place == 0 ? "" : " | ") + cell.text());
            if (cell.rowsLeft() > 1 && row.nextElementSibling() != null) {
                reaching.put(
                        place,
                        new Cell(cell.text().length() > MAX_INLINE_CELL_CHARS ? "" : cell.text(), cell.rowsLeft() - 1));
            }
        }
        above = reaching;
        endLines(1);
    }

    private String formula(Element element) {
        if (element.nameIs("msqrt")) {
            return "√" + Scripts.grouped(inside(element));
        }
        List<String> parts = new ArrayList<>();
        element.children().forEach(part -> parts.add(Scripts.grouped(read(List.of(part), part))));
        return String.join(element.nameIs("msup") ? "^" : element.nameIs("msub") ? "_" : "/", parts);
    }

    private String inside(Element element) {
        String inside = read(element.childNodes(), element);
        return isStruck(element) && !inside.isEmpty() ? "~~" + inside + "~~" : inside;
    }

    private String read(List<? extends Node> nodes, Element whole) {
        if (nesting == MAX_NESTING) {
            return whole.text();
        }
        Html reader = new Html(nesting + 1);
        nodes.forEach(node -> node.filter(reader));
        return reader.text.toString().strip();
    }

    private void write(String words) {
        boolean afterSpace = text.isEmpty() || Character.isWhitespace(text.charAt(text.length() - 1));
        String shown = afterSpace ? words.stripLeading() : words;
        if (!shown.isEmpty()) {
            text.append(marker).append(shown);
            marker = "";
            Refusals.requireTextWithinLimit(text.length());
        }
    }

    private void block(String content) {
        endLines(2);
        write(content);
        endLines(2);
    }

    private void separate(Element element) {
        if (element.nameIs("br") || element.nameIs("tbody") || element.nameIs("thead") || element.nameIs("tfoot")) {
            endLines(1);
        } else if (isBlock(element) && marker.isEmpty()) {
            endLines(lists.isEmpty() ? 2 : 1);
        }
    }

    /** The mark goes before any space, which belongs between this text and the next. */
    private void closeStrike() {
        int end = text.length();
        while (Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        text.insert(end, "~~");
    }

    private void endLines(int count) {
        while (endsWith(" ")) {
            text.setLength(text.length() - 1);
        }
        while (!endsWith("\n".repeat(count))) {
            text.append('\n');
        }
    }

    private boolean endsWith(String end) {
        return text.indexOf(end, Math.max(0, text.length() - end.length())) >= 0;
    }

    private static boolean isBlock(Element element) {
        return BREAKS_THE_LINE.contains(element.normalName())
                || (element.isBlock() && !STAYS_IN_THE_LINE.contains(element.normalName()));
    }

    private static boolean isStruck(Element element) {
        return element.childNodeSize() > 0
                && (element.nameIs("s")
                        || element.nameIs("del")
                        || element.nameIs("strike")
                        || STRUCK.matcher(element.attr("style")).find());
    }

    private static String spaceAfter(Element element) {
        return element.lastChild() instanceof TextNode last && last.text().endsWith(" ") ? " " : "";
    }

    private static String box(Element checkbox) {
        return checkbox.hasAttr("checked") ? "[x] " : "[ ] ";
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s++", " ");
    }
}
