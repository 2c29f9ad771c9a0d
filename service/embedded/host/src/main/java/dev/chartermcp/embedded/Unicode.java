package dev.chartermcp.embedded;

import tools.jackson.databind.JsonNode;

/** JSON can hold half of a surrogate pair, as a cut through an emoji leaves. UTF-8 cannot, and writes "?" for it. */
public final class Unicode {
    private Unicode() {}

    /** Returns {@code text}, or throws an {@link ApiException} about {@code subject} if it holds such a half. */
    public static String requireWhole(String subject, String text) {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw ApiException.invalid(subject
                    + " holds half of a surrogate pair, so it is not Unicode text. Was it cut inside an emoji?");
        }
        return text;
    }

    /** The same for every name and string inside {@code json}. */
    public static void requireWhole(String subject, JsonNode json) {
        requireWhole(subject, json.stringValue(""));
        json.propertyNames().forEach(name -> requireWhole(subject, name));
        json.forEach(part -> requireWhole(subject, part));
    }
}
