package dev.chartermcp.codegen.edit;

import dev.chartermcp.codegen.source.SourceFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** The places of the values and comments in a YAML text that is known to be valid. */
final class YamlSpans {
    private static final Pattern BEFORE_DASH = Pattern.compile("(?:\\s++|#.*+|[&!]\\S*+)*+");
    private static final Pattern COMMENT = Pattern.compile("#.*");
    private static final Pattern BLOCK_HEADER = Pattern.compile("(?:[&!]\\S*+\\s++)*+[|>]([-+\\d]*+)");

    private final String text;
    private final Parser parser;
    private final NavigableMap<Integer, String> comments = new TreeMap<>();
    private final Span root;

    /** All before this offset has been searched for comments. */
    private int searched;

    // The parser counts code points, so each offset is worked out from the one before.
    private int lastIndex;
    private int lastOffset;

    YamlSpans(String text) {
        this.text = text;
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(SourceFiles.MAX_BYTES);
        parser = new ParserImpl(new StreamReader(text), options);
        parser.getEvent();
        parser.getEvent();
        root = read(parser.getEvent());
        findComments(text.length());
    }

    Span root() {
        return root;
    }

    /** By their offsets. */
    NavigableMap<Integer, String> comments() {
        return comments;
    }

    private Span read(Event event) {
        int start = offsetOf(event.getStartMark());
        if (!(event instanceof CollectionStartEvent collection)) {
            return leaf(event, start, offsetOf(event.getEndMark()));
        }
        boolean isBlock = collection.getFlowStyle() != DumperOptions.FlowStyle.FLOW;
        List<Span.Entry> entries = new ArrayList<>();
        Event next = parser.getEvent();
        for (; !(next instanceof CollectionEndEvent); next = parser.getEvent()) {
            Span first = read(next);
            Span value = event instanceof MappingStartEvent ? read(parser.getEvent()) : first;
            int end = isBlock ? endOfLine(value.end()) : value.end();
            if (event instanceof MappingStartEvent) {
                entries.add(new Span.Entry(
                        next instanceof ScalarEvent key ? key.getValue() : "", first.start(), first.end(), end, value));
            } else {
                int dash = isBlock
                        ? dashAfter(
                                entries.isEmpty()
                                        ? start
                                        : entries.get(entries.size() - 1).end())
                        : value.start();
                entries.add(new Span.Entry("", dash, dash, end, value));
            }
        }
        return isBlock
                ? Span.of(
                        Span.Form.BLOCK,
                        entries.get(0).start(),
                        entries.get(entries.size() - 1).end(),
                        entries)
                : Span.of(Span.Form.FLOW, start, offsetOf(next.getEndMark()), entries);
    }

    /** A block scalar is given with the line breaks after it, which are its own only if it says to keep them. */
    private Span leaf(Event event, int start, int end) {
        Matcher header = BLOCK_HEADER.matcher(text).region(start, end);
        boolean isBlock = header.lookingAt();
        findComments(isBlock ? endOfLine(start) : start);
        searched = Math.max(searched, end);
        int last = isBlock && header.group(1).contains("+")
                ? text.lastIndexOf('\n', end - 1)
                : start + text.substring(start, end).stripTrailing().length();
        return new Span(Span.Form.SCALAR, start, Math.max(start, last), List.of(), !(event instanceof ScalarEvent));
    }

    private void findComments(int until) {
        if (searched < until) {
            COMMENT.matcher(text)
                    .region(searched, until)
                    .results()
                    .forEach(found -> comments.put(found.start(), found.group()));
        }
    }

    private int dashAfter(int offset) {
        Matcher blank = BEFORE_DASH.matcher(text).region(offset, text.length());
        return blank.lookingAt() ? blank.end() : offset;
    }

    private int endOfLine(int offset) {
        int end = offset;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private int offsetOf(Mark mark) {
        lastOffset = text.offsetByCodePoints(lastOffset, mark.getIndex() - lastIndex);
        lastIndex = mark.getIndex();
        return lastOffset;
    }
}
