package dev.chartermcp.codegen.java;

import org.apache.commons.lang3.StringUtils;

/** Keeps a contract's prose from ending a comment, or being read as a tag, markup or a Unicode escape. */
public final class Javadoc {
    private Javadoc() {}

    public static String of(String text) {
        return StringUtils.replaceEach(
                StringUtils.normalizeSpace(text.replaceAll("\\p{Cc}", " ")),
                new String[] {"&", "<", ">", "@", "\\", "*/"},
                new String[] {"&amp;", "&lt;", "&gt;", "&#64;", "&#92;", "*&#47;"});
    }
}
