package dev.chartermcp.core.search;

import org.apache.commons.lang3.StringUtils;

/** The beginning of some prose, on one line. */
final class Excerpt {
    private Excerpt() {}

    /** At most {@code most} characters. One that is cut ends after a word if it can, and in an ellipsis. */
    static String of(String prose, int most) {
        String line = StringUtils.normalizeSpace(prose);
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
