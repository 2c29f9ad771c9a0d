package dev.chartermcp.embedded.ignitionrag.assist;

/** Shortens a text, and says so. */
public final class Excerpts {
    private Excerpts() {}

    public static String of(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        int end = Character.isLowSurrogate(text.charAt(maxLength)) ? maxLength - 1 : maxLength;
        return "%s… [%d more characters left out]".formatted(text.substring(0, end), text.length() - end);
    }
}
