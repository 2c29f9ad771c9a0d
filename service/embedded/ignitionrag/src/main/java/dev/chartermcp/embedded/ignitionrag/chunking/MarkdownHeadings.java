package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A passage per section of Markdown. A {@code #} in a code block starts none. */
final class MarkdownHeadings implements Chunker {
    /** Parses no block that nests and no inline markup, which keeps the time linear. */
    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(Heading.class, FencedCodeBlock.class, ThematicBreak.class))
            .inlineParserFactory(context -> (lines, block) -> block.appendChild(new Text(lines.getContent())))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    @Override
    public List<String> split(String markdown) {
        String text = markdown.lines().map(MarkdownHeadings::restoreBreaks).collect(Collectors.joining("\n"));
        List<Outline.Heading> headings = new ArrayList<>();
        for (Node block = PARSER.parse(text).getFirstChild(); block != null; block = block.getNext()) {
            if (block instanceof Heading heading) {
                List<SourceSpan> lines = heading.getSourceSpans();
                SourceSpan last = lines.get(lines.size() - 1);
                headings.add(new Outline.Heading(
                        lines.get(0).getInputIndex(),
                        last.getInputIndex() + last.getLength(),
                        heading.getLevel(),
                        heading.getFirstChild() instanceof Text title
                                ? title.getLiteral().strip()
                                : ""));
            }
        }
        return Outline.split(text, headings);
    }

    /** Text copied from a page or a form often arrives as one line, with its heading marks still in it. */
    private static String restoreBreaks(String line) {
        return line.length() > Prose.MAX_CHARS ? line.replaceAll(" (?=#{2,6} )", "\n") : line;
    }
}
