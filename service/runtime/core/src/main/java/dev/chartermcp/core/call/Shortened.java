package dev.chartermcp.core.call;

/** Cuts text for an error, never in the middle of a character. */
final class Shortened {

    private Shortened() {}

    static String to(int length, String text) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length) + "…";
    }
}
