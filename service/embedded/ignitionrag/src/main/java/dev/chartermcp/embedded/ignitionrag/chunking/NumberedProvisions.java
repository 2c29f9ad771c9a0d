package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A passage per article of a law or section of a regulation, in English or French. A provision starts a line, or a
 * sentence in text without line breaks, so a mere reference to one splits nothing.
 */
final class NumberedProvisions implements Chunker {
    private static final String NUMBER =
            "(?:[LRD]\\.? ?)?\\d[\\d.-]{0,15}(?:er|[a-z])?|[IVXLC]{1,8}(?:er)?|(?i:premier)";
    private static final List<String> DIVISIONS =
            List.of("part|partie|book|livre|annex|annexe|appendix|schedule", "title|titre", "chapter|chapitre|subpart");

    static final Chunker ARTICLES =
            new NumberedProvisions("(?:Article|ARTICLE|Art\\.)\\h?(?:" + NUMBER + ")", label -> 0);

    static final Chunker SECTIONS = new NumberedProvisions(
            "(?:Section|SECTION|Sec\\.|Rule|Règle|§)\\h?(?:" + NUMBER
                    + ")|\\d{1,3}(?:\\.\\d{1,3}){1,4}\\.?(?=\\h\\p{Lu})",
            label -> label.split("\\.(?=\\d)", -1).length);

    /** One match is more likely a citation than a structure. */
    private static final int MIN_PROVISIONS = 2;

    private final Pattern start;
    private final ToIntFunction<String> depth;

    private NumberedProvisions(String provision, ToIntFunction<String> depth) {
        String division = "(?=\\p{Lu})(?i:" + String.join("|", DIVISIONS) + ")\\h(?:" + NUMBER + "|[A-Z])";
        this.start = Pattern.compile("(?m)(?:^[#*\\h]{0,12}|(?<=\\p{L}\\. ))(?:(?<provision>" + provision + ")|"
                + division + ")" + "(?![\\p{L}\\d,]|[.-]\\d|\\h(?!bis\\b|ter\\b)\\p{Ll})");
        this.depth = depth;
    }

    @Override
    public List<String> split(String text) {
        record Mark(int start, int level) {}
        List<Mark> marks = new ArrayList<>();
        for (Matcher found = start.matcher(text); found.find(); ) {
            marks.add(new Mark(found.start(), level(found)));
        }
        if (marks.stream().filter(mark -> mark.level() >= DIVISIONS.size()).count() < MIN_PROVISIONS) {
            return List.of();
        }
        List<Outline.Heading> headings = new ArrayList<>();
        for (int i = 0; i < marks.size(); i++) {
            Mark mark = marks.get(i);
            String provision = text.substring(
                    mark.start(), i + 1 < marks.size() ? marks.get(i + 1).start() : text.length());
            String line = provision.split("\n", 2)[0];
            String title = line.replace("**", "").replaceFirst("^[#\\h]+", "").strip();
            headings.add(new Outline.Heading(mark.start(), mark.start() + line.length(), mark.level(), title));
        }
        return Outline.split(text, headings);
    }

    private int level(Matcher found) {
        String provision = found.group("provision");
        if (provision != null) {
            return DIVISIONS.size() + depth.applyAsInt(provision);
        }
        int level = 0;
        while (!found.group().matches("(?i)\\W*(?:" + DIVISIONS.get(level) + ")\\h.*")) {
            level++;
        }
        return level;
    }
}
