package dev.chartermcp.pact.model;

import tools.jackson.databind.node.ObjectNode;

/** Writes Pact's matching rules into a request or a response. */
public final class Rules {
    /** Any text. Pact's Rust verifier refuses {@code (?s)}. */
    public static final String ANYTHING = "[\\s\\S]*";

    private Rules() {}

    /** Adds a rule, as an alternative to any that {@code place} has. {@code part} is {@code body} or {@code header}. */
    public static ObjectNode add(ObjectNode message, String part, String place, String match) {
        ObjectNode group = message.withObjectProperty("matchingRules")
                .withObjectProperty(part)
                .withObjectProperty(place);
        if (group.has("matchers")) {
            group.put("combine", "OR");
        }
        return group.withArrayProperty("matchers").addObject().put("match", match);
    }

    public static void regex(ObjectNode message, String part, String place, String regex) {
        add(message, part, place, "regex").put("regex", regex);
    }

    /** The place of an object's field. A name that Pact's paths cannot spell stands as any field. */
    public static String field(String parent, String name) {
        if (name.isEmpty() || name.contains("'")) {
            return parent + ".*";
        }
        return name.matches("[A-Za-z_]\\w*") ? parent + "." + name : parent + "['" + name + "']";
    }
}
