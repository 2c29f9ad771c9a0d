package dev.chartermcp.embedded.ignitionrag.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.rtfparserkit.parser.RtfListenerAdaptor;
import com.rtfparserkit.parser.RtfStreamSource;
import com.rtfparserkit.parser.standard.StandardRtfParser;
import com.rtfparserkit.rtf.Command;
import com.rtfparserkit.rtf.CommandType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes what the RTF parser finds as {@link Html} would, with tracked changes accepted. */
final class Rtf extends RtfListenerAdaptor {
    /** The groups that hold the document's text. The others are fonts, pictures, page headers and the like. */
    private static final Set<String> TEXT_GROUPS =
            Set.of("rtf", "ud", "field", "fldrslt", "listtext", "pntext", "footnote", "shp", "shpinst", "shptxt");

    private static final Pattern HEADING_STYLE = Pattern.compile("(?i)\\s*heading ([1-6]);");

    /** The parser allocates what "bin" announces, before it looks at what is there. */
    private static final Pattern HUGE_BINARY = Pattern.compile("(?<!\\\\)\\\\bin\\d{8}");

    private static final int MAX_DEPTH = 1_000;

    private enum Mark {
        SKIPPED,
        STYLESHEET,
        NOTE,
        DELETED,
        HIDDEN,
        STRUCK,
        RAISED,
        LOWERED
    }

    private final StringBuilder text = new StringBuilder();
    private final Deque<EnumSet<Mark>> outer = new ArrayDeque<>();
    private final Map<Integer, String> headingsByStyle = new HashMap<>();
    private EnumSet<Mark> marks = EnumSet.noneOf(Mark.class);
    private int style;

    private final StringBuilder paragraph = new StringBuilder();
    private final StringBuilder run = new StringBuilder();
    private Set<Mark> runMarks = Set.of();

    private final List<String> cells = new ArrayList<>();
    private final BitSet mergedUp = new BitSet();
    private List<String> rowAbove = List.of();
    private int columns;
    private boolean inTable;

    private Rtf() {}

    static Extracted read(byte[] file) throws IOException {
        if (HUGE_BINARY.matcher(new String(file, ISO_8859_1)).find()) {
            throw Refusals.tooLarge("holds an object of 10 MB or more");
        }
        Rtf reader = new Rtf();
        new StandardRtfParser().parse(new RtfStreamSource(new ByteArrayInputStream(file)), reader);
        reader.text.append(reader.takeParagraph());
        return new Extracted(Format.RTF, reader.text.toString().strip(), null, List.of());
    }

    /** For RTF that was pasted as text, where a character stands for itself in any code page. */
    static byte[] bytesOf(String source) {
        StringBuilder ascii = new StringBuilder();
        source.chars().forEach(c -> ascii.append(c < 128 ? Character.toString(c) : "{\\uc0\\u" + c + "}"));
        return ascii.toString().getBytes(ISO_8859_1);
    }

    @Override
    public void processGroupStart() {
        outer.push(marks.clone());
        if (outer.size() > MAX_DEPTH) {
            throw Refusals.tooLarge("nests more than " + MAX_DEPTH + " groups");
        }
    }

    @Override
    public void processGroupEnd() {
        if (marks.contains(Mark.NOTE) && !outer.element().contains(Mark.NOTE)) {
            processString("]");
        }
        marks = outer.pop();
    }

    @Override
    public void processString(String words) {
        if (marks.contains(Mark.STYLESHEET)) {
            Matcher heading = HEADING_STYLE.matcher(words);
            if (heading.matches()) {
                headingsByStyle.put(style, "#".repeat(Integer.parseInt(heading.group(1))) + " ");
            }
        } else if (!marks.contains(Mark.SKIPPED) && !marks.contains(Mark.DELETED) && !marks.contains(Mark.HIDDEN)) {
            if (!marks.equals(runMarks)) {
                endRun();
                runMarks = marks.clone();
            }
            run.append(words);
            Refusals.requireTextWithinLimit(text.length() + paragraph.length() + run.length());
        }
    }

    @Override
    public void processCommand(Command command, int parameter, boolean hasParameter, boolean optional) {
        String name = command.getCommandName();
        boolean opensGroup =
                optional || command == Command.optionalcommand || command.getCommandType() == CommandType.Destination;
        if (opensGroup && !TEXT_GROUPS.contains(name)) {
            marks.add(command == Command.stylesheet ? Mark.STYLESHEET : Mark.SKIPPED);
        } else if (!marks.contains(Mark.SKIPPED)) {
            apply(name, parameter, !hasParameter || parameter != 0);
        }
    }

    private void apply(String command, int parameter, boolean on) {
        switch (command) {
            case "plain" -> marks.retainAll(EnumSet.of(Mark.STYLESHEET, Mark.NOTE));
            case "deleted" -> set(Mark.DELETED, on);
            case "v" -> set(Mark.HIDDEN, on);
            case "strike", "striked" -> set(Mark.STRUCK, on);
            case "super", "up" -> set(Mark.RAISED, on);
            case "sub", "dn" -> set(Mark.LOWERED, on);
            case "nosupersub" -> marks.removeAll(EnumSet.of(Mark.RAISED, Mark.LOWERED));
            case "tab", "~" -> processString(" ");
            case "_" -> processString("-");
            case "nestcell" -> processString(" | ");
            case "line", "nestrow" -> processString(inTable ? " " : "\n");
            case "footnote" -> {
                marks = EnumSet.of(Mark.NOTE);
                processString(" [");
            }
            default -> {
                if (!marks.contains(Mark.NOTE)) {
                    layOut(command, parameter);
                } else if (command.equals("par")) {
                    processString(" ");
                }
            }
        }
    }

    private void layOut(String command, int parameter) {
        switch (command) {
            case "s" -> style = parameter;
            case "pard" -> {
                style = 0;
                inTable = false;
            }
            case "intbl" -> inTable = true;
            case "par", "sect", "page" -> endParagraph();
            case "trowd" -> {
                mergedUp.clear();
                columns = 0;
            }
            case "clvmrg" -> mergedUp.set(columns);
            case "cellx" -> columns++;
            case "cell" -> cells.add(takeParagraph());
            case "row" -> endRow();
            default -> {}
        }
    }

    private void endParagraph() {
        if (inTable) {
            processString(" ");
            return;
        }
        String words = takeParagraph();
        if (!words.isEmpty()) {
            text.append(rowAbove.isEmpty() ? "" : "\n").append(headingsByStyle.getOrDefault(style, ""));
            text.append(words).append("\n\n");
            rowAbove = List.of();
        }
    }

    private void endRow() {
        mergedUp.stream()
                .filter(column -> column < Math.min(cells.size(), rowAbove.size()))
                .forEach(column -> cells.set(column, rowAbove.get(column)));
        text.append(String.join(" | ", cells)).append('\n');
        Refusals.requireTextWithinLimit(text.length());
        rowAbove = List.copyOf(cells);
        cells.clear();
    }

    private String takeParagraph() {
        endRun();
        String words = paragraph.toString().strip();
        paragraph.setLength(0);
        return words;
    }

    private void endRun() {
        String words = run.toString();
        run.setLength(0);
        if (runMarks.contains(Mark.RAISED)) {
            words = Scripts.raised(words);
        } else if (runMarks.contains(Mark.LOWERED)) {
            words = Scripts.lowered(paragraph, words);
        }
        paragraph.append(runMarks.contains(Mark.STRUCK) && !words.isBlank() ? "~~" + words + "~~" : words);
    }

    private void set(Mark mark, boolean on) {
        if (on) {
            marks.add(mark);
        } else {
            marks.remove(mark);
        }
    }
}
