package dev.chartermcp.core.search;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The beginning of some prose, on one line, with the text alone of each Markdown link. */
final class Excerpt {
    private static final Pattern LINK = Pattern.compile("\\[([^\\[\\]]*)]\\([^()\\s]*\\)");

    private Excerpt() {}

    /** At most {@code most} characters. One that is cut ends after a word if it can, and in an ellipsis. */
    static String of(String prose, int most) {
        String line = StringUtils.normalizeSpace(LINK.matcher(prose).replaceAll("$1"));
        if (line.length() <= most) {
            return line;
        }
        int end = line.lastIndexOf(' ', most - 1);
        if (end < most / 2) {
            end = Character.isLowSurrogate(line.charAt(most - 1)) ? most - 2 : most - 1;
        }
        return line.substring(0, end) + "…";
    }
}
